"""Pooling regions of interest, one region at a time where the engine has loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ...base.errors import Refusal
from ...graph import Builder, Size, Value
from ...graph.control import Step, loop
from ...graph.sizes import reshape_to, size_of
from ...helpers.shapes import along, move_axis, unsqueeze
from ...helpers.values import cast, iota, lowest
from ..site import FitSite
from ..widening import HALVES
from .region_products import align_by_products
from .sampling import Image


def roi_align(site: FitSite, x: Value, rois: Value, batches: Value, **attrs: Any) -> Value | None:
    """Shifting the boxes would not do for `half_pixel`: the older op also widens each box to a whole pixel."""
    g, is_shifted = site.g, attrs["coordinate_transformation_mode"] == "half_pixel"
    if site.has_kernel and (site.opset >= 16 or not is_shifted):
        return None
    if attrs["mode"] != "avg":
        raise Refusal("RoiAlign cannot be spelled out in max mode")
    dtype = "float32" if x.dtype in HALVES else x.dtype
    bins = [attrs["output_height"], attrs["output_width"]]
    boxes = g.cast(rois, dtype) * attrs["spatial_scale"] - 0.5 * is_shifted
    if "Loop" not in site.planner.target.engine.settings.control_flow and x.count is not None:
        return align_by_products(g.cast(x, dtype), boxes, batches, bins, attrs["sampling_ratio"], is_shifted)
    image = Image(g.cast(x, dtype))

    def pool(index: Value) -> Value:
        box, coordinates, weights = g.Gather(boxes, index), [], []
        for axis, size in enumerate(image.sizes):
            start, extent = g.Gather(box, 1 - axis), cast(g, size, dtype)
            length = g.Gather(box, 3 - axis) - start
            step = (length if is_shifted else g.Max(length, 1)) / bins[axis]
            samples = g.tensor(attrs["sampling_ratio"], dtype) if attrs["sampling_ratio"] > 0 else g.Ceil(step)
            count = g.Max(samples, 1)
            within = (g.cast(iota(g, g.cast(count, "int64")), dtype) + 0.5) * step / count
            position = along(start + g.cast(iota(g, bins[axis]), dtype) * step, 0, 2) + within
            position = unsqueeze(position, [2, 3]) if axis == 0 else position
            is_counted = ~((position < -1) | (position > extent)) & (samples > 0)
            coordinates.append(g.Clip(position, 0, extent - 1))
            weights.append(g.cast(is_counted, dtype) / count)
        values = image.linear(g.Gather(batches, index), coordinates) * unsqueeze(weights[0] * weights[1], [-1])
        return move_axis(g.ReduceSum(values, [1, 3], keepdims=0), -1, 0)

    return _for_each_region(g, rois, pool, [size_of(x, 1), *bins])


def max_roi_pool(site: FitSite, x: Value, rois: Value, *, pooled_shape: Sequence[int], spatial_scale: float) -> Value:
    g = site.g
    scaled = rois * spatial_scale
    boxes = g.Sign(scaled) * g.Floor(g.Abs(scaled) + 0.5)  # halves round away from zero

    def pool(index: Value) -> Value:
        box = g.Gather(boxes, index)
        values = g.Gather(x, g.cast(g.Gather(g.Gather(rois, index), 0), "int64"))
        is_filled = g.tensor(True)
        for axis, bins in enumerate(pooled_shape):
            start = g.Gather(box, 2 - axis)
            step = g.Max(g.Gather(box, 4 - axis) - start + 1, 1) / bins
            edges = along(g.cast(iota(g, bins), x.dtype), 0, 2)
            positions = g.cast(iota(g, size_of(x, 2 + axis)), x.dtype) - start
            is_inside = (positions >= g.Floor(edges * step)) & (positions < g.Ceil((edges + 1) * step))
            # The reduced axis leaves the front, and its bins join at the back.
            spread = g.Where(is_inside, unsqueeze(move_axis(values, 1, -1), [2]), lowest(x))
            values = g.ReduceMax(spread, [3], keepdims=0)
            is_filled = unsqueeze(is_filled, [-1]) & g.ReduceMax(is_inside, [1], keepdims=0)
        return g.Where(is_filled, values, 0)

    return _for_each_region(g, rois, pool, [size_of(x, 1), *pooled_shape])


def _for_each_region(g: Builder, rois: Value, pool: Callable[[Value], Value], shape: Sequence[Size]) -> Value:
    count = size_of(rois, 0)

    def body(index: Value, unused: Value) -> Step:
        return Step([unused], collected=[pool(index)])

    # Opsets below 11 want a carried value. Without an iteration, the collected result has no sizes of its own.
    pooled = loop(g, body, [g.tensor(0)], trips=count)[1]
    return reshape_to(pooled, [count, *shape])
