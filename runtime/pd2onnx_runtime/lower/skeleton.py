"""A rule to start from, for an op that has none."""

from __future__ import annotations

import json

from ..base.errors import printable
from ..paddle.program import Op
from ..paddle.rules.attributes import ATTRIBUTE_TYPES

_GUESSED_TYPES = ("bool", "int", "float", "ints", "floats", "str")


def rule_skeleton(op: Op, bookkeeping: frozenset[str]) -> str:
    inputs = [f"x{index}" + ": optional" * (operand is None) for index, operand in enumerate(op.operands)]
    attrs = [f"{_scalar(name)}: {_type_of(value)}" for name, value in op.attrs.items() if name not in bookkeeping]
    lines = [
        f"{_scalar(op.name.removeprefix('custom_op.'))}:",
        f"  inputs: [{', '.join(inputs)}]",
        *([f"  attrs: [{', '.join(attrs)}]"] if attrs else []),
        "  emit: ...  # its formula in ONNX ops, such as Relu(x0) * 2",
    ]
    return "\n".join(map(printable, lines))


def _type_of(value: object) -> str:
    return next((kind for kind in _GUESSED_TYPES if ATTRIBUTE_TYPES[kind](value)), "any")


def _scalar(name: str) -> str:
    return name if name.replace(".", "_").isidentifier() else json.dumps(name)
