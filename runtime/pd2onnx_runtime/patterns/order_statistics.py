"""The median and the mode, both found by sorting."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..graph import Builder, Size, Value
from ..helpers.arithmetic import equal, prod
from ..helpers.shapes import along, axes_in, axis_in, narrow, reshape, size, sizes, squeeze, transpose
from ..helpers.values import cast, full, iota, is_float


def median(g: Builder, x: Value, *, axis: Sequence[int], keepdim: bool, mode: str) -> tuple[Value, Value]:
    """The median and its places. Any NaN makes it NaN."""
    return _median(g, x, axis, keepdim, mode, skips_nan=False)


def nanmedian(g: Builder, x: Value, *, axis: Sequence[int], keepdim: bool, mode: str) -> tuple[Value, Value]:
    """The median of what is not NaN. Its place is -1 where all is."""
    return _median(g, x, axis, keepdim, mode, skips_nan=True)


def most_frequent(g: Builder, x: Value, *, axis: int, keepdim: bool) -> tuple[Value, Value]:
    """The least of the most frequent values, and its last place."""
    if x.rank == 0:
        return x, cast(g, 0, "int64")
    axis = axis_in(x, axis)
    count = size(x, axis)
    ordered, order = g.several("TopK", x, [count], axis=axis, largest=False)
    ends = _run_ends(g, ordered, axis, count)
    lengths = g.Concat(narrow(ends, axis, 0, 1) + 1, narrow(ends, axis, 1) - narrow(ends, axis, 0, -1), axis=axis)
    rank = g.GatherElements(ends, g.ArgMax(lengths, axis=axis), axis=axis)
    values, places = (
        squeeze(g.GatherElements(t, rank, axis=axis), [] if keepdim else [axis]) for t in (ordered, order)
    )
    return values, places


def _median(
    g: Builder, x: Value, axes: Sequence[int], keepdim: bool, mode: str, skips_nan: bool
) -> tuple[Value, Value]:
    rows, shape = _as_rows(x, axes, keepdim)
    count = size(rows, -1)
    column = [*sizes(rows)[:-1], 1]
    may_be_empty = is_float(x) and not (isinstance(count, int) and count > 0)
    # An empty row gets a NaN, which is its result. Other rows do not, since not each engine can sort one.
    pads = [*[0] * (2 * rows.rank - 1), cast(g, equal(g, count, 0), "int64")]
    padded = g.Pad(rows, pads, g.tensor(math.nan, x.dtype)) if may_be_empty else rows
    ordered, order = _sort(g, padded, rows.rank - 1)

    valid = g.ReduceSum(g.cast(~g.IsNaN(rows), "int64"), [-1]) if is_float(x) else full(g, column, count, "int64")
    ranks = g.Concat(g.Max(valid - 1, 0) / 2, valid / 2, axis=-1)
    if not skips_nan:
        ranks = g.Where(valid < count, valid, ranks)  # the first NaN
    pair, places = g.GatherElements(ordered, ranks, axis=-1), g.GatherElements(order, ranks, axis=-1)
    if skips_nan:
        places = g.Where(g.Equal(valid, 0) & (valid < count), -1, places)

    low, high = narrow(pair, -1, 0, 1), narrow(pair, -1, 1)
    if mode == "min":
        return reshape(low, shape), reshape(narrow(places, -1, 0, 1), shape)
    return reshape(g.Where(g.Equal(valid % 2, 1), low, (low + high) / 2), shape), reshape(places, [*shape, 2])


def _as_rows(x: Value, axes: Sequence[int], keepdim: bool) -> tuple[Value, list[Size]]:
    """The elements to reduce as the last axis, and the shape of the result."""
    chosen = sorted(axes_in(x, axes)) if axes and x.rank else list(range(x.rank))
    others = [axis for axis in range(x.rank) if axis not in chosen]
    outer = [size(x, axis) for axis in others]
    rows = reshape(transpose(x, others + chosen), [*outer, prod(size(x, axis) for axis in chosen)])
    return rows, [1 if axis in chosen else size(x, axis) for axis in range(x.rank)] if keepdim else outer


def _sort(g: Builder, x: Value, axis: int) -> list[Value]:
    count = size(x, axis)
    if count == 0:  # which TopK does not allow
        nothing = narrow(x, axis, 0, 0)
        return [nothing, g.cast(nothing, "int64")]
    return g.several("TopK", x, [count], axis=axis, largest=False)


def _run_ends(g: Builder, ordered: Value, axis: int, count: Size) -> Value:
    """Each run's last rank, in order. The entries that remain repeat the very last, as runs of no length."""
    goes_on = g.Equal(ordered, g.Gather(ordered, g.Min(iota(g, count) + 1, count - 1), axis=axis))
    ends = g.Where(goes_on, count - 1, along(iota(g, count), axis, ordered.rank))
    return g.several("TopK", ends, [count], axis=axis, largest=False)[0]
