"""Per-class non-maximum suppression over a batch."""

from __future__ import annotations

import math

from ..errors import Refusal
from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.arithmetic import min
from ..helpers.shapes import reshape, size, unsqueeze
from ..helpers.values import full, full_like, iota


def select(
    g: Builder,
    bboxes: Value,
    scores: Value,
    rois_num: Value | None,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float,
    normalized: bool,
    background_label: int,
) -> tuple[Value, Value, Value]:
    """Return rows of [label, score, x1, y1, x2, y2], each row's box index, and each image's row count."""
    if scores.rank != 3 or rois_num is not None:
        raise Refusal("scores must have shape [batch, classes, boxes]")
    batch, classes, count = (size(scores, axis) for axis in range(3))
    eligible = scores
    if background_label >= 0:
        eligible = g.Where(unsqueeze(g.Equal(iota(g, classes), background_label), [1]), -math.inf, scores)
    if nms_top_k >= 0:
        best, where = g.several("TopK", eligible, [min(count, nms_top_k)])
        eligible = g.ScatterElements(full_like(g, scores, -math.inf), where, best, axis=2)
    corners = bboxes if normalized else bboxes + [0.0, 0.0, 1.0, 1.0]
    kept = g.NonMaxSuppression(corners, eligible, [count], [nms_threshold], [score_threshold])

    def one_image(image: Value, rows: Value) -> Step:
        own = g.Compress(kept, g.Equal(g.Gather(kept, 0, axis=1), image), axis=0)
        if keep_top_k >= 0:
            _, order = g.several("TopK", g.GatherND(scores, own), [min(size(own, 0), keep_top_k)])
            own = g.Gather(own, g.several("TopK", order, g.Shape(order), largest=0)[0])
        return Step([g.Concat(rows, own, axis=0)], collected=[g.tensor(size(own, 0))])

    rows, counts = loop(g, one_image, [full(g, [0, 3], 0, "int64")], trips=batch)
    images, labels, boxes = (g.Gather(rows, [column], axis=1) for column in range(3))
    out = g.Concat(
        g.cast(labels, bboxes.dtype),
        unsqueeze(g.GatherND(scores, rows), [1]),
        g.GatherND(bboxes, g.Concat(images, boxes, axis=1)),
        axis=1,
    )
    return out, g.cast(images * count + boxes, "int32"), g.cast(reshape(counts, [batch]), "int32")
