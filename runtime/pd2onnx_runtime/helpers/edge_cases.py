"""Where a tensor may be empty or hold NaN, for engines that are right only where it does not."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..base.dims import never_negative
from ..graph import Builder, Node, Value
from .facts import only_number
from .shapes import axes_in, axis_in, sizes
from .values import full, is_float

_LAYERS = ("Conv", "ConvTranspose", "Gemm", "MatMul")
_SMALL = 1 << 12  # a larger constant is a weight


def other_axes(x: Value, axis: int) -> list[int]:
    """All axes but one."""
    return [other for other in range(x.rank) if other != axis_in(x, axis)]


def emptiable_axes(x: Value, axes: Sequence[int]) -> list[int]:
    """Those of these axes whose size may be 0."""
    return [axis for axis in axes_in(x, axes) if not _has_some(x, axis)]


def reduced_axes(x: Value, axes: Value | None) -> list[int]:
    """The axes that a `Reduce` op with this constant operand works on."""
    listed = None if axes is None else axes.constant()
    return list(range(x.rank)) if listed is None or not listed.size else axes_in(x, listed.reshape(-1).tolist())


def with_filler(g: Builder, x: Value, axes: Sequence[int], fill: float) -> Value:
    """Append a slice of `fill` along each of these axes whose size may be 0."""
    for axis in emptiable_axes(x, axes):
        shape = sizes(x)
        x = g.Concat(x, full(g, [*shape[:axis], 1, *shape[axis + 1 :]], fill, x.dtype), axis=axis)
    return x


def is_plus_zero(fill: Value | None) -> bool:
    """Whether a `Pad`'s value is omitted or a constant 0, and not -0."""
    return fill is None or ((number := only_number(fill)) == 0 and math.copysign(1, number) > 0)


def may_hold_nan(x: Value) -> bool:
    """Whether a NaN in an input or a small constant can reach a tensor, other than through a layer with weights."""
    pending, seen = [x], set()
    while pending:
        value = pending.pop()
        if value in seen or not is_float(value):
            continue
        seen.add(value)
        if value.node is not None:
            pending += _passed_on(value.node)
        elif not value.is_constant or _is_small_with_nan(value):
            return True
    return False


def _has_some(x: Value, axis: int) -> bool:
    if never_negative(x.shape[axis] - 1):
        return True
    # A sum of sizes may be too intricate to show it.
    return x.node is not None and x.node.op == "Concat" and _part_has_some(x.node, axis)


def _part_has_some(concat: Node, axis: int) -> bool:
    if axis_in(concat.given(0), concat.attr("axis")) != axis:
        return _has_some(concat.given(0), axis)
    return any(part is not None and never_negative(part.shape[axis] - 1) for part in concat.inputs)


def _passed_on(node: Node) -> list[Value]:
    inputs = [value for value in node.inputs if value is not None]
    if node.op in _LAYERS and inputs[1].is_constant:
        return []
    if node.op == "Where" and (test := inputs[0].node) and test.op in ("Greater", "Less") and inputs[1] in test.inputs:
        return inputs[2:]  # a NaN fails the test
    return inputs + [output for graph in node.graphs.values() for output in graph.outputs]


def _is_small_with_nan(constant: Value) -> bool:
    data = constant.constant() if (constant.count or 0) <= _SMALL else None
    return data is not None and bool(np.isnan(data).any())
