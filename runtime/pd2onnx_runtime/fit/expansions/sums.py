"""Running sums."""

from __future__ import annotations

from ...graph import Value
from ...graph.control import Step, loop
from ...graph.sizes import reshape_to, sizes_of
from ...helpers.shapes import flip, move_axis, narrow
from ...helpers.values import full
from ...onnx_ops.axes import known_vector
from ...patterns.scanning import scan
from ..site import FitSite


def cumulative_sum(site: FitSite, x: Value, axis: Value, *, exclusive: int, reverse: int) -> Value:
    g, (position,) = site.g, known_vector(axis, "the axis")
    rows = flip(move_axis(x, position, 0), [0] * reverse)
    if exclusive:
        rows = narrow(g.Concat(full(g, [1, *sizes_of(rows)[1:]], 0, x.dtype), rows, axis=0), 0, 0, -1)
    return move_axis(flip(scan(g, [rows], 0, lambda a, b: [a[0] + b[0]])[0], [0] * reverse), 0, position)


def row_by_row(site: FitSite, x: Value, axis: Value, *, exclusive: int, reverse: int) -> Value:
    g, (position,) = site.g, known_vector(axis, "the axis")
    rows = flip(move_axis(x, position, 0), [0] * reverse)
    count, *others = sizes_of(rows)

    def step(index: Value, before: Value) -> Step:
        after = before + g.Gather(rows, index)
        return Step([after], collected=[before if exclusive else after])

    sums = reshape_to(loop(g, step, [full(g, others, 0, x.dtype)], trips=count)[1], [count, *others])
    return move_axis(flip(sums, [0] * reverse), 0, position)
