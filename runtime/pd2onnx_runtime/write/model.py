"""The messages of onnx.proto, with their fields in the order that protobuf itself writes them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .. import VERSION
from ..base.dims import static_shape
from ..base.dtypes import ONNX_CODES, to_bytes
from ..base.errors import Origin
from ..fit.signatures import spell
from ..graph import Graph, Node, Value
from ..graph.foreign import ForeignOp, attribute_kind
from ..onnx_ops.info import TensorInfo
from ..onnx_ops.sequences import VARIES
from .defaults import with_defaults
from .names import Names
from .wire import Piece, integer, length_of, message, real, streamed, text

# The first opset that needs each IR version.
_IR_VERSIONS = {9: 4, 10: 5, 11: 6, 12: 7, 15: 8, 19: 9, 21: 10, 23: 11}
_ATTRIBUTE_CODES = {"float": 1, "int": 2, "string": 3, "tensor": 4, "graph": 5, "floats": 6, "ints": 7, "strings": 8}

_LEAST_EXTERNAL_BYTES = 1024  # smaller tensors stay in the graph, where shape inference can read them
_LEAST_MAPPED_BYTES = 1 << 20
_MAP_ALIGNMENT = 1 << 16  # Windows maps files at this granularity, and it is a multiple of every page size
_PAGE_ALIGNMENT = 4096


class TensorSpec(NamedTuple):
    """An input or output of the converted model. A dynamic size is given by its name."""

    name: str
    dtype: str
    shape: tuple[int | str, ...]


class _Initializer(NamedTuple):
    header: bytes
    contents: Piece

    @property
    def length(self) -> int:
        return length_of([self.contents])

    @property
    def may_be_external(self) -> bool:
        return self.length >= _LEAST_EXTERNAL_BYTES


class EncodedModel(NamedTuple):
    """A model in pieces, which can be laid out as one file or as a graph and its external data."""

    inputs: list[TensorSpec]
    outputs: list[TensorSpec]
    before_graph: bytes
    nodes: bytes
    initializers: list[_Initializer]
    interface: bytes
    after_graph: bytes

    def inline(self) -> list[Piece]:
        return self._around([[entry.header, *streamed(9, [entry.contents])] for entry in self.initializers])

    def external_data(self) -> list[Piece]:
        pieces: list[Piece] = []
        end = 0
        for entry, offset in zip(self.initializers, self._offsets(), strict=True):
            if entry.may_be_external:
                pieces += [bytes(offset - end), entry.contents]
                end = offset + entry.length
        return pieces

    def referring_to(self, file_name: str) -> list[Piece]:
        tensors: list[list[Piece]] = []
        for entry, offset in zip(self.initializers, self._offsets(), strict=True):
            where = {"location": file_name, "offset": str(offset), "length": str(entry.length)}
            contents = (
                [_entries(13, where) + integer(14, 1)] if entry.may_be_external else streamed(9, [entry.contents])
            )
            tensors.append([entry.header, *contents])
        return self._around(tensors)

    def _offsets(self) -> Iterator[int]:
        end = 0
        for entry in self.initializers:
            alignment = _MAP_ALIGNMENT if entry.length >= _LEAST_MAPPED_BYTES else _PAGE_ALIGNMENT
            offset = end + -end % alignment
            yield offset
            end = offset + entry.length if entry.may_be_external else end

    def _around(self, tensors: list[list[Piece]]) -> list[Piece]:
        initializers = [piece for tensor in tensors for piece in streamed(5, tensor)]
        return [self.before_graph, *streamed(7, [self.nodes, *initializers, self.interface]), self.after_graph]


def encode_model(
    graph: Graph,
    output_names: Sequence[str],
    opset: int,
    metadata: Mapping[str, str] | None = None,
    ir_version: int = 0,
    inner_shapes: bool = True,
    layers: Mapping[Origin, str] | None = None,
) -> EncodedModel:
    """By default the IR version is the lowest that the opset allows. `layers` has what nodes' names start with."""
    encoder = _Encoder(opset, inner_shapes, layers or {})
    inputs = [encoder.describe(value) for value in graph.inputs]
    outputs = [encoder.describe(value, name) for value, name in zip(graph.outputs, output_names, strict=True)]
    nodes = encoder.nodes(graph) + text(2, "main")
    ir_version = ir_version or max(version for first, version in _IR_VERSIONS.items() if first <= opset)
    opsets = b"".join(message(8, text(1, domain) + integer(2, version)) for domain, version in encoder.domains.items())
    return EncodedModel(
        inputs,
        outputs,
        integer(1, ir_version) + text(2, "pd2onnx") + text(3, VERSION),
        nodes,
        [encoder.initializer(value) for value in encoder.constants],
        encoder.interface(graph),
        opsets + _entries(14, metadata or {}),
    )


def _entries(field: int, mapping: Mapping[str, str]) -> bytes:
    return b"".join(message(field, text(1, key) + text(2, value)) for key, value in mapping.items())


class _Encoder:
    def __init__(self, opset: int, inner_shapes: bool, layers: Mapping[Origin, str]) -> None:
        self.layers = layers
        self.inner_shapes = inner_shapes
        self.opset = opset
        self.domains = {"": opset}
        self.names = Names()
        self.constants: dict[Value, None] = {}  # in order of first use
        self._types: dict[Hashable, bytes] = {}
        self._attributes: dict[Hashable, bytes] = {}

    def describe(self, value: Value, wish: str = "") -> TensorSpec:
        shape = tuple(size if isinstance(size, int) else self.names.of_size(size) for size in value.shape)
        return TensorSpec(self.names.of_value(value, wish), value.dtype, shape)

    def nodes(self, graph: Graph) -> bytes:
        return b"".join(message(1, self.node(node)) for node in graph.nodes)

    def node(self, node: Node) -> bytes:
        if isinstance(node.op, ForeignOp):
            op, inputs, attrs, schema, domain = node.op.name, node.inputs, node.attrs, None, text(7, node.op.domain)
            self.domains[node.op.domain] = max(node.op.version, self.domains.get(node.op.domain, 1))
        else:
            schema, inputs, attrs = spell(node, self.opset)
            op, domain, attrs = schema.op, b"", with_defaults(node, schema, attrs)
        name = self.names.nodes.claim(f"{node.origin.label}/{node.op}")
        self.constants.update((v, None) for v in inputs if v is not None and v.node is None and v.is_constant)
        fields = [text(1, "" if value is None else self.names.of_value(value)) for value in inputs]
        fields += [text(2, self.names.of_value(value)) for value in node.outputs]
        fields += [text(3, self.layers.get(node.origin, "") + name), text(4, op)]
        for key, value in sorted({**attrs, **node.graphs}.items()):
            kind = schema.attrs[key].kind if schema else attribute_kind(value)
            if kind == "graph":
                fields.append(_attribute(key, kind, self.subgraph(value, f"{name}/{key}")))
            else:
                fields.append(self.attribute(key, kind, value))
        return b"".join(fields) + domain

    def attribute(self, name: str, kind: str, value: Any) -> bytes:
        key = (name, kind, value if kind == "tensor" else repr(value))  # -0.0 equals 0.0
        if key not in self._attributes:
            self._attributes[key] = _attribute(name, kind, _attribute_value(kind, value))
        return self._attributes[key]

    def subgraph(self, graph: Graph, name: str) -> bytes:
        for index, value in enumerate(graph.inputs):
            self.names.of_value(value, f"{name}/input{index}")
        return message(6, self.nodes(graph) + text(2, name) + self.interface(graph))

    def interface(self, graph: Graph) -> bytes:
        outputs = set(graph.outputs)
        inner = [value for node in graph.nodes for value in node.outputs if value not in outputs]
        groups = ((11, graph.inputs), (12, graph.outputs), (13, inner if self.inner_shapes else []))
        return b"".join(message(field, self.value_info(value)) for field, values in groups for value in values)

    def value_info(self, value: Value) -> bytes:
        key = (value.dtype, value.shape, value.is_sequence, value.is_vacant)
        if key not in self._types:
            self._types[key] = self.type_of(value)
        return text(1, self.names.of_value(value)) + self._types[key]

    def type_of(self, value: Value) -> bytes:
        sizes = (
            integer(1, size) if isinstance(size, int) else b"" if size is VARIES else text(2, self.names.of_size(size))
            for size in value.shape
        )
        shape = b"" if value.is_vacant else message(2, b"".join(message(1, size) for size in sizes))
        kind = message(1, integer(1, ONNX_CODES[value.dtype]) + shape)
        if value.is_sequence:
            kind = message(4, message(1, kind))
        return message(2, kind)

    def initializer(self, value: Value) -> _Initializer:
        return _Initializer(_tensor_header(value) + text(8, self.names.of_value(value)), _contents(value))


def _tensor_header(tensor: TensorInfo) -> bytes:
    sizes = b"".join(integer(1, size) for size in static_shape(tensor.shape) or ())
    return sizes + integer(2, ONNX_CODES[tensor.dtype])


def _contents(tensor: TensorInfo) -> Piece:
    if tensor.data is not None:
        return to_bytes(tensor.data, tensor.dtype)
    assert tensor.blob is not None
    return tensor.blob


def _attribute(name: str, kind: str, content: bytes) -> bytes:
    return message(5, text(1, name) + content + integer(20, _ATTRIBUTE_CODES[kind]))


def _attribute_value(kind: str, value: Any) -> bytes:
    if kind == "tensor":
        return message(5, _tensor_header(value) + message(9, to_bytes(value.constant(), value.dtype)))
    if kind.endswith("s"):
        encode, field = {"floats": (real, 7), "ints": (integer, 8), "strings": (text, 9)}[kind]
        return b"".join(encode(field, item) for item in value)  # type: ignore[operator]
    return real(2, value) if kind == "float" else integer(3, value) if kind == "int" else text(4, value)
