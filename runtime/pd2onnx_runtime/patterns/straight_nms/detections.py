"""Each image's detections, by greedy or by matrix suppression."""

from __future__ import annotations

from collections.abc import Callable

from ...graph import Size, Value
from ...helpers.arithmetic import max
from ...helpers.boxes import box_images
from ...helpers.shapes import along, expand, narrow, reshape, size, sizes, swap_axes, unsqueeze
from ...helpers.values import iota
from ...paddle.rules.builder import RuleBuilder
from ..suppression import Criteria
from .greedy import surviving_scores
from .ranking import ABSENT, at_least_one, candidate_scores, highest, is_present, is_within, look_up, stable_order
from .rows import true_rows

Results = tuple[Value, Value, Value]
_LEAST_MATRIX_SIDE = 2048


def greedy_detections(
    g: RuleBuilder, bboxes: Value, scores: Value, rois_num: Value | None, criteria: Criteria, background: int
) -> Results:
    is_shared = scores.rank == 3
    if not is_shared:
        owners = box_images(g, bboxes, rois_num)
        assert rois_num is not None
        is_own = g.Equal(along(iota(g, size(rois_num, 0)), 0, 3), owners)
        scores = g.Where(is_own, swap_axes(scores, 0, 1), ABSENT)
    batch, classes, count = sizes(scores)
    listed = reshape(bboxes, [size(bboxes, 0) * size(bboxes, 1), 4])
    scores = candidate_scores(g, scores, criteria.score_threshold, background)

    def index_of(labels: Value, boxes: Value) -> Value:
        return boxes + along(iota(g, batch) * count, 0, boxes.rank) if is_shared else boxes * classes + labels

    places = None
    if not is_within(count, criteria.most_candidates):
        scores, places = highest(g, scores, criteria.most_candidates)
        corners = look_up(g, listed, index_of(along(iota(g, classes), 1, 3), places))
    else:
        corners = bboxes if is_shared else expand(swap_axes(bboxes, 0, 1), [batch, classes, count, 4])
    width = size(scores, 2)
    if corners.rank == 4:  # each class of each image is a group
        corners, scores = reshape(corners, [batch * classes, width, 4]), reshape(scores, [batch * classes, 1, width])
    kept = reshape(surviving_scores(g, corners, scores, criteria, places is not None), [batch, -1])
    values, labels, boxes = _best_of_all_classes(g, kept, width, places, criteria.most_kept)

    # Paddle lists them by label, and within one by score, or by box where each class has its own.
    is_valid = is_present(values)
    if not is_shared:
        order = stable_order(g, boxes, count, is_valid)
        values, labels, boxes = (g.GatherElements(column, order, axis=1) for column in (values, labels, boxes))
    order = stable_order(g, labels, classes, is_valid)
    values, labels, boxes = (g.GatherElements(column, order, axis=1) for column in (values, labels, boxes))
    index = index_of(labels, boxes)
    return _results(g, labels, values, look_up(g, listed, index), index)


def matrix_detections(
    g: RuleBuilder,
    bboxes: Value,
    scores: Value,
    decay: Callable[[Value, Value], Value],
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    post_threshold: float,
    background_label: int,
) -> Results:
    """All classes of an image share one matrix. `decay` takes boxes, and which of them lower which."""
    batch, classes, count = sizes(scores)
    scores, places = candidate_scores(g, scores, score_threshold, background_label), None
    if not is_within(count, nms_top_k):
        scores, places = highest(g, scores, nms_top_k)
    width = size(scores, 2)
    side = max(_LEAST_MATRIX_SIDE, 2 * keep_top_k)
    is_crowded = not is_within(classes * width, side)
    flat = reshape(scores, [batch, -1])
    values, labels, boxes = _best_of_all_classes(g, flat, width, places, side if g.settings.pads_detections else -1)
    if is_crowded and g.settings.pads_detections:
        g.warn(f"with --nms fixed, only each image's {side} highest scores are candidates")
    elif is_crowded:
        crowd = g.ReduceMax(g.ReduceSum(g.cast(is_present(values), "float32"), [1], keepdims=0), keepdims=0)
        end = g.cast(g.Max(crowd, 1), "int64")
        values, labels, boxes = (narrow(column, 1, 0, end) for column in (values, labels, boxes))
    index = boxes + along(iota(g, batch) * count, 0, 2)
    listed, ranks = reshape(bboxes, [batch * count, 4]), iota(g, size(values, 1))
    is_better = (ranks < unsqueeze(ranks, [1])) & g.Equal(unsqueeze(labels, [1]), unsqueeze(labels, [2]))
    lowered = values * decay(look_up(g, listed, index), is_better)
    values, order = highest(g, g.Where(is_present(values) & (lowered > post_threshold), lowered, ABSENT), keep_top_k)
    labels, index = (g.GatherElements(column, order, axis=1) for column in (labels, index))
    return _results(g, labels, values, look_up(g, listed, index), index)


def _best_of_all_classes(g: RuleBuilder, scores: Value, width: Size, places: Value | None, limit: int) -> Results:
    """Take [images, classes * width], and which box each one is if not all are there. Return scores, labels, boxes."""
    values, chosen = highest(g, scores, limit)
    labels = chosen / at_least_one(width)
    if places is None:
        return values, labels, chosen - labels * width
    return values, labels, g.GatherElements(reshape(places, sizes(scores)), chosen, axis=1)


def _results(g: RuleBuilder, labels: Value, values: Value, corners: Value, index: Value) -> Results:
    table = g.Concat(unsqueeze(g.cast(labels, corners.dtype), [2]), unsqueeze(values, [2]), corners, axis=2)
    (rows, indices), counts = true_rows(g, [table, unsqueeze(g.cast(index, "int32"), [2])], is_present(values))
    return rows, indices, counts
