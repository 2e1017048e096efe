"""Matrix non-maximum suppression, which lowers the scores of overlapping boxes instead of dropping them."""

from __future__ import annotations

from ..base.errors import Refusal
from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.boxes import box_overlap
from ..helpers.shapes import reshape, size, sizes, unsqueeze
from ..helpers.values import full, iota
from ..paddle.rules.builder import RuleBuilder
from .multiclass_nms import best_per_image, detections, highest_places
from .straight_nms.detections import matrix_detections
from .straight_nms.ranking import is_within


def select(
    g: RuleBuilder,
    bboxes: Value,
    scores: Value,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    post_threshold: float,
    use_gaussian: bool,
    gaussian_sigma: float,
    background_label: int,
    normalized: bool,
) -> tuple[Value, Value, Value]:
    """Return rows of [label, score, x1, y1, x2, y2], each row's box index, and each image's row count."""
    if isinstance(bboxes.shape[-1], int) and bboxes.shape[-1] != 4:
        raise Refusal("a box must have four coordinates")
    sigma = gaussian_sigma if use_gaussian else None
    if g.settings.avoids_control_flow:
        return matrix_detections(
            g,
            bboxes,
            scores,
            lambda boxes, is_better: _decay(g, boxes, is_better, not normalized, sigma),
            score_threshold=score_threshold,
            nms_top_k=nms_top_k,
            keep_top_k=keep_top_k,
            post_threshold=post_threshold,
            background_label=background_label,
        )
    batch, classes, count = sizes(scores)
    listed, grouped = reshape(bboxes, [batch * count, 4]), reshape(scores, [batch * classes, count])

    # One class of one image at a time, since the matrix is quadratic in the number of candidates.
    def one_class(group: Value, groups: Value, index: Value, values: Value) -> Step:
        own = g.Gather(grouped, group)
        is_candidate = own > score_threshold
        if background_label >= 0:
            is_candidate &= ~g.Equal(group % classes, background_label)
        best, places = _ranked(g, own, is_candidate, nms_top_k)
        places += group / classes * count
        boxes = g.Gather(listed, places)
        ranks = iota(g, size(boxes, 0))
        lowered = best * _decay(g, boxes, ranks < unsqueeze(ranks, [1]), not normalized, sigma)
        places, lowered = (g.Compress(column, lowered > post_threshold, axis=0) for column in (places, lowered))
        pairs = (groups, g.Expand(group, g.Shape(places))), (index, places), (values, lowered)
        return Step([g.Concat(*pair, axis=0) for pair in pairs])

    nothing = [full(g, [0], 0, dtype) for dtype in ("int64", "int64", scores.dtype)]
    found = loop(g, one_class, nothing, trips=batch * classes)
    kept = best_per_image(g, found[2], found[0] / classes, batch, keep_top_k)
    groups, index, values = (g.Gather(column, kept) for column in found)
    return detections(g, bboxes, groups % classes, values, index, groups / classes, batch)


def _ranked(g: Builder, scores: Value, is_candidate: Value, limit: int) -> tuple[Value, Value]:
    """Return the highest candidates and their places, with no `TopK` whose K is computed: some engines reject it."""
    candidates = g.Compress(iota(g, size(scores, 0)), is_candidate, axis=0)
    own = g.Gather(scores, candidates)
    if is_within(size(scores, 0), limit):  # counting who is ahead costs less than the matrix of overlaps that follows
        places = iota(g, size(own, 0))
        column = unsqueeze(own, [1])
        is_ahead = (own > column) | (g.Equal(own, column) & (places < unsqueeze(places, [1])))
        ranks = g.ReduceSum(g.cast(is_ahead, "int32"), [1], keepdims=0)
        order = g.ScatterElements(places, ranks, places)
    else:
        order = highest_places(g, own, limit)
    return g.Gather(own, order), g.Gather(candidates, order)


def _decay(g: Builder, boxes: Value, is_better: Value, inclusive: bool, sigma: float | None) -> Value:
    """Return the factor of each box's score, for one list of boxes or a batch of lists. NaNs count for nothing."""
    last, across = boxes.rank - 1, range(1, boxes.rank - 1)
    overlap = box_overlap(g, unsqueeze(boxes, [last]), unsqueeze(boxes, across), inclusive)
    worst = unsqueeze(g.ReduceMax(g.Where(is_better & (overlap > 0), overlap, 0), [last], keepdims=0), across)
    factors = (1 - overlap) / (1 - worst) if sigma is None else g.Exp((worst * worst - overlap * overlap) * sigma)
    return g.ReduceMin(g.Where(is_better & (factors < 1), factors, 1), [last], keepdims=0)
