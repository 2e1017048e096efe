"""Regions of interest: pooling them by position, and dealing them to the levels of a pyramid."""

from __future__ import annotations

from itertools import pairwise

from ..graph import Builder, Value
from ..helpers.boxes import box_area, box_counts, box_end, box_images, box_start
from ..helpers.shapes import reshape, size, swap_axes, transpose, unsqueeze
from ..helpers.values import iota, like


def position_sensitive_mean(
    g: Builder,
    x: Value,
    boxes: Value,
    boxes_num: Value | None,
    *,
    pooled_height: int,
    pooled_width: int,
    output_channels: int,
    spatial_scale: float,
) -> Value:
    """Average each bin of each region over the channels that belong to that bin."""
    batch, height, width, count = size(x, 0), size(x, 2), size(x, 3), size(boxes, 0)
    start = _rounded(g, box_start(boxes)) * spatial_scale
    extent = g.Max((_rounded(g, box_end(boxes)) + 1) * spatial_scale - start, 0.1)
    rows = _coverage(g, x, 2, start, extent, pooled_height)
    columns = swap_axes(_coverage(g, x, 3, start, extent, pooled_width), 0, 1)

    # One product sums over the rows of each region's own image, without a copy of the map per region.
    is_own = g.Equal(unsqueeze(box_images(g, boxes, boxes_num, batch), [1, 2]), unsqueeze(iota(g, batch), [1]))
    own_rows = reshape(unsqueeze(rows, [2]) * like(g, is_own, x), [pooled_height, count, batch * height])
    by_bin = reshape(x, [batch, output_channels, pooled_height, pooled_width, height, width])
    maps = transpose(by_bin, [2, 0, 4, 1, 3, 5])
    strips = own_rows @ reshape(maps, [pooled_height, batch * height, output_channels * pooled_width * width])

    binned = reshape(strips, [pooled_height, count, output_channels, pooled_width, width]) * unsqueeze(columns, [1])
    area = unsqueeze(g.ReduceSum(rows, [2]) * g.ReduceSum(columns, [2], keepdims=0), [2])
    return transpose(g.ReduceSum(binned, [4], keepdims=0) / g.Max(area, 1), [1, 2, 0, 3])


def by_level(
    g: Builder,
    boxes: Value,
    counts: Value,
    *,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    pixel_offset: bool,
) -> tuple[list[Value], list[Value], Value]:
    """Give each level's boxes, its number of them in each image, and the indices that restore their order."""
    batch = size(counts, 0)
    images = box_images(g, boxes, counts)
    ratio = g.Sqrt(box_area(g, boxes, pixel_offset)) / refer_scale + 1e-6
    reaches = [ratio >= 2.0 ** (level - refer_level) for level in range(min_level + 1, max_level + 1)]
    is_counted = images < batch  # boxes beyond the counts belong to no image and to no level
    at_least = [is_counted, *(mask & is_counted for mask in reaches)]
    masks = [*(own & ~higher for own, higher in pairwise(at_least)), at_least[-1]]

    members = [g.Compress(iota(g, size(boxes, 0)), mask, axis=0) for mask in masks]
    order = g.Concat(*members, axis=0)
    restore = g.ScatterElements(order, order, iota(g, size(order, 0)))
    return (
        [g.Gather(boxes, own) for own in members],
        [box_counts(g, g.Gather(images, own), batch) for own in members],
        unsqueeze(g.cast(restore, "int32"), [1]),
    )


def _rounded(g: Builder, x: Value) -> Value:
    """Round halves away from zero."""
    return g.Sign(x) * g.Floor(g.Abs(x) + 0.5)


def _coverage(g: Builder, x: Value, axis: int, start: Value, extent: Value, bins: int) -> Value:
    """For each region and bin, 1 at the positions of one axis of x that the bin covers: [bins, regions, positions]."""
    step = g.Gather(extent, [3 - axis], axis=1) / bins
    first = g.Gather(start, [3 - axis], axis=1)
    index = unsqueeze(like(g, iota(g, bins), x), [1, 2])
    position = like(g, iota(g, size(x, axis)), x)
    return like(g, (position >= g.Floor(index * step + first)) & (position < g.Ceil((index + 1) * step + first)), x)
