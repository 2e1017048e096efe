"""Dequantized tensors, which engines treat in ways of their own."""

from __future__ import annotations

from ..graph import Value
from .shapes import along, scalar

_MOVES = ("Reshape", "Squeeze", "Transpose", "Unsqueeze")  # engines carry quantization across them


def is_dequantized(value: Value) -> bool:
    """Whether a tensor comes from `DequantizeLinear`, and has at most been moved about since."""
    while value.node and value.node.op in _MOVES:
        value = value.node.given(0)
    return value.node is not None and value.node.op == "DequantizeLinear"


def unmarked(value: Value) -> Value:
    """Compute such a tensor in plain float32 arithmetic."""
    node = value.node
    assert node is not None
    if node.op != "DequantizeLinear":
        return value.builder.emit(node.op, unmarked(node.given(0)), *node.inputs[1:], **node.attrs)
    return dequantized(node.given(0), node.given(1), node.input(2), node.attr("axis"))


def dequantized(x: Value, scale: Value, zero: Value | None, axis: int) -> Value:
    """What `DequantizeLinear` gives, in plain float32 arithmetic."""
    steps = x.builder.cast(x, "float32")
    return (steps if zero is None else steps - per_axis(zero, x, axis)) * per_axis(scale, x, axis)


def per_axis(parameter: Value, x: Value, axis: int) -> Value:
    """A scale or a zero point as float32, shaped to broadcast over the tensor that it belongs to."""
    parameter = x.builder.cast(parameter, "float32")
    return scalar(parameter) if parameter.count == 1 else along(parameter, axis, x.rank)
