"""Small saved models, and rules that are wrong on purpose."""

import numpy as np
from paddle.base.proto import framework_pb2 as proto

from tests.support import pir, real_paddle
from tests.support.example import Example


def export(folder, call, **tensors):
    """Save an expression, in the notation of rule examples, and return the graph file."""
    real_paddle.export_example(Example.parse({"call": call, **tensors}), folder / "model", dynamic=True)
    return folder / "model.json"


def spec(folder, text):
    (folder / "wrong.yaml").write_text(text, encoding="utf-8")
    return folder / "wrong.yaml"


def legacy_chain(folder, *ops):
    """Save `x + bias` and then ops of one operand, as Paddle 1 does: a `__model__` and a file for each weight."""
    program = proto.ProgramDesc()
    block = program.blocks.add(idx=0, parent_idx=-1)

    def declare(name, kind=7, shape=(-1, 4), persistable=False):
        variable = block.vars.add(name=name, persistable=persistable)
        variable.type.type = kind
        if kind == 7:
            variable.type.dense_tensor.tensor.data_type = pir.CODES["float32"]
            variable.type.dense_tensor.tensor.dims.extend(shape)
        return name

    def append(kind, out, attrs=(), **slots):
        op = block.ops.add(type=kind)
        for slot, name in slots.items():
            op.inputs.add(parameter=slot, arguments=[name])
        op.outputs.add(parameter="Out", arguments=[out])
        for name, value in attrs:
            op.attrs.add(name=name, type=0, i=value)
        return out

    last = append("feed", declare("x"), [("col", 0)], X=declare("feed", 9, persistable=True))
    bias = declare("bias", shape=[4], persistable=True)
    last = append("elementwise_add", declare("sum"), [("axis", -1)], X=last, Y=bias)
    for kind in ops:
        last = append(kind, declare(f"{kind}.out"), X=last)
    append("fetch", declare("fetch", 10, persistable=True), [("col", 0)], X=last)
    (folder / "__model__").write_bytes(program.SerializeToString())
    (folder / "bias").write_bytes(pir.record(np.float32([0.5, -0.25, 1, 0])))
    return folder / "__model__"
