"""Writing by position in float arithmetic. Positions are floats too, counted from the front."""

from __future__ import annotations

import math

import numpy as np

from ...graph import Node, Value
from ...helpers.shapes import move_axis
from ...onnx_ops import KERNELS
from ...onnx_ops.info import TensorInfo
from ...passes.lazy_weights import load
from .lookups import check_size, chosen, counting, is_equal, picked
from .views import fixed_shape, resized, viewed


def at_constants(node: Node, x: Value, indices: Value, updates: Value) -> Value:
    """Scatter the elements' numbers now, and so learn where each element of the result comes from."""
    numbers = np.split(np.arange((x.count or 0) + (updates.count or 0)), [x.count or 0])
    arrays = [numbers[0].reshape(fixed_shape(x)), load(indices), numbers[1].reshape(fixed_shape(updates))]
    infos = [TensorInfo.of(array) for array in arrays]
    (sources,) = KERNELS[node.op].evaluate(infos, node.attrs, infos[:1])
    flat = [viewed(part, [part.count]) for part in (x, updates) if part.count]
    return picked(x.builder.Concat(*flat, axis=0), sources, 0)


def at_tuples(x: Value, tuples: Value, updates: Value, adds: bool) -> Value:
    """`ScatterND`."""
    shape, (*others, depth) = fixed_shape(x), fixed_shape(tuples)
    count, width = math.prod(others), math.prod(shape[depth:])
    strides = [[math.prod(shape[axis + 1 : depth])] for axis in range(depth)]
    positions = viewed(viewed(tuples, [count, depth]) @ strides, [1, count])
    rows = viewed(x, [1, math.prod(shape[:depth]), width])
    return viewed(_written(rows, positions, viewed(updates, [1, count, width]), adds), shape)


def along_axis(x: Value, positions: Value, updates: Value, axis: int, adds: bool) -> Value:
    """`ScatterElements`. Where the positions are fewer than the rows, the other rows get -1, which is no position."""
    g, shape, count = x.builder, fixed_shape(x), fixed_shape(positions)[axis]
    missing = [a - b for a, b in zip(resized(shape, axis, count), fixed_shape(positions), strict=True)]
    if any(missing):
        positions, updates = (g.Pad(part, [0] * x.rank + missing, -1) for part in (positions, updates))
    x, positions, updates = (move_axis(part, axis, -1) for part in (x, positions, updates))
    rows = math.prod(resized(shape, axis))
    parts = viewed(x, [rows, shape[axis], 1]), viewed(positions, [rows, count]), viewed(updates, [rows, count, 1])
    return move_axis(viewed(_written(*parts, adds), fixed_shape(x)), -1, axis)


def _written(x: Value, positions: Value, updates: Value, adds: bool) -> Value:
    """Write updates [rows, count, width] into x [rows, length, width] at positions [rows, count]. The last one wins."""
    g, (rows, length, _), count = x.builder, fixed_shape(x), fixed_shape(positions)[1]
    check_size(rows * length, count)
    hits = is_equal(viewed(positions, [rows, 1, count]), viewed(counting(x, length), [1, length, 1]))
    if adds:
        return x + hits @ updates
    turns = viewed(counting(x, count) + 1, [1, 1, count])
    last = g.ReduceMax(hits * turns, [2])
    return chosen(g.Sign(last), is_equal(last, turns) @ updates, x)
