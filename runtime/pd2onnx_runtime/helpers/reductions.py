"""The axes that Paddle's reductions work on, and what ONNX's leave out."""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Emitter, Size, Value
from .arithmetic import prod
from .shapes import axes_in, entries, reshape, size, unsqueeze
from .values import iota

_WORD = 2**32


def reduction_axes(x: Value, axes: Sequence[int] | None) -> list[int] | None:
    """Paddle's axes as a `Reduce` op takes them. None, no axes and rank 0 all give None, for every axis."""
    return sorted(set(axes_in(x, axes))) if axes and x.rank else None


def reduction_count(x: Value, axes: Sequence[int] | None) -> Size:
    """How many elements go into each result of a reduction."""
    count: Size = prod(size(x, axis) for axis in reduction_axes(x, axes) or range(x.rank))
    return count


def unless_empty(g: Emitter, result: Value, count: Size, fill: float) -> Value:
    """A reduction's result, or `fill` if it is over a `count` of no elements."""
    return result if isinstance(count, int) and count else g.Where(g.Equal(count, 0), fill, result)


def exact_sum(g: Emitter, x: Value, axes: Sequence[int] | None, keepdim: bool) -> Value:
    """A sum over Paddle's axes. An engine may add int64 as doubles, so those are added in two halves."""
    chosen = reduction_axes(x, axes)
    if x.dtype != "int64" or _is_small(x):
        return g.ReduceSum(x, chosen, keepdims=keepdim)
    high = x / _WORD
    return g.ReduceSum(high, chosen, keepdims=keepdim) * _WORD + g.ReduceSum(x - high * _WORD, chosen, keepdims=keepdim)


def with_known_axes(g: Emitter, x: Value, axes: Sequence[Size], keepdim: bool) -> tuple[Value, list[int], bool]:
    """The operand, axes and `keepdim` of a reduction that is the same, but has its axes known at conversion time."""
    known = [axis for axis in axes if isinstance(axis, int)]
    if len(known) == len(axes) or not x.rank:
        return x, known, keepdim
    # Each axis becomes two, of which one has size 1 and the first is reduced.
    flags = _are_reduced(g, x, axes)
    pairs = zip(entries(g.Where(flags, g.Shape(x), 1)), entries(g.Where(flags, 1, g.Shape(x))), strict=True)
    return reshape(x, [count for pair in pairs for count in pair]), list(range(0, 2 * x.rank, 2)), False


def as_reduced(g: Emitter, result: Value, x: Value, axes: Sequence[Size], keepdim: bool) -> Value:
    """Give the result of reducing `with_known_axes(x, axes, keepdim)` its proper shape."""
    if keepdim or not x.rank or all(isinstance(axis, int) for axis in axes):
        return result
    kept = g.Compress(g.Shape(x), ~_are_reduced(g, x, axes), axis=0)
    return reshape(result, [g.Gather(kept, index) for index in range(x.rank - len(axes))])


def _are_reduced(g: Emitter, x: Value, axes: Sequence[Size]) -> Value:
    matches = g.Equal(unsqueeze(iota(g, x.rank), [1]), g.tensor(list(axes), "int64") % x.rank)
    return g.ReduceMax(matches, [1], keepdims=False)


def _is_small(x: Value) -> bool:
    source = x.node.input(0) if x.node is not None and x.node.op == "Cast" else None
    return source is not None and source.dtype in ("bool", "int8", "uint8", "int16", "int32")
