"""Decode the feature map of a YOLO head."""

from __future__ import annotations

from typing import Any

from ..graph import Builder, Value
from ..helpers.boxes import box_end, box_start
from ..helpers.shapes import narrow, reshape, size, swap_axes, unsqueeze
from ..helpers.values import like
from .anchors import cell_grid, width_and_height

# The fields of one anchor at one cell: x, y, width, height, objectness, and a score for each class.
_OBJECTNESS = 4
_CLASSES = 5


def boxes_and_scores(
    g: Builder,
    x: Value,
    img_size: Value,
    *,
    anchors: list[int],
    class_num: int,
    conf_thresh: float,
    downsample_ratio: int,
    clip_bbox: bool,
    scale_x_y: float,
    iou_aware: bool,
    iou_aware_factor: float,
    is_square: bool = False,
) -> tuple[Value, Value]:
    """Give a box in pixels and its scores for each anchor and cell. Both are 0 where the confidence is too low."""
    kinds, batch, area = len(anchors) // 2, size(x, 0), size(x, 2) * size(x, 3)
    channels = narrow(x, 1, kinds) if iou_aware else x  # each anchor's predicted overlap comes first
    fields = swap_axes(reshape(channels, [batch, kinds, _CLASSES + class_num, area]), 2, 3)

    confidence = g.Sigmoid(narrow(fields, 3, _OBJECTNESS, _CLASSES))
    if iou_aware:
        confidence **= 1 - iou_aware_factor
        confidence *= g.Sigmoid(reshape(narrow(x, 1, 0, kinds), [batch, kinds, area, 1])) ** iou_aware_factor

    image = unsqueeze(like(g, g.Gather(img_size, [1, 0], axis=1), x), [1, 2])
    is_skewed = is_square and x.shape[2] != x.shape[3]
    grid = like(g, size(x, 2), x) if is_skewed else width_and_height(g, x, x)
    shift = _shift_in_cell(g, fields, scale_x_y)
    center = (reshape(cell_grid(g, x), [area, 2]) + shift) * image / grid
    extent = g.Exp(box_end(fields)) * reshape(like(g, anchors, x), [kinds, 1, 2])
    half = extent * image / (grid * (2 * downsample_ratio))
    start = g.Max(center - half, 0) if clip_bbox else center - half
    end = g.Min(center + half, image - 1) if clip_bbox else center + half

    is_faint = confidence < conf_thresh
    boxes = g.Where(is_faint, 0, g.Concat(start, end, axis=3))
    scores = g.Where(is_faint, 0, confidence) * g.Sigmoid(narrow(fields, 3, _CLASSES))
    return reshape(boxes, [batch, kinds * area, 4]), reshape(scores, [batch, kinds * area, class_num])


def on_square_grid(g: Builder, x: Value, img_size: Value, **attrs: Any) -> tuple[Value, Value]:
    """Paddle 1 divides by the map's height along both axes."""
    return boxes_and_scores(g, x, img_size, **attrs, is_square=True)


def _shift_in_cell(g: Builder, fields: Value, scale: float) -> Value:
    """Where a box's centre lies in its cell. A scale above 1 lets it reach the edges."""
    within = g.Sigmoid(box_start(fields))
    return within if scale == 1 else within * scale - (scale - 1) / 2
