"""Detection ops of Paddle 1, which give each image's number of rows as a LoD."""

from __future__ import annotations

import math
from typing import Any

from ..graph import Builder, Value
from ..helpers.boxes import box_end, box_extent, box_images, box_start
from ..helpers.lengths import with_lengths
from ..helpers.shapes import along, narrow, reshape, size, sizes, unsqueeze
from ..helpers.values import iota
from ..paddle.rules.builder import RuleBuilder
from .multiclass_nms import best_per_image
from .proposals import generate
from .suppression import limited


def proposals(
    g: RuleBuilder, scores: Value, bbox_deltas: Value, im_info: Value, anchors: Value, variances: Value, **attrs: Any
) -> tuple[Value, Value, Value, Value]:
    """Return the proposals, their scores, each image's count, and the running totals of those."""
    scales = unsqueeze(narrow(im_info, 1, 2, 3), [1])
    rois, best, counts = generate(
        g, scores, bbox_deltas, im_info, anchors, variances, **attrs, pixel_offset=True, image_scales=scales
    )
    lengths = g.cast(counts, "int64")
    return with_lengths(g, rois, lengths), with_lengths(g, best, lengths), counts, g.CumSum(lengths, 0)


def unfilled_proposals(
    g: RuleBuilder, scores: Value, bbox_deltas: Value, im_info: Value, anchors: Value, variances: Value, **attrs: Any
) -> tuple[Value, Value, Value, Value]:
    return proposals(g, scores, bbox_deltas, im_info, anchors, variances, **attrs, fills_bare_images=False)


def retinanet_detections(
    g: RuleBuilder,
    bboxes: list[Value],
    scores: list[Value],
    anchors: list[Value],
    im_info: Value,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float,
    nms_eta: float,
) -> Value:
    """Return rows of [label + 1, score, x1, y1, x2, y2], by image and falling score."""
    thresholds = [*[score_threshold] * (len(scores) - 1), 0.0]  # the last level has none
    levels = [_candidates(g, *level, nms_top_k) for level in zip(bboxes, scores, anchors, thresholds, strict=True)]
    boxes, values, labels = (g.Concat(*parts, axis=1) for parts in zip(*levels, strict=True))
    scales = unsqueeze(narrow(im_info, 1, 2, 3), [1])
    edges = g.Floor(unsqueeze(g.Gather(im_info, [1, 0, 1, 0], axis=1), [1]) / scales + 0.5) - 1
    is_own = g.Equal(along(iota(g, size(scores[0], 2)), 1, 3), unsqueeze(labels, [1]))
    rows, _, counts = g.paddle(
        "multiclass_nms3",
        g.Max(g.Min(boxes / scales, edges), 0),
        g.Where(is_own, unsqueeze(values, [1]), -math.inf),
        None,
        score_threshold=min(thresholds),
        nms_top_k=-1,
        keep_top_k=keep_top_k,
        nms_threshold=nms_threshold,
        normalized=False,
        nms_eta=nms_eta,
        background_label=-1,
        outputs=3,
    )
    order = best_per_image(g, g.Gather(rows, 1, axis=1), box_images(g, rows, counts), size(im_info, 0), keep_top_k)
    if im_info.shape[0] != 1:
        g.warn("the rows of all images follow one another, without the LoD that tells them apart")
    return with_lengths(g, g.Gather(rows, order) + [1, 0, 0, 0, 0, 0], g.cast(counts, "int64"))


def _candidates(
    g: Builder, deltas: Value, scores: Value, anchors: Value, threshold: float, limit: int
) -> tuple[Value, Value, Value]:
    """The boxes, scores and labels of one level's best pairs of an anchor and a class."""
    batch, count, classes = sizes(scores)
    values, places = g.several("TopK", reshape(scores, [batch, count * classes]), [limited(count * classes, limit)])
    priors = g.Gather(anchors, places / classes)
    shifts = g.GatherND(deltas, unsqueeze(places / classes, [2]), batch_dims=1)
    extent = box_extent(priors, True)
    center = box_start(shifts) * extent + box_start(priors) + extent / 2
    half = g.Exp(box_end(shifts)) * extent / 2
    boxes = g.Concat(center - half, center + half - 1, axis=2)
    return boxes, g.Where(values > threshold, values, -math.inf), places % classes
