"""Resize a channels-first tensor.

`Resize` serves wherever it is sure to agree with Paddle. Elsewhere the cells are picked and weighed one by one.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Builder, Size, Value
from ..helpers.arithmetic import max, min
from ..helpers.shapes import sizes, squeeze, unsqueeze
from ..helpers.values import iota, is_float, like
from ..helpers.windows import Taps, blend_spatial, take_spatial
from .resize_geometry import Axis, steps

# The slope of Paddle's cubic filters at distance 1.
_SLOPE = -0.75
_ANTIALIASED_SLOPE = -0.5


def nearest(g: Builder, x: Value, axes: Sequence[Axis], align_corners: bool) -> Value:
    """Copy the nearest cell."""
    factors = _factors(axes)
    if is_float(x) and not align_corners and _picks_as_resize(axes, factors):
        return _resize(g, x, axes, factors, "nearest", "asymmetric")
    positions = [_cells(g, axis.new) * step for axis, step in zip(axes, steps(g, axes, align_corners), strict=True)]
    indices = [g.cast(position + 0.5 if align_corners else position, "int64") for position in positions]
    return take_spatial(x, [min(chosen, axis.old - 1) for chosen, axis in zip(indices, axes, strict=True)])


def smooth(
    g: Builder,
    x: Value,
    axes: Sequence[Axis],
    is_cubic: bool,
    align_corners: bool,
    align_mode: int,
    shrinks_to_first: bool,
) -> Value:
    """Blend the two nearest cells of each axis, or the four nearest."""
    is_centered = not align_corners and (is_cubic or align_mode == 0)
    factors = None if align_corners else _factors(axes)
    has_same_steps = align_corners or factors is not None or all(axis.is_sized for axis in axes)
    is_growing = all(axis.is_growing for axis in axes)
    # Only an axis of one cell tells the two kinds of centering apart.
    is_first = shrinks_to_first and (
        x.rank == 4 or any(not isinstance(axis.new, int) or axis.new == 1 for axis in axes)
    )
    # A cubic Resize that shrinks misplaces that one cell, and an engine may reject it next to a transpose.
    if has_same_steps and (is_growing or not is_cubic):
        centered = "pytorch_half_pixel" if is_first and not is_growing else "half_pixel"
        coordinates = "align_corners" if align_corners else centered if is_centered else "asymmetric"
        return _resize(g, x, axes, factors, "cubic" if is_cubic else "linear", coordinates)
    taps = []
    for axis, step in zip(axes, steps(g, axes, align_corners), strict=True):
        stride = step * like(g, min(axis.new - 1, 1), step) if is_first else step
        taps.append(_taps(g, axis, stride, is_cubic, is_centered))
    return blend_spatial(x, taps)


def antialiased(g: Builder, x: Value, axes: Sequence[Axis], is_cubic: bool, align_corners: bool) -> Value:
    """Blend with a filter that widens with the step when shrinking."""
    pairs = zip(axes, steps(g, axes, align_corners), strict=True)
    return blend_spatial(x, [_antialiased_taps(g, axis, step, is_cubic) for axis, step in pairs])


def _factors(axes: Sequence[Axis]) -> list[float] | None:
    factors = [factor for axis in axes if (factor := axis.factor) is not None]
    return factors if len(factors) == len(axes) else None


def _picks_as_resize(axes: Sequence[Axis], factors: Sequence[float] | None) -> bool:
    if factors is None:
        return all(axis.scale is None and axis.is_nearest_exact(None) for axis in axes)
    return all(axis.is_nearest_exact(factor) for axis, factor in zip(axes, factors, strict=True))


def _resize(
    g: Builder, x: Value, axes: Sequence[Axis], factors: list[float] | None, mode: str, coordinates: str
) -> Value:
    """Emit `Resize` with the factors or, if there are none, with the sizes."""
    if x.rank == 3:  # engines expect an image
        image, image_axes = unsqueeze(x, [2]), [Axis(1, 1, None), *axes]
        return squeeze(_resize(g, image, image_axes, factors and [1.0, *factors], mode, coordinates), [2])
    return g.Resize(
        x,
        None,
        [1.0, 1.0, *factors] if factors else None,
        None if factors else sizes(x)[:2] + [axis.new for axis in axes],
        mode=mode,
        coordinate_transformation_mode=coordinates,
        nearest_mode="floor" if mode == "nearest" else None,
    )


def _cells(g: Builder, count: Size) -> Value:
    return g.cast(iota(g, count), "float32")


def _taps(g: Builder, axis: Axis, step: Value, is_cubic: bool, is_centered: bool) -> Taps:
    """A cell outside the image counts as the one at its edge."""
    cells = _cells(g, axis.new)
    raw = (cells + 0.5) * step - 0.5 if is_centered else cells * step
    positions = unsqueeze(raw if is_cubic else max(raw, 0), [1])
    neighbors = g.Floor(positions) + ([-1, 0, 1, 2] if is_cubic else [0, 1])
    indices = min(max(g.cast(neighbors, "int64"), 0), axis.old - 1)
    return indices, _weight(g, g.Abs(neighbors - positions), _SLOPE if is_cubic else None)


def _antialiased_taps(g: Builder, axis: Axis, step: Value, is_cubic: bool) -> Taps:
    """A cell outside the image does not count."""
    stretch = max(step, 1)
    reach = stretch * (2 if is_cubic else 1)
    centers = unsqueeze((_cells(g, axis.new) + 0.5) * step, [1])
    neighbors = max(g.Floor(centers - reach + 0.5), 0) + _cells(g, g.cast(g.Ceil(reach), "int64") * 2 + 1)
    indices = g.cast(neighbors, "int64")
    is_inside = indices < axis.old
    distances = g.Abs(neighbors - centers + 0.5) / stretch
    weights = g.Where(is_inside, _weight(g, distances, _ANTIALIASED_SLOPE if is_cubic else None), 0)
    return min(indices, axis.old - 1), weights / g.ReduceSum(weights, [1])


def _weight(g: Builder, distance: Value, slope: float | None) -> Value:
    """The weight of a cell at some distance: on a cubic, or without a slope on a straight line."""
    if slope is None:
        return g.Max(1 - distance, 0)
    near = ((slope + 2) * distance - (slope + 3)) * distance * distance + 1
    far = (((distance - 5) * distance + 8) * distance - 4) * slope
    return g.Where(distance < 1, near, g.Where(distance < 2, far, 0))
