"""Per-class non-maximum suppression over a batch."""

from __future__ import annotations

import math
from typing import Any

from ..graph import Builder, Size, Value
from ..helpers.arithmetic import choose, equal, max
from ..helpers.boxes import box_counts, box_images
from ..helpers.lengths import lengths_of, with_lengths
from ..helpers.shapes import expand, flatten, reshape, size, sizes, swap_axes, unsqueeze
from ..helpers.values import full, iota
from ..paddle.rules.builder import RuleBuilder
from .straight_nms.detections import greedy_detections
from .straight_nms.greedy import goes_straight
from .suppression import Criteria, coordinate_count, limited, survivors

_MOST_PADDING = 1 << 12  # that is spent on giving TopK a constant K, which some engines need
_LAST_KEY = 2**31 - 1


def select(
    g: RuleBuilder,
    bboxes: Value,
    scores: Value,
    rois_num: Value | None,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float,
    normalized: bool,
    nms_eta: float,
    background_label: int,
) -> tuple[Value, Value, Value]:
    """Return rows of [label, score, x1, y1, x2, y2, ...], each row's box index, and each image's row count."""
    criteria = Criteria(score_threshold, nms_threshold, nms_eta, not normalized, nms_top_k, keep_top_k)
    if goes_straight(g, coordinate_count(bboxes), bboxes.dtype, criteria):
        return greedy_detections(g, bboxes, scores, rois_num, criteria, background_label)
    classes = size(scores, 1)
    eligible = scores
    if background_label >= 0:
        is_background = unsqueeze(g.Equal(iota(g, classes), background_label), range(1, scores.rank - 1))
        eligible = g.Where(is_background, -math.inf, scores)
    if scores.rank == 3:
        batch = size(scores, 0)
        rows = survivors(g, bboxes, eligible, criteria)
        images, labels, boxes = (g.Gather(rows, column, axis=1) for column in range(3))
        index, values = images * size(scores, 2) + boxes, g.GatherND(scores, rows)
    else:
        owners = box_images(g, bboxes, rois_num)
        assert rois_num is not None
        batch = size(rois_num, 0)
        images, labels, boxes = _with_boxes_per_class(g, bboxes, eligible, owners, batch, criteria)
        index = boxes * classes + labels
        values = g.Gather(flatten(scores), index)
    if keep_top_k >= 0:
        kept = best_per_image(g, values, images, batch, keep_top_k)
        kept = _ascending(g, kept, batch * keep_top_k if isinstance(batch, int) else None)[0]
        images, labels, index, values = (g.Gather(column, kept) for column in (images, labels, index, values))
    return detections(g, bboxes, labels, values, index, images, batch)


def select_with_lengths(g: RuleBuilder, bboxes: Value, scores: Value, **attrs: Any) -> tuple[Value, Value]:
    """Return the rows and their box indices, with each image's count as their LoD."""
    given = lengths_of(g, bboxes) if scores.rank == 2 else None
    found, index, counts = g.paddle("multiclass_nms3", bboxes, scores, given, **attrs, outputs=3)
    lengths = g.cast(counts, "int64")
    return with_lengths(g, found, lengths), with_lengths(g, index, lengths)


def select_or_mark(g: RuleBuilder, bboxes: Value, scores: Value, **attrs: Any) -> Value:
    """Return the rows alone, or [[-1]] if there are none."""
    found, _ = select_with_lengths(g, bboxes, scores, **attrs)
    rows, columns = sizes(found)
    marked = g.Concat(found, full(g, [1, columns], -1, found.dtype), axis=0)
    result = g.Slice(marked, [0, 0], [max(rows, 1), choose(g, equal(g, rows, 0), 1, columns)])
    if found in g.padded_twins:
        g.padded_twins[result] = g.padded_twins[found]
    return with_lengths(g, result, lengths_of(g, found))


def best_per_image(g: Builder, values: Value, images: Value, batch: Size, limit: int) -> Value:
    """Return the places of each image's highest values, by image and falling value. Earlier ones win ties."""
    if values.count == 0 or limit == 0:
        return full(g, [0], 0, "int64")
    own = g.Where(g.Equal(unsqueeze(iota(g, batch), [1]), images), values, -math.inf)
    if isinstance(batch, int) and 0 < limit <= _MOST_PADDING:
        best, places = g.several("TopK", g.Concat(own, full(g, [batch, limit], -math.inf, own.dtype), axis=1), [limit])
    else:
        best, places = g.several("TopK", own, [limited(size(values, 0), limit)])
    return g.Compress(flatten(places), flatten(best > -math.inf), axis=0)


def highest_places(g: Builder, scores: Value, limit: int) -> Value:
    """Return the places of a vector's highest elements, up to a limit. Earlier ones win ties."""
    count = limited(size(scores, 0), limit)
    if isinstance(count, int) or not 0 < limit <= _MOST_PADDING:
        return g.several("TopK", scores, [count])[1]
    padded = g.Concat(scores, full(g, [limit], -math.inf, scores.dtype), axis=0)
    return g.Gather(g.several("TopK", padded, [limit])[1], iota(g, count))


def detections(
    g: Builder, bboxes: Value, labels: Value, values: Value, index: Value, images: Value, batch: Size
) -> tuple[Value, Value, Value]:
    """Lay out the three results. `index` counts through all boxes of the batch."""
    corners = g.Gather(reshape(bboxes, [-1, coordinate_count(bboxes)]), index)
    out = g.Concat(unsqueeze(g.cast(labels, bboxes.dtype), [1]), unsqueeze(values, [1]), corners, axis=1)
    return out, unsqueeze(g.cast(index, "int32"), [1]), box_counts(g, images, batch)


def _with_boxes_per_class(
    g: Builder, bboxes: Value, scores: Value, owners: Value, batch: Size, criteria: Criteria
) -> tuple[Value, Value, Value]:
    """Treat each class of each image as a group. The survivors are ordered by image, label and box."""
    count, classes = sizes(scores)
    is_own = g.Equal(unsqueeze(iota(g, batch), [1, 2]), owners)
    grouped = reshape(g.Where(is_own, swap_axes(scores, 0, 1), -math.inf), [batch * classes, 1, count])
    corners = reshape(expand(swap_axes(bboxes, 0, 1), [batch, classes, count, 4]), [batch * classes, count, 4])
    rows = survivors(g, corners, grouped, criteria)
    groups, boxes = g.Gather(rows, 0, axis=1), g.Gather(rows, 2, axis=1)
    return groups / classes, groups % classes, g.Gather(boxes, _ascending(g, groups * count + boxes)[1])


def _ascending(g: Builder, keys: Value, most: int | None = None) -> list[Value]:
    """Return the sorted keys and where they were. There are never more than `most`."""
    if keys.count == 0:
        return [keys, keys]
    if most is None or most > _MOST_PADDING:
        return g.several("TopK", keys, g.Shape(keys), largest=0)
    padded = g.Concat(keys, full(g, [most], _LAST_KEY, "int64"), axis=0)
    return [g.Gather(part, iota(g, size(keys, 0))) for part in g.several("TopK", padded, [most], largest=0)]
