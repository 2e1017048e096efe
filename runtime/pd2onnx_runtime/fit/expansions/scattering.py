"""Writing by position, where several updates may meet in one place."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from ...graph import Builder, Size, Value
from ...graph.control import Step, loop
from ...graph.sizes import as_sizes, reshape_to, size_of, sizes_of
from ...helpers.positions import count_of, element_offsets, from_front, tuple_offsets
from ...helpers.shapes import along, expand, move_axis, narrow
from ...helpers.values import full, iota
from ...onnx_ops.axes import known_vector
from ..site import FitSite
from ..widening import HALVES
from . import Results

_COMBINERS = {"add": "Add", "mul": "Mul", "max": "Max", "min": "Min"}
_SINCE = {"none": 11, "add": 16, "mul": 16, "max": 18, "min": 18}
_UNROLLED_ROWS = 1 << 12


def scatter_elements(site: FitSite, x: Value, indices: Value, updates: Value, *, axis: int, reduction: str) -> Results:
    if site.opset >= _SINCE[reduction] and site.has_kernel:
        return None
    if reduction == "none":
        return site.settled(x, from_front(indices, size_of(x, axis)), updates)
    offsets = reshape_to(element_offsets(x, indices, axis), [-1])
    return reshape_to(
        _reduce_rows(site, reshape_to(x, [-1]), offsets, reshape_to(updates, [-1]), reduction), sizes_of(x)
    )


def scatter_nd(site: FitSite, x: Value, indices: Value, updates: Value, *, reduction: str) -> Results:
    """Write rows through `ScatterElements`."""
    if site.opset >= _SINCE[reduction] and site.has_kernel:
        return None
    offsets, depth = tuple_offsets(x, indices)
    offsets, sizes = reshape_to(offsets, [-1]), sizes_of(x)
    rows = reshape_to(x, [count_of(sizes[:depth]), *sizes[depth:]])
    updates = reshape_to(updates, [size_of(offsets, 0), *sizes[depth:]])
    if reduction == "none" or site.opset >= _SINCE[reduction]:
        places = _for_each_element(offsets, updates)
        return reshape_to(site.g.ScatterElements(rows, places, updates, reduction=reduction), sizes)
    return reshape_to(_reduce_rows(site, rows, offsets, updates, reduction), sizes)


def col2im(site: FitSite, x: Value, image: Value, block: Value, **attrs: Any) -> Value:
    g, window, sizes = site.g, known_vector(block, "the block"), as_sizes(image)
    rank = len(window)
    pads, strides = attrs["pads"] or [0] * 2 * rank, attrs["strides"] or [1] * rank
    padded = [size + pads[axis] + pads[axis + rank] for axis, size in enumerate(sizes)]
    offsets = g.tensor(0)
    for axis, dilation in enumerate(attrs["dilations"] or [1] * rank):
        corners = g.Range(0, padded[axis] - (window[axis] - 1) * dilation, strides[axis])
        within = along(iota(g, window[axis]) * dilation, axis, 2 * rank)
        offsets = offsets * padded[axis] + within + along(corners, rank + axis, 2 * rank)
    offsets = reshape_to(offsets, [-1])
    planes = [size_of(x, 0), size_of(x, 1) // math.prod(window)]
    updates = reshape_to(x, [*planes, size_of(offsets, 0)])
    canvas = full(g, [*planes, count_of(padded)], 0, x.dtype)
    if site.opset >= _SINCE["add"]:
        sums = g.ScatterElements(canvas, expand(offsets, sizes_of(updates)), updates, axis=2, reduction="add")
    else:
        sums = move_axis(_reduce_rows(site, move_axis(canvas, 2, 0), offsets, move_axis(updates, 2, 0), "add"), 0, 2)
    ends = [size + pads[axis] for axis, size in enumerate(sizes)]
    return g.Slice(reshape_to(sums, planes + padded), list(pads[:rank]), ends, list(range(2, rank + 2)))


def scan(g: Builder, values: Value, combine: str, is_linked: Callable[[Value], Value] | None = None) -> Value:
    """Combine each row with those before it, in a logarithmic number of steps.

    `is_linked(earlier)` says for each row whether the row at `earlier` belongs to the same run.
    """
    count = size_of(values, 0)
    positions = iota(g, count)

    def step(partial: Value, distance: Size) -> tuple[Value, Value]:
        is_taken = positions > distance - 1
        earlier = g.Where(is_taken, positions - distance, 0)
        is_taken = is_taken & is_linked(earlier) if is_linked else is_taken
        combined = g.emit(combine, g.Gather(partial, earlier), partial)
        return g.Where(along(is_taken, 0, values.rank), combined, partial), is_taken

    def body(_: Value, partial: Value, distance: Value) -> Step:
        combined, is_taken = step(partial, distance)
        return Step([_shaped(combined, partial), distance * 2], g.ReduceMax(is_taken, keepdims=0))

    if not isinstance(count, int) or count > _UNROLLED_ROWS:
        return loop(g, body, [values, g.tensor(1)], trips=64)[0]
    for power in range(max(count - 1, 0).bit_length()):
        values = step(values, 1 << power)[0]
    return values


def _shaped(value: Value, model: Value) -> Value:
    value.shape = model.shape
    return value


def _reduce_rows(site: FitSite, rows: Value, offsets: Value, updates: Value, reduction: str) -> Value:
    """Sort the updates by their place, reduce each run, and write its total. The rest go to a spare row."""
    g, combine, count = site.g, _COMBINERS[reduction], size_of(rows, 0)
    if rows.dtype in HALVES:
        rows, updates = g.cast(rows, "float32"), g.cast(updates, "float32")
    if offsets.count == 0:
        return rows
    keys = offsets if site.opset >= 11 else g.cast(offsets, "float64")  # offsets fit into it
    places, order = (g.cast(part, "int64") for part in g.several("TopK", keys, [size_of(offsets, 0)], axis=0))
    totals = scan(g, g.Gather(updates, order), combine, lambda earlier: g.Equal(g.Gather(places, earlier), places))
    following = narrow(g.Concat(places, [-1], axis=0), 0, 1)
    targets = g.Where(g.Equal(places, following), count, places)
    spare: Sequence[Size] = [1, *sizes_of(rows)[1:]]
    extended = g.Concat(rows, full(g, spare, 0, rows.dtype), axis=0)
    totals = g.emit(combine, g.Gather(rows, places), totals)
    return narrow(g.ScatterElements(extended, _for_each_element(targets, totals), totals), 0, 0, -1)


def _for_each_element(offsets: Value, updates: Value) -> Value:
    return expand(along(offsets, 0, updates.rank), sizes_of(updates))
