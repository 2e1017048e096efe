"""Write the files that Paddle 2.6 no longer writes: older ops and attributes, other layouts, damage."""

import struct

import numpy as np

from pd2onnx_runtime.paddle.read.weights import DTYPE_CODES
from pd2onnx_runtime.write.wire import integer, message, real, text

CODES = {dtype: code for code, dtype in DTYPE_CODES.items()}
# The mapped ops that Paddle 2.6 no longer has.
DROPPED = {
    "cos_sim",
    "diag",
    "expand_as",
    "flatten",
    "lstm_unit",
    "lstmp",
    "one_hot",
    "pad_constant_like",
    "rnn_memory_helper",
    "sequence_topk_avg_pooling",
    "space_to_depth",
    "squeeze",
    "sync_batch_norm",
    "unsqueeze",
}
# By Python type: the kind and field of one value, then those of a list.
_ATTRIBUTE_KINDS = {int: (0, 3, 3, 6), float: (1, 4, 4, 7), str: (2, 5, 5, 8), bool: (6, 10, 7, 11)}
_TYPE_FIELDS = {7: 3, 13: 4}  # of a tensor, and of an array
_ENCODERS = {int: integer, float: real, str: text, bool: integer}


class Block:
    def __init__(self, index, parent):
        self.index, self.parent, self.variables, self.ops = index, parent, [], []

    def declare(self, name, dtype="float32", shape=(-1,), persistable=False, kind=7):
        tensor = message(_TYPE_FIELDS[kind], message(1, _description(dtype, shape))) if kind in _TYPE_FIELDS else b""
        self.variables.append(text(1, name) + message(2, integer(1, kind) + tensor) + integer(3, persistable))

    def op(self, kind, inputs, outputs, **attrs):
        """A slot holds a name or a list of names."""
        slots = [_slot(field, *slot) for field, given in ((1, inputs), (2, outputs)) for slot in given.items()]
        self.ops.append(b"".join([*slots, text(3, kind), *(_attribute(*entry) for entry in attrs.items())]))

    def encode(self):
        content = [*(message(3, variable) for variable in self.variables), *(message(4, op) for op in self.ops)]
        return integer(1, self.index) + integer(2, self.parent) + b"".join(content)


class Model(Block):
    """A program, and its first block. Each input is (dtype, shape)."""

    def __init__(self, version=1_008_000, **inputs):
        super().__init__(0, -1)
        self.version, self.blocks, self.weights = version, [self], {}
        self.op_versions = {}
        self.declare("feed", persistable=True, kind=9)
        self.declare("fetch", persistable=True, kind=10)
        for column, (name, (dtype, shape)) in enumerate(inputs.items()):
            self.declare(name, dtype, shape)
            self.op("feed", {"X": "feed"}, {"Out": name}, col=column)

    def weight(self, name, array):
        self.declare(name, array.dtype.name, array.shape, persistable=True)
        self.weights[name] = array

    def apply(self, kind, inputs, result, dtype="float32", shape=(-1,), slot="Out", **attrs):
        self.declare(result, dtype, shape)
        self.op(kind, inputs, {slot: result}, **attrs)

    def block(self):
        self.blocks.append(Block(len(self.blocks), 0))
        return self.blocks[-1]

    def fetch(self, *names):
        for column, name in enumerate(names):
            self.op("fetch", {"X": name}, {"Out": "fetch"}, col=column)
        return self

    def graph(self):
        pairs = b"".join(message(1, text(1, op) + message(2, integer(1, n))) for op, n in self.op_versions.items())
        versions = message(4, integer(1, self.version)) + (message(5, pairs) if pairs else b"")
        return b"".join(message(1, block.encode()) for block in self.blocks) + versions

    def combined_weights(self):
        return b"".join(record(self.weights[name]) for name in sorted(self.weights))

    def save(self, folder):
        """Write model.pdmodel and its weights, and return their prefix."""
        (folder / "model.pdmodel").write_bytes(self.graph())
        if self.weights:
            (folder / "model.pdiparams").write_bytes(self.combined_weights())
        return folder / "model"


def record(array):
    description = _description(array.dtype.name, array.shape)
    return struct.pack("<IQII", 0, 0, 0, len(description)) + description + np.ascontiguousarray(array).tobytes()


def _description(dtype, shape):
    return integer(1, CODES[dtype]) + b"".join(integer(2, size) for size in shape)


def _slot(field, slot, names):
    return message(field, text(1, slot) + b"".join(text(2, name) for name in np.atleast_1d(names).tolist()))


def _attribute(name, value):
    if name == "sub_block":
        return message(4, text(1, name) + integer(2, 8) + integer(12, value))
    name, values = name.removesuffix("_"), value if isinstance(value, list) else [value]
    element = type(values[0]) if values else int
    kind, field = _ATTRIBUTE_KINDS[element][2:] if isinstance(value, list) else _ATTRIBUTE_KINDS[element][:2]
    return message(4, text(1, name) + integer(2, kind) + b"".join(_ENCODERS[element](field, item) for item in values))
