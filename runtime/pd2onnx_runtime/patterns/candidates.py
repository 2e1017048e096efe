"""What an NMS op reads, laid out as `NonMaxSuppression` takes it: boxes [N, M, 4] and scores [N, C, M]."""

from __future__ import annotations

from ..base.errors import Refusal
from ..graph import Builder, Value
from ..helpers.boxes import box_images
from ..helpers.shapes import along, at_rank, expand, reshape, size, sizes
from ..helpers.values import iota, like


def laid_out(g: Builder, boxes: Value, scores: Value | None, counts: Value | None) -> list[Value]:
    if boxes.rank == 2 and (scores is None or scores.rank == 1):
        if scores is None:  # the boxes' order is their rank
            count = size(boxes, 0)
            scores = like(g, count - iota(g, count), boxes) / like(g, count, boxes)
        return [at_rank(boxes, 3), at_rank(scores, 3)]
    if scores is None or boxes.rank != 3 or scores.rank not in (2, 3):
        raise Refusal("it is malformed: the ranks of its boxes and scores do not go together")
    if scores.rank == 3:
        return [boxes, scores]
    # Each class's own box of a region is a box that scores 0 in the other classes and images.
    owners = box_images(g, boxes, counts)
    assert counts is not None
    batch, (regions, classes) = size(counts, 0), sizes(scores)
    is_own_image = g.Equal(along(iota(g, batch), 0, 4), along(owners, 2, 4))
    is_own_class = g.Equal(along(iota(g, classes), 1, 4), iota(g, classes))
    spread = g.Where(is_own_image & is_own_class, scores, 0)
    listed = reshape(boxes, [1, regions * classes, 4])
    return [expand(listed, [batch, regions * classes, 4]), reshape(spread, [batch, classes, regions * classes])]
