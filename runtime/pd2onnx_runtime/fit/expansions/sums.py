"""Running sums."""

from __future__ import annotations

from ...graph import Value
from ...graph.sizes import sizes_of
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
