"""Greedy suppression by `NonMaxSuppression` alone."""

from __future__ import annotations

from ...base.dtypes import DType
from ...base.errors import Refusal
from ...graph import Size, Value
from ...helpers.arithmetic import max, min
from ...helpers.boxes import box_end, box_extent, box_start
from ...helpers.shapes import narrow, size, sizes, swap_axes
from ...helpers.values import full, iota, like
from ...paddle.rules.builder import RuleBuilder
from ..suppression import Criteria
from .ranking import ABSENT, is_present
from .rows import with_length

NO_LIMIT = 2**31 - 1
_ANY_OVERLAP = 1e-37  # not 0, since some engines also suppress at the threshold itself
_LEAST_GROWTH = 1e-15  # its square is still a float32


def goes_straight(g: RuleBuilder, coordinates: int, dtype: DType, criteria: Criteria) -> bool:
    """Say whether to do without control flow. What needs a loop keeps it, unless the user has ruled that out."""
    if not g.settings.avoids_control_flow:
        return False
    if coordinates > 4:
        obstacle = "the boxes are polygons"
    elif criteria.eta < 1 and criteria.overlap_threshold > 0.5:
        obstacle = "the overlap threshold adapts (eta is below 1)"
    elif criteria.overlap_threshold < 0:
        obstacle = "the overlap threshold is negative"
    else:
        if dtype == "float64":
            g.warn("overlaps are measured in float32")
        if not g.settings.pads_detections:  # the user has asked for the exact form
            g.warn("the target has no control flow, so inverted and sub-pixel boxes are treated as under --nms fixed")
        return True
    if g.settings.pads_detections:
        raise Refusal(f"--nms fixed is not possible, since {obstacle}, which takes a loop: use --nms exact or none")
    return False


def surviving_scores(g: RuleBuilder, boxes: Value, scores: Value, criteria: Criteria, is_sorted: bool) -> Value:
    """Take [groups, boxes, 4] and [groups, classes, boxes]; return the scores, with the suppressed ones absent."""
    groups, classes, count = sizes(scores)
    limit = NO_LIMIT - 1 if criteria.most_kept < 0 else criteria.most_kept
    room: Size = min(count, limit) if isinstance(count, int) or criteria.most_kept < 0 else limit
    # Positive ranks leave the engine no ties to break, and need no negative threshold, which some reject.
    ranks = g.Where(is_present(scores), like(g, count - iota(g, count), scores), ABSENT) if is_sorted else scores
    floor = 0.0 if is_sorted or criteria.score_threshold >= 0 else ABSENT / 2
    found = []
    for corners, own, threshold in _contests(g, g.cast(boxes, "float32"), g.cast(ranks, "float32"), criteria):
        # A box without area goes first and always stays, since some engines fail on an empty result.
        rows = g.NonMaxSuppression(
            g.Concat(full(g, [groups, 1, 4], 0, "float32"), corners, axis=1),
            g.Concat(full(g, [groups, classes, 1], -ABSENT, "float32"), own, axis=2),
            [(room if isinstance(room, int) else limit) + 1],
            [min(max(threshold, _ANY_OVERLAP), 1.0)],
            [floor],
        )
        found.append(with_length(g, rows, groups * classes * (room + 1), 0))
    kept = found[0] if len(found) == 1 else g.Concat(*found, axis=0)
    marks = g.ScatterND(
        full(g, [groups, classes, count + 1], 0, "float32"), kept, full(g, [size(kept, 0)], 1, "float32")
    )
    return g.Where(narrow(marks, 2, 1) > 0, scores, ABSENT)


def _contests(g: RuleBuilder, boxes: Value, scores: Value, criteria: Criteria) -> list[tuple[Value, Value, float]]:
    """Split the work into calls that measure overlap as Paddle does: their boxes, scores and thresholds."""
    start, end, threshold = box_start(boxes), box_end(boxes), criteria.overlap_threshold
    if criteria.least_extent > 0 and not criteria.inclusive:
        return [(boxes, scores, threshold)]
    least = g.ReduceMin(box_extent(boxes, False), [2])

    def ending_at(corner: Value) -> Value:
        """A box that ends before it starts overlaps nothing, where NonMaxSuppression would turn it around."""
        return g.Concat(start, g.Where(least < 0, start, corner), axis=2)

    # Boxes that touch overlap once each has grown by the least step.
    grown = end + g.Max(g.Abs(end) * 2.0**-23, _LEAST_GROWTH)
    if criteria.inclusive:
        return [(ending_at(end + 1 if threshold > 0 else grown), scores, threshold)]
    # For Paddle, boxes without area overlap no others, but suppress each other as soon as they touch: 0 / 0.
    is_flat = swap_axes(g.Abs(least), 1, 2) <= 0
    return [
        (ending_at(end), g.Where(is_flat, ABSENT, scores), threshold),
        (g.Concat(start, grown, axis=2), g.Where(is_flat, scores, ABSENT), 0),
    ]
