"""Greedy non-maximum suppression with Paddle's measure of overlap.

NonMaxSuppression measures overlap as Paddle does only for proper boxes. For the others there is a loop, which
runs only when one of them is a candidate. Polygons always take the loop.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from ..graph import Builder, Size, Value
from ..graph.control import Step, branch, loop
from ..helpers.arithmetic import min
from ..helpers.boxes import box_extent, box_overlap
from ..helpers.shapes import narrow, reshape, size, sizes, transpose, unsqueeze
from ..helpers.values import full, full_like, iota
from .polygons import polygon_overlap


class Criteria(NamedTuple):
    """A negative count means no limit."""

    score_threshold: float
    overlap_threshold: float
    eta: float  # each kept box multiplies an overlap threshold above 0.5 by this
    inclusive: bool
    most_candidates: int
    most_kept: int
    least_extent: float = -math.inf  # what is known about the candidates' widths and heights


def survivors(g: Builder, boxes: Value, scores: Value, criteria: Criteria) -> Value:
    """Take [groups, boxes, coordinates] and [groups, classes, boxes]; return rows of [group, class, box].

    The rows are ordered by group, class and falling score.
    """
    if scores.count == 0 or criteria.most_candidates == 0:
        return full(g, [0, 3], 0, "int64")
    if coordinate_count(boxes) > 4:
        return _swept(g, boxes, scores, criteria)
    threshold = criteria.overlap_threshold
    if scores.dtype == "float64" or not 0 < threshold <= 1 or (criteria.eta < 1 and threshold > 0.5):
        return _swept(g, boxes, scores, criteria)
    # Inclusive boxes less than a pixel apart do not overlap for Paddle, which matters only if they are tiny.
    proper_extent = 1 / threshold if criteria.inclusive else 0
    if criteria.least_extent > proper_extent:
        return _native(g, boxes, scores, criteria)
    is_improper = g.ReduceMin(box_extent(boxes, criteria.inclusive), [2], keepdims=0) <= proper_extent
    is_candidate = g.ReduceMax(scores, [1], keepdims=0) > criteria.score_threshold
    return branch(
        g,
        _any(g, is_improper & is_candidate),
        lambda: [_swept(g, boxes, scores, criteria)],
        lambda: [_native(g, boxes, scores, criteria)],
    )[0]


def coordinate_count(boxes: Value) -> int:
    """It is 4 for rectangles, and more for polygons."""
    return count if isinstance(count := boxes.shape[-1], int) else 4


def limited(count: Size, limit: int) -> Size:
    return count if limit < 0 else min(count, limit)


def _any(g: Builder, mask: Value) -> Value:
    return g.ReduceSum(g.cast(mask, "int32"), keepdims=0) > 0


def _native(g: Builder, boxes: Value, scores: Value, criteria: Criteria) -> Value:
    count = size(scores, 2)
    if criteria.most_candidates >= 0 and not (isinstance(count, int) and count <= criteria.most_candidates):
        best, places = g.several("TopK", scores, [limited(count, criteria.most_candidates)])
        scores = g.ScatterElements(full_like(g, scores, -math.inf), places, best, axis=2)
    return g.NonMaxSuppression(
        g.cast(boxes + [0.0, 0.0, 1.0, 1.0] if criteria.inclusive else boxes, "float32"),
        g.cast(scores, "float32"),
        [count if criteria.most_kept < 0 else criteria.most_kept],
        [criteria.overlap_threshold],
        [criteria.score_threshold],
    )


def _swept(g: Builder, boxes: Value, scores: Value, criteria: Criteria) -> Value:
    """Keep one box of every class and group per iteration."""
    groups, _, count = sizes(scores)
    crowds = g.ReduceSum(g.cast(scores > criteria.score_threshold, "int32"), [2], keepdims=0)
    longest = g.cast(g.ReduceMax(g.Concat(reshape(crowds, [-1]), [0], axis=0), keepdims=0), "int64")
    needed = limited(longest, criteria.most_candidates)
    if isinstance(groups, int) and isinstance(count, int):  # some engines need a constant K
        ranking = g.several("TopK", scores, [limited(count, criteria.most_candidates)])
        best, places = (narrow(part, 2, 0, needed) for part in ranking)
    else:
        best, places = g.several("TopK", scores, [needed])
    is_candidate = best > criteria.score_threshold
    starts = unsqueeze(iota(g, groups) * count, [1, 2])
    coordinates = coordinate_count(boxes)
    listed = reshape(boxes, [groups * count, coordinates])
    ranked, ranks = g.Gather(listed, places + starts), iota(g, size(best, 2))

    def keep_next(_: Value, is_open: Value, is_kept: Value, worst: Value, threshold: Value) -> Step:
        first = g.ArgMax(g.cast(is_open, "int32"), axis=2, keepdims=1)
        is_chosen = g.Equal(ranks, first) & is_open
        chosen = g.Gather(listed, g.GatherElements(places, first, axis=2) + starts)
        if coordinates > 4:
            overlap = polygon_overlap(g, ranked, chosen)
        else:
            overlap = box_overlap(g, ranked, chosen, criteria.inclusive)
        worst = g.Where(overlap <= worst, worst, overlap)  # a NaN closes the box at once
        if criteria.eta < 1:
            threshold = g.Where(threshold > 0.5, threshold * criteria.eta, threshold)
        is_open = is_open & ~is_chosen & (worst <= threshold)
        return Step([is_open, is_kept | is_chosen, worst, threshold], _any(g, is_open))

    initial = [
        is_candidate,
        full_like(g, best, False, "bool"),
        full_like(g, best, -math.inf),
        full(g, [], criteria.overlap_threshold, best.dtype),
    ]
    trips = None if criteria.most_kept < 0 else criteria.most_kept
    is_kept = loop(g, keep_next, initial, trips=trips, proceed=_any(g, is_candidate))[1]
    found = transpose(g.NonZero(is_kept), [1, 0])
    box = g.Compress(reshape(places, [-1]), reshape(is_kept, [-1]), axis=0)
    return g.Concat(narrow(found, 1, 0, 2), unsqueeze(box, [1]), axis=1)
