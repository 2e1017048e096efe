"""The overlap of rotated rectangles, as [x, y, width, height, angle] along the last axis, and suppression by it."""

from __future__ import annotations

from typing import NamedTuple

from ..graph import Builder, Size, Value
from ..graph.control import Step, loop
from ..helpers.arithmetic import min
from ..helpers.shapes import narrow, size, squeeze, unsqueeze
from ..helpers.values import full, iota

_LEAST_SIDE = 1e-2  # in PaddleDetection, a thinner box overlaps nothing
_NOISE = 1e-6  # rounding leaves less overlap than this between boxes that are apart
_CORNERS = [1, -1, -1, 1], [1, 1, -1, -1]


class _Boxes(NamedTuple):
    """Each part keeps a last axis of size 1, for the corners."""

    x: Value
    y: Value
    half_width: Value
    half_height: Value
    cos: Value
    sin: Value


def all_pairs(g: Builder, a: Value, b: Value) -> Value:
    return matched(g, unsqueeze(a, [1]), unsqueeze(b, [0]))


def matched(g: Builder, a: Value, b: Value) -> Value:
    return _overlap(g, _parts(_prepared(g, a, _LEAST_SIDE)), _parts(_prepared(g, b, _LEAST_SIDE)))


def by_score(g: Builder, boxes: Value, scores: Value, *, threshold: float) -> Value:
    """Return the places of the boxes that stay, the best first."""
    order = g.several("TopK", scores, [size(scores, 0)])[1]
    return g.Gather(order, survivors(g, g.Gather(boxes, order), threshold, least_side=_LEAST_SIDE))


def seen_from_above(g: Builder, boxes: Value, *, nms_overlap_thresh: float) -> tuple[Value, Value]:
    """Boxes are [x, y, z, length, width, height, heading], the best first. Return those that stay, and their number."""
    kept = survivors(g, g.Gather(boxes, [0, 1, 3, 4, 6], axis=1), nms_overlap_thresh)
    count = size(boxes, 0)
    return narrow(g.Concat(kept, full(g, [count], 0, "int64"), axis=0), 0, 0, count), g.Shape(kept)


def survivors(g: Builder, boxes: Value, threshold: float, most: int | None = None, least_side: float = 0) -> Value:
    """Suppress greedily among boxes that are in order. Each step measures one box against those that are left."""
    count = size(boxes, 0)

    def keep_first(_: Value, table: Value, places: Value) -> Step:
        others = narrow(table, 0, 1)
        is_apart = ~(_overlap(g, _parts(others), _parts(narrow(table, 0, 0, 1))) > threshold)
        left = g.Reshape(g.NonZero(is_apart), [-1])
        carried = [g.Gather(others, left), g.Gather(narrow(places, 0, 1), left)]
        return Step(carried, g.Size(left) > 0, [g.Gather(places, 0)])

    trips: Size = count if most is None else min(count, most)
    return loop(g, keep_first, [_prepared(g, boxes, least_side), iota(g, count)], trips=trips)[2]


def _prepared(g: Builder, boxes: Value, least_side: float) -> Value:
    """Lay out the parts of `_Boxes`. A box that is too thin loses its area."""
    centres, sides, angles = (narrow(boxes, -1, start, end) for start, end in ((0, 2), (2, 4), (4, 5)))
    sides = g.Where(sides < least_side, 0, sides) if least_side else g.Abs(sides)
    return g.Concat(centres, sides / 2, g.Cos(angles), g.Sin(angles), axis=-1)


def _parts(table: Value) -> _Boxes:
    return _Boxes(*table.builder.several("Split", table, [1] * len(_Boxes._fields), axis=table.rank - 1))


def _overlap(g: Builder, a: _Boxes, b: _Boxes) -> Value:
    """Intersection over union."""
    areas = [box.half_width * box.half_height * 4 for box in (a, b)]
    shared = g.Min(_shared_area(g, a, b), g.Min(*areas))
    overlap = shared / (areas[0] + areas[1] - shared)
    return squeeze(g.Where(overlap > _NOISE, overlap, 0), [-1])


def _shared_area(g: Builder, a: _Boxes, b: _Boxes) -> Value:
    """In b's own frame, a's outline clamped to b encloses the shared area: the sum of height times run, by edge."""
    dx, dy = a.x - b.x, a.y - b.y
    cos, sin = a.cos * b.cos + a.sin * b.sin, a.sin * b.cos - a.cos * b.sin
    across, up = a.half_width * _CORNERS[0], a.half_height * _CORNERS[1]
    x = (dx * b.cos + dy * b.sin) + (across * cos - up * sin)
    y = (dy * b.cos - dx * b.sin) + (across * sin + up * cos)
    inner_x = _clamped(g, x, b.half_width)
    next_x, next_y, next_inner_x = (g.Gather(part, [1, 2, 3, 0], axis=-1) for part in (x, y, inner_x))
    run, rise = next_x - x, next_y - y
    run = g.Where(g.Abs(run) > 0, run, 1)  # an upright edge adds nothing
    start, end = (y + rise * g.Clip((bound - x) / run, 0, 1) for bound in (inner_x, next_inner_x))
    return g.Abs(g.ReduceSum((next_inner_x - inner_x) * _mean_clamped(g, start, end, b.half_height), [x.rank - 1]))


def _mean_clamped(g: Builder, start: Value, end: Value, limit: Value) -> Value:
    """The mean of a line that is clamped to ±limit. As a weighted mean of its three parts, it is exact if level."""
    first, last = _clamped(g, start, limit), _clamped(g, end, limit)
    within, above, below = (
        last - first,
        g.Max(end, limit) - g.Max(start, limit),
        g.Min(end, -limit) - g.Min(start, -limit),
    )
    whole = within + above + below
    return g.Where(g.Abs(whole) > 0, (within * (first + last) / 2 + limit * (above - below)) / whole, first)


def _clamped(g: Builder, x: Value, limit: Value) -> Value:
    return g.Min(g.Max(x, -limit), limit)
