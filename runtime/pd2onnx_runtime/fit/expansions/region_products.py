"""`RoiAlign` without a loop. A bin weighs rows and columns separately, so it is two matrix products."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...base.dims import static_shape
from ...graph import Value
from ...helpers.shapes import along, move_axis, swap_axes

# Adaptive samples lie over half a pixel apart, so these many cover all that are within one pixel of a place.
_NEARBY = 5


def align_by_products(
    x: Value, boxes: Value, batches: Value, bins: Sequence[int], ratio: int, is_shifted: bool
) -> Value:
    """The image's sizes must be fixed. A `ratio` of 0 takes about one sample for each pixel."""
    g, (images, channels, height, width) = x.builder, static_shape(x.shape) or ()
    rows, columns = (_weights(boxes, axis, bins[axis], (height, width)[axis], ratio, is_shifted) for axis in (0, 1))
    if images > 1:
        owners = g.cast(along(batches, 0, 3), x.dtype)
        rows = g.Concat(*(rows * g.cast(g.Equal(owners, image), x.dtype) for image in range(images)), axis=2)
    strips = rows @ g.Reshape(swap_axes(x, 1, 2), [images * height, channels * width])
    cells = g.Reshape(strips, [0, bins[0] * channels, width]) @ swap_axes(columns, 1, 2)
    return move_axis(g.Reshape(cells, [0, bins[0], channels, bins[1]]), 2, 1)


def _weights(boxes: Value, axis: int, bins: int, extent: int, ratio: int, is_shifted: bool) -> Value:
    """Give each pixel's share in each bin along one axis, as [regions, bins, pixels]."""
    g = boxes.builder
    start, end = (along(g.Gather(boxes, column - axis, axis=1), 0, 4) for column in (1, 3))
    step = (end - start if is_shifted else g.Max(end - start, 1)) / bins
    samples = g.tensor(ratio, boxes.dtype) if ratio > 0 else g.Ceil(step)
    count = g.Max(samples, 1)
    edges = start + step * g.constant(np.arange(bins).reshape(1, -1, 1, 1), boxes.dtype)
    pixels = g.constant(np.arange(extent).reshape(1, 1, -1, 1), boxes.dtype)
    numbers = g.constant(np.arange(ratio or _NEARBY).reshape(1, 1, 1, -1), boxes.dtype)
    if not ratio:
        first = g.Floor((pixels - 1 - edges) / g.Max(step / count, 0.5) - 0.5)
        numbers = numbers + g.Max(g.Min(first, count - 1), 0)
    places = edges + (numbers + 0.5) * step / count
    is_counted = (places >= -1) & (places <= extent) & (numbers < samples)
    shares = g.Relu(1 - g.Abs(g.Clip(places, 0, extent - 1) - pixels)) * g.cast(is_counted, boxes.dtype)
    return g.ReduceSum(shares / count, [3], keepdims=0)
