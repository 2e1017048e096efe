"""The boxes that a detector lays around each cell of a feature map. Pairs are [x, y], or [width, height]."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..base import checked
from ..graph import Builder, Value
from ..helpers.shapes import expand, narrow, reshape, size, sizes, unsqueeze
from ..helpers.values import iota, like

_Extent = tuple[float, float]

_SAME_RATIO = 1e-6


def prior_boxes(
    g: Builder,
    features: Value,
    image: Value,
    *,
    min_sizes: list[float],
    max_sizes: list[float],
    aspect_ratios: list[float],
    variances: list[float],
    flip: bool,
    clip: bool,
    step_w: float,
    step_h: float,
    offset: float,
    min_max_aspect_ratios_order: bool,
) -> tuple[Value, Value]:
    """SSD's boxes, as fractions of the image: for each least size, one of each ratio and a larger square."""
    ratios = _distinct_ratios(aspect_ratios, flip)
    extents: list[_Extent] = []
    for index, least in enumerate(min_sizes):
        shaped = [(least * math.sqrt(ratio), least / math.sqrt(ratio)) for ratio in ratios]
        if index < len(max_sizes):
            side = math.sqrt(least * max_sizes[index])
            shaped.insert(1 if min_max_aspect_ratios_order else len(shaped), (side, side))
        extents += shaped
    whole = width_and_height(g, image, features)
    steps = [step_w, step_h] if step_w and step_h else whole / width_and_height(g, features, features)
    boxes = _boxes_around(g, (cell_grid(g, features) + offset) * steps, extents) / _twice(g, whole)
    return g.Clip(boxes, 0, 1) if clip else boxes, _repeated_for(g, boxes, variances)


def anchors(
    g: Builder,
    features: Value,
    *,
    anchor_sizes: list[float],
    aspect_ratios: list[float],
    variances: list[float],
    stride: list[float],
    offset: float,
) -> tuple[Value, Value]:
    """Faster R-CNN's boxes, in pixels: one of each ratio and size."""
    centers = cell_grid(g, features) * stride + [offset * (step - 1) for step in stride]
    extents = []
    for ratio in aspect_ratios:
        width = int(math.sqrt(stride[0] * stride[1] / ratio) + 0.5)
        height = int(width * ratio + 0.5)
        extents += [(side / stride[0] * width - 1, side / stride[1] * height - 1) for side in anchor_sizes]
    boxes = _boxes_around(g, centers, extents)
    return boxes, _repeated_for(g, boxes, variances)


def dense_prior_boxes(
    g: Builder,
    features: Value,
    image: Value,
    *,
    fixed_sizes: list[float],
    fixed_ratios: list[float],
    densities: list[int],
    variances: list[float],
    step_w: float,
    step_h: float,
    offset: float,
    clip: bool,
    flatten_to_2d: bool,
) -> tuple[Value, Value]:
    """Boxes as fractions of the image: for each size and ratio, a square of them that fills the cell."""
    height, width = checked.exactly(2, sizes(features)[2:])
    whole = width_and_height(g, image, features)
    steps = like(g, [step_w, step_h], features) if step_w and step_h else whole / like(g, [width, height], features)
    mean_step = g.Floor(g.ReduceSum(steps) / 2)
    table = like(g, _dense_layout(fixed_sizes, fixed_ratios, densities), features)
    shifts = g.Floor(mean_step / narrow(table, 1, 0, 1)) * (narrow(table, 1, 1, 3) + 0.5) - mean_step / 2
    columns = expand(reshape(iota(g, width), [1, width, 1, 1]), [height, width, 1, 1])
    rows = expand(reshape(iota(g, height), [height, 1, 1, 1]), [height, width, 1, 1])
    centers = (like(g, g.Concat(columns, rows, axis=3), features) + offset) * steps + shifts
    halves = narrow(table, 1, 3) / 2
    boxes = g.Concat(g.Max((centers - halves) / whole, 0), g.Min((centers + halves) / whole, 1), axis=3)
    if clip:
        boxes = g.Clip(boxes, 0.0, 1.0)
    if flatten_to_2d:
        boxes = reshape(boxes, [-1, 4])
    return boxes, expand(like(g, variances, features), sizes(boxes))


def cell_grid(g: Builder, features: Value) -> Value:
    """The [x, y] of each cell, with shape [height, width, 2]."""
    height, width = size(features, 2), size(features, 3)
    columns = expand(unsqueeze(like(g, iota(g, width), features), [1]), [height, width, 1])
    rows = expand(unsqueeze(like(g, iota(g, height), features), [1, 2]), [height, width, 1])
    return g.Concat(columns, rows, axis=2)


def width_and_height(g: Builder, image: Value, model: Value) -> Value:
    """The two sizes of an image or a map, in the dtype of `model`."""
    return like(g, [size(image, 3), size(image, 2)], model)


def _distinct_ratios(ratios: Sequence[float], flip: bool) -> list[float]:
    """1 comes first. A ratio that is there already, also as an earlier one's inverse, is dropped."""
    kept, seen = [1.0], [1.0]
    for ratio in ratios:
        forms = [ratio, 1 / ratio] if flip else [ratio]
        if all(abs(ratio - other) >= _SAME_RATIO for other in seen):
            kept += forms
        seen += forms
    return kept


def _dense_layout(sides: Sequence[float], ratios: Sequence[float], densities: Sequence[int]) -> list[list[float]]:
    """For each box of a cell: how many stand in a row, its column and row, its width and height."""
    return [
        [count, column, row, side * ratio**0.5, side / ratio**0.5]
        for side, count in checked.zip(sides, densities)
        for ratio in ratios
        for row in checked.range(count)
        for column in checked.range(count)
    ]


def _boxes_around(g: Builder, centers: Value, extents: Sequence[_Extent]) -> Value:
    corners = [[-width / 2, -height / 2, width / 2, height / 2] for width, height in extents]
    return _twice(g, unsqueeze(centers, [2])) + like(g, corners, centers)


def _twice(g: Builder, pair: Value) -> Value:
    return g.Concat(pair, pair, axis=-1)


def _repeated_for(g: Builder, boxes: Value, variances: Sequence[float]) -> Value:
    return expand(like(g, variances, boxes), [*sizes(boxes)[:3], len(variances)])
