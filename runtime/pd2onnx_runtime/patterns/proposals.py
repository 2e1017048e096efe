"""A region proposal network's boxes: decoded, clipped, filtered and suppressed."""

from __future__ import annotations

import math

from ..base.errors import Refusal
from ..graph import Builder, Value
from ..helpers.boxes import box_counts, box_end, box_extent, box_start
from ..helpers.shapes import reshape, sizes, transpose, unsqueeze
from ..helpers.values import full, iota
from ..paddle.rules.builder import RuleBuilder
from .straight_nms.greedy import goes_straight, surviving_scores
from .straight_nms.ranking import ABSENT, highest, is_present
from .straight_nms.rows import true_rows
from .suppression import Criteria, limited, survivors

_LARGEST_LOG_GROWTH = math.log(1000 / 16)


def generate(
    g: RuleBuilder,
    scores: Value,
    bbox_deltas: Value,
    im_shape: Value,
    anchors: Value,
    variances: Value,
    *,
    pre_nms_top_n: int,
    post_nms_top_n: int,
    nms_thresh: float,
    min_size: float,
    eta: float,
    pixel_offset: bool,
    image_scales: Value | None = None,
    fills_bare_images: bool = True,
) -> tuple[Value, Value, Value]:
    """Return the proposals of all images, their scores, and each image's count.

    With `image_scales`, `min_size` counts in the pixels of the images before they were resized.
    """
    batch, kinds, height, width = sizes(scores)
    count = height * width * kinds
    if isinstance(count, int) and any(
        table.count is not None and table.count < 4 * count for table in (anchors, variances)
    ):
        raise Refusal("there are fewer anchors or variances than scores, so Paddle reads beyond them")
    listed = reshape(transpose(scores, [0, 2, 3, 1]), [batch, count])
    least = max(min_size, 1.0)
    criteria = Criteria(
        -math.inf,
        max(nms_thresh, 0),
        eta,
        pixel_offset,
        -1,
        post_nms_top_n or -1,
        least if image_scales is None else 1.0,
    )
    is_straight = goes_straight(g, 4, scores.dtype, criteria)
    if is_straight:
        best, places = highest(g, listed, pre_nms_top_n or -1)
    else:
        best, places = g.several("TopK", listed, [limited(count, pre_nms_top_n or -1)])
    all_deltas = reshape(transpose(bbox_deltas, [0, 2, 3, 1]), [batch * count, 4])
    deltas = g.Gather(all_deltas, places + unsqueeze(iota(g, batch) * count, [1]))
    priors, weights = (g.Gather(reshape(table, [-1, 4]), places) for table in (anchors, variances))
    image = unsqueeze(g.Gather(im_shape, [1, 0], axis=1), [1])
    boxes = _decoded(g, priors, deltas * weights, image, pixel_offset)

    extent = box_extent(boxes, pixel_offset)
    fits = (extent if image_scales is None else (extent - 1) / image_scales + 1) >= least
    if pixel_offset:
        fits &= box_start(boxes) + extent / 2 <= image
    is_valid = g.Gather(fits, 0, axis=2) & g.Gather(fits, 1, axis=2)
    if is_straight:
        is_valid &= is_present(best)
    # An image that has no valid box gets one of zeros.
    is_bare = g.Equal(g.ReduceSum(g.cast(is_valid, "int32"), [1]), 0 if fills_bare_images else -1)
    is_valid = g.Concat(is_valid, is_bare, axis=1)
    boxes = g.Concat(boxes, full(g, [batch, 1, 4], 0, boxes.dtype), axis=1)
    best = g.Concat(best, full(g, [batch, 1], 0, best.dtype), axis=1)

    if is_straight:
        return _straight(g, boxes, g.Where(is_valid, best, ABSENT), criteria)
    if nms_thresh > 0:
        rows = survivors(g, boxes, unsqueeze(g.Where(is_valid, best, -math.inf), [1]), criteria)
        kept = g.Gather(rows, [0, 2], axis=1)
    else:
        kept = transpose(g.NonZero(is_valid), [1, 0])
    counts = box_counts(g, g.Gather(kept, 0, axis=1), batch)
    return g.GatherND(boxes, kept), unsqueeze(g.GatherND(best, kept), [1]), counts


def _straight(g: RuleBuilder, boxes: Value, scores: Value, criteria: Criteria) -> tuple[Value, Value, Value]:
    """Without a threshold Paddle suppresses nothing, and sets no limit either."""
    batch, count = sizes(scores)
    limit = criteria.most_kept if criteria.overlap_threshold > 0 else -1
    if criteria.overlap_threshold > 0:
        scores = reshape(surviving_scores(g, boxes, unsqueeze(scores, [1]), criteria, is_sorted=True), [batch, count])
    best, places = highest(g, scores, limit)
    chosen = g.Gather(reshape(boxes, [batch * count, 4]), places + unsqueeze(iota(g, batch) * count, [1]))
    (rois, probabilities), counts = true_rows(g, [chosen, unsqueeze(best, [2])], is_present(best))
    return rois, probabilities, counts


def _decoded(g: Builder, priors: Value, deltas: Value, image: Value, inclusive: bool) -> Value:
    extent = box_extent(priors, inclusive)
    center = box_start(deltas) * extent + (box_start(priors) + extent * 0.5)
    half = g.Exp(g.Min(box_end(deltas), _LARGEST_LOG_GROWTH)) * extent / 2
    end, edge = (center + half - 1, image - 1) if inclusive else (center + half, image)
    return g.Concat(*(g.Max(g.Min(corner, edge), 0) for corner in (center - half, end)), axis=2)
