"""Indexing, searching and sorting in float arithmetic. Positions are floats too."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np

from ...base.dtypes import Array
from ...base.errors import Refusal
from ...graph import Value
from ...helpers.shapes import move_axis, narrow
from ...passes.lazy_weights import load
from .views import around, fixed_shape, resized, viewed

_FEW_RUNS, _MOST_RUNS = 48, 1024
_LARGEST_MATRIX = 1 << 25  # elements


def is_greater(a: Value, b: Value | float) -> Value:
    return a.builder.Relu(a.builder.Sign(a - b))


def is_equal(a: Value, b: Value | float) -> Value:
    return 1 - a.builder.Abs(a.builder.Sign(a - b))


def picked(x: Value, positions: Array, axis: int) -> Value:
    """`Gather` at constant positions: by slices where few are enough, or else by a product."""
    shape, flat = fixed_shape(x), positions.reshape(-1).astype(np.int64) % fixed_shape(x)[axis]
    view, place = around(x, axis)
    starts = [0, *(np.flatnonzero(np.diff(flat) != 1) + 1).tolist(), len(flat)]
    strides = np.unique(np.diff(flat)).tolist()
    if len(strides) == 1 and strides[0] > 1 and len(flat) > 2:
        result = _strided(view, place, int(flat[0]), strides[0], len(flat))
    elif len(starts) <= (_FEW_RUNS if shape[axis] * len(flat) <= _LARGEST_MATRIX else _MOST_RUNS):
        runs = [narrow(view, place, int(flat[a]), int(flat[b - 1]) + 1) for a, b in itertools.pairwise(starts)]
        result = runs[0] if len(runs) == 1 else x.builder.Concat(*runs, axis=place)
    else:
        check_size(shape[axis], len(flat))
        choices = x.builder.constant(np.arange(shape[axis])[:, None] == flat, "float32")
        result = move_axis(move_axis(view, place, -1) @ choices, -1, place)
    return viewed(result, resized(shape, axis, *positions.shape))


def chosen(condition: Value, then: Value, otherwise: Value) -> Value:
    """The side not taken may be infinite, so it is not multiplied by 0, but capped at minus infinity."""
    g, huge = condition.builder, (condition - 0.5) * 1e30
    cap = huge * g.Abs(huge)
    return g.Max(g.Min(cap, then), g.Min(-cap, otherwise))


def looked_up(x: Value, positions: Value, axis: int) -> Value:
    """`Gather` at computed positions, as a product with rows that hold one 1."""
    shape, count = fixed_shape(x), positions.count or 0
    if x.is_constant and not np.isfinite(load(x)).all():
        raise Refusal("a lookup becomes a product, which needs a table of finite numbers")
    check_size(shape[axis], count)
    choices = is_equal(viewed(positions, [count, 1]), viewed(counting(x, shape[axis]), [1, shape[axis]]))
    before, after = math.prod(shape[:axis]), math.prod(shape[axis + 1 :])
    if before == 1:
        rows = choices @ viewed(x, [shape[axis], after])
    else:
        rows = viewed(choices, [1, count, shape[axis]]) @ viewed(x, [before, shape[axis], after])
    return viewed(rows, resized(shape, axis, *fixed_shape(positions)))


def looked_up_by_row(x: Value, positions: Value, axis: int) -> Value:
    """`GatherElements`, as one such product for each row."""
    shape = fixed_shape(positions)
    for other, size in enumerate(shape):
        x = x if other == axis or x.shape[other] == size else narrow(x, other, 0, size)
    x, positions = move_axis(x, axis, -1), move_axis(positions, axis, -1)
    rows, length = math.prod(resized(shape, axis)), fixed_shape(x)[-1]
    check_size(rows * shape[axis], length)
    choices = is_equal(viewed(positions, [rows, shape[axis], 1]), viewed(counting(x, length), [1, 1, length]))
    return move_axis(viewed(choices @ viewed(x, [rows, length, 1]), fixed_shape(positions)), -1, axis)


def place_of_greatest(x: Value, axis: int, takes_last: bool) -> Value:
    """`ArgMax`, with the axis kept."""
    g, length = x.builder, fixed_shape(x)[axis]
    is_greatest = g.Sign(x - g.ReduceMax(x, [axis])) + 1
    places = viewed(counting(x, length), [length] + [1] * (x.rank - 1 - axis))
    if takes_last:
        return g.ReduceMax(is_greatest * places, [axis])
    return length - g.ReduceMax(is_greatest * (length - places), [axis])


def greatest(x: Value, count: int, axis: int) -> Sequence[Value]:
    """`TopK`. An element's rank is the number of those that come before it: the greater, and the earlier equals."""
    g, moved = x.builder, move_axis(x, axis, -1)
    *others, length = fixed_shape(moved)
    rows = math.prod(others)
    check_size(rows * length, length)
    row, column = viewed(moved, [rows, 1, length]), viewed(moved, [rows, length, 1])
    places = counting(x, length)
    tie_breaks = g.Sign(viewed(places, [1, 1, length]) - viewed(places, [1, length, 1])) * 0.5
    ranks = g.Round(g.ReduceSum(is_greater(g.Sign(column - row) + tie_breaks, 0), [1]))
    choices = is_equal(ranks, viewed(counting(x, count), [1, count, 1]))
    found = (choices @ column, g.ReduceMax(choices * places, [2]))
    return [move_axis(viewed(each, [*others, count]), -1, axis) for each in found]


def counting(x: Value, count: int) -> Value:
    return x.builder.constant(np.arange(count), "float32")


def _strided(x: Value, axis: int, first: int, stride: int, count: int) -> Value:
    shape, end = fixed_shape(x), first + stride * count
    if end > shape[axis]:  # the last stride is cut short
        last = narrow(x, axis, end - stride, end - stride + 1)
        return x.builder.Concat(_strided(x, axis, first, stride, count - 1), last, axis=axis)
    blocks = viewed(narrow(x, axis, first, end), resized(shape, axis, count, stride))
    return viewed(narrow(blocks, axis + 1, 0, 1), resized(shape, axis, count))


def check_size(rows: int, columns: int) -> None:
    if rows * columns > _LARGEST_MATRIX:
        raise Refusal(f"there is no indexing, and a product in its place would need a matrix of {rows} by {columns}")
