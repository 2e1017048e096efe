"""Dequantized tensors, which engines treat in ways of their own."""

from __future__ import annotations

from ..graph import Value
from .shapes import along, scalar

MOVES = ("Reshape", "Squeeze", "Transpose", "Unsqueeze")  # engines carry quantization across them


def is_dequantized(value: Value) -> bool:
    """Whether a tensor comes from `DequantizeLinear`, and has at most been moved about since."""
    while value.node and value.node.op in MOVES:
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


def bounded_layer(value: Value) -> Value | None:
    """The convolution of dequantized operands that gives a tensor by way of `Relu` or `Clip`, or else None."""
    source = value
    while source.node and source.node.op in ("Clip", "Relu"):
        source = source.node.given(0)
    node = source.node
    is_layer = node is not None and node.op == "Conv" and all(is_dequantized(node.given(slot)) for slot in (0, 1))
    return source if is_layer and source is not value else None


def bounded_alike(value: Value, source: Value) -> Value:
    """Put another tensor through the `Relu` and `Clip` nodes that give this one."""
    node = value.node
    if node is None or node.op not in ("Clip", "Relu"):
        return source
    return value.builder.emit(node.op, bounded_alike(node.given(0), source), *node.inputs[1:])
