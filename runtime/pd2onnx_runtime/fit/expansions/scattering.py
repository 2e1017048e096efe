"""Writing by position, where several updates may meet in one place."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ...graph import Size, Value
from ...graph.sizes import as_sizes, reshape_to, size_of, sizes_of
from ...helpers.positions import count_of, element_offsets, from_front, tuple_offsets
from ...helpers.shapes import along, expand, move_axis, narrow
from ...helpers.values import full, iota
from ...onnx_ops.axes import known_vector
from ...patterns.scanning import Parts, scan
from ..site import FitSite
from ..widening import HALVES
from . import Results

_COMBINERS = {"add": "Add", "mul": "Mul", "max": "Max", "min": "Min"}
_SINCE = {"none": 11, "add": 16, "mul": 16, "max": 18, "min": 18}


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


def _reduce_rows(site: FitSite, rows: Value, offsets: Value, updates: Value, reduction: str) -> Value:
    """Sort the updates by their place, reduce each run, and write its total. The rest go to a spare row."""
    g, combine, count = site.g, _COMBINERS[reduction], size_of(rows, 0)
    if rows.dtype in HALVES:
        rows, updates = g.cast(rows, "float32"), g.cast(updates, "float32")
    if offsets.count == 0:
        return rows
    keys = offsets if site.opset >= 11 else g.cast(offsets, "float64")  # offsets fit into it
    places, order = (g.cast(part, "int64") for part in g.several("TopK", keys, [size_of(offsets, 0)], axis=0))

    def within_run(earlier: Parts, later: Parts) -> Parts:
        is_linked = along(g.Equal(earlier[1], later[1]), 0, rows.rank)
        return [g.Where(is_linked, g.emit(combine, earlier[0], later[0]), later[0]), later[1]]

    totals = scan(g, [g.Gather(updates, order), places], 0, within_run)[0]
    following = narrow(g.Concat(places, [-1], axis=0), 0, 1)
    targets = g.Where(g.Equal(places, following), count, places)
    spare: Sequence[Size] = [1, *sizes_of(rows)[1:]]
    extended = g.Concat(rows, full(g, spare, 0, rows.dtype), axis=0)
    totals = g.emit(combine, g.Gather(rows, places), totals)
    return narrow(g.ScatterElements(extended, _for_each_element(targets, totals), totals), 0, 0, -1)


def _for_each_element(offsets: Value, updates: Value) -> Value:
    return expand(along(offsets, 0, updates.rank), sizes_of(updates))
