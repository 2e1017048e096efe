"""The overlap of polygons, as [x1, y1, x2, y2, ...] along the last axis.

A polygon is the signed sum of the regions under its edges, so the area that two share is a signed sum over pairs
of edges. That needs no clipping, and holds for either orientation and for concave outlines.
"""

from __future__ import annotations

from typing import NamedTuple

from ..graph import Builder, Value
from ..helpers.shapes import size, unsqueeze

# Rounding leaves about this much overlap between polygons that are apart.
_NOISE = 1e-10


class _Edges(NamedTuple):
    x: Value
    y: Value
    run: Value
    rise: Value


def polygon_overlap(g: Builder, a: Value, b: Value) -> Value:
    """Intersection over union of polygons that broadcast and do not cross themselves. It is 0 without area."""
    first, second = _edges(g, a), _edges(g, b)
    shared = _shared_area(
        g, _Edges(*(unsqueeze(part, [a.rank]) for part in first)), _Edges(*(unsqueeze(p, [b.rank - 1]) for p in second))
    )
    areas = _area(g, first), _area(g, second)
    overlap = shared / (areas[0] + areas[1] - shared)
    return g.cast(g.Where((g.Min(*areas) > 0) & (overlap > _NOISE), overlap, 0), a.dtype)


def _edges(g: Builder, polygons: Value) -> _Edges:
    length = size(polygons, -1)
    assert isinstance(length, int)
    wide = g.cast(polygons, "float64")
    x, y, next_x, next_y = (
        g.Gather(wide, [(place + shift) % length for place in range(0, length, 2)], axis=-1) for shift in range(4)
    )
    return _Edges(x, y, next_x - x, next_y - y)


def _area(g: Builder, edges: _Edges) -> Value:
    return g.Abs(g.ReduceSum(edges.run * (edges.y + edges.rise / 2), [-1], keepdims=0))


def _shared_area(g: Builder, a: _Edges, b: _Edges) -> Value:
    """Of the region under both edges of a pair, all cancels in the sum but half the area between the edges."""
    left = g.Max(*(g.Min(edges.x, edges.x + edges.run) for edges in (a, b)))
    right = g.Max(left, g.Min(*(g.Max(edges.x, edges.x + edges.run) for edges in (a, b))))
    slope_a, slope_b = (g.Where(g.Abs(edges.run) > 0, edges.rise / edges.run, 0) for edges in (a, b))
    left_gap, right_gap = (a.y + slope_a * (x - a.x) - (b.y + slope_b * (x - b.x)) for x in (left, right))
    gaps, product = g.Abs(left_gap) + g.Abs(right_gap), left_gap * right_gap
    mean_gap = gaps / 2 + g.Where(product < 0, product / gaps, 0)  # edges that cross enclose two triangles
    between = (right - left) * mean_gap * (g.Sign(a.run) * g.Sign(b.run))
    return g.Abs(g.ReduceSum(between, [-2, -1], keepdims=0)) / 2
