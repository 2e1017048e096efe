"""Boxes, as [x1, y1, x2, y2] along the last axis, and batches of them that are laid end to end."""

from __future__ import annotations

from ..base.errors import Refusal
from ..graph import Emitter, Size, Value
from .shapes import narrow, size, unsqueeze
from .values import full, iota


def box_start(boxes: Value) -> Value:
    """The [x1, y1] of each box."""
    return narrow(boxes, -1, 0, 2)


def box_end(boxes: Value) -> Value:
    """The [x2, y2] of each box."""
    return narrow(boxes, -1, 2, 4)


def box_extent(boxes: Value, inclusive: bool) -> Value:
    """The [width, height] of each box. An inclusive box covers the pixel at its end too."""
    extent = box_end(boxes) - box_start(boxes)
    return extent + 1 if inclusive else extent


def box_area(g: Emitter, boxes: Value, inclusive: bool) -> Value:
    """The area of each box, and 0 for one that ends before it starts."""
    width, height = (g.Gather(box_extent(boxes, False), axis, axis=-1) for axis in (0, 1))
    return g.Where((width < 0) | (height < 0), 0, (width + 1) * (height + 1) if inclusive else width * height)


def box_overlap(g: Emitter, a: Value, b: Value, inclusive: bool) -> Value:
    """Paddle's intersection over union of boxes that broadcast. It is NaN for two boxes without area that touch."""
    spans, gaps = [], []
    for axis in (0, 1):
        a_start, a_end, b_start, b_end = (g.Gather(box, axis + end, axis=-1) for box in (a, b) for end in (0, 2))
        span = g.Min(a_end, b_end) - g.Max(a_start, b_start)
        spans.append(span + 1 if inclusive else span)
        gaps.append((b_start > a_end) | (b_end < a_start))
    shared = spans[0] * spans[1]
    return g.Where(gaps[0] | gaps[1], 0, shared / (box_area(g, a, inclusive) + box_area(g, b, inclusive) - shared))


def box_images(g: Emitter, boxes: Value, counts: Value | None, batch: Size | None = None) -> Value:
    """The image of each box, from each image's number of boxes. A batch of one needs no counts."""
    if isinstance(batch, int) and batch == 1:
        return full(g, [size(boxes, 0)], 0, "int64")
    if counts is None:
        raise Refusal("without the number of boxes per image it reads their LoD, which ONNX tensors do not carry")
    is_past = unsqueeze(iota(g, size(boxes, 0)), [1]) >= g.CumSum(g.cast(counts, "int64"), 0)
    return g.cast(g.ReduceSum(g.cast(is_past, "int32"), [1], keepdims=0), "int64")


def box_counts(g: Emitter, images: Value, batch: Size) -> Value:
    """Undo `box_images`: each image's number of boxes, as int32."""
    return g.ReduceSum(g.cast(g.Equal(unsqueeze(iota(g, batch), [1]), images), "int32"), [1], keepdims=0)
