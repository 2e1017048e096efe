"""`Resize` in its older signatures, and axis by axis where those cannot do it."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...base.dims import exact_quotient
from ...base.dtypes import FLOATS
from ...base.errors import Refusal
from ...graph import Operand, Size, Value
from ...graph.sizes import as_sizes, size_of, sizes_of
from ...helpers.shapes import along, move_axis
from ...helpers.values import cast, iota
from ...onnx_ops.axes import check_axes, vector
from ..errors import Unfit
from ..site import FitSite
from ..widening import HALVES
from . import Results

_NOTHING = np.zeros(0, np.float32)


def resize(
    site: FitSite,
    x: Value,
    roi: Value | None = None,
    scales: Value | None = None,
    sizes: Value | None = None,
    **attrs: Any,
) -> Results:
    g, opset, transform = site.g, site.opset, attrs["coordinate_transformation_mode"]
    if opset < 18 and attrs["keep_aspect_ratio_policy"] != "stretch":
        raise Unfit("below opset 18, Resize cannot keep the aspect ratio")
    if transform == "tf_crop_and_resize":
        if opset < 11 or (opset < 18 and attrs["axes"]):
            raise Refusal("Resize cannot crop in this way")
    elif opset < 18 and attrs["axes"]:
        axes = check_axes(attrs["axes"], x.rank)
        if sizes is not None:
            given = dict(zip(axes, as_sizes(sizes), strict=True))
            sizes = g.tensor([given[axis] if axis in given else size_of(x, axis) for axis in range(x.rank)])
        elif scales is not None:
            places = [axes.index(axis) if axis in axes else len(axes) for axis in range(x.rank)]
            scales = g.Gather(g.Concat(scales, [1], axis=0), places)
        return g.Resize(x, None, scales, sizes, **{**attrs, "axes": None})
    elif opset < 11 and (factors := _whole_factors(site, x, scales, sizes, attrs)):
        return site.settled(x, None, factors)
    elif opset < _since(attrs) or (not site.has_kernel and attrs["keep_aspect_ratio_policy"] == "stretch"):
        return _by_axis(x, scales, sizes, attrs)
    if opset < 13 and (roi is None or scales is None):
        return site.settled(x, _NOTHING if roi is None else roi, _NOTHING if scales is None else scales, sizes)
    return None


def _since(attrs: dict[str, Any]) -> int:
    return 19 if attrs["coordinate_transformation_mode"] == "half_pixel_symmetric" else 18 if attrs["antialias"] else 11


def _whole_factors(
    site: FitSite, x: Value, scales: Value | None, sizes: Value | None, attrs: dict[str, Any]
) -> list[float] | None:
    """Find the scales of a plain upsampling, on which all readings of the oldest versions agree."""
    kind = (attrs["mode"], attrs["coordinate_transformation_mode"], attrs["nearest_mode"])
    if kind != ("nearest", "asymmetric", "floor") or not site.has_kernel:
        return None
    if sizes is not None:
        factors: list[Any] = [exact_quotient(a, b) for a, b in zip(vector(sizes, "the sizes"), x.shape, strict=True)]
    else:
        known = None if scales is None else scales.constant()
        factors = [None] if known is None else known.tolist()
    return factors if all(isinstance(f, int | float) and f >= 1 and f == int(f) for f in factors) else None


def _by_axis(x: Value, scales: Value | None, sizes: Value | None, attrs: dict[str, Any]) -> Value:
    g, axes = x.builder, check_axes(attrs["axes"] or range(x.rank), x.rank)
    if attrs["mode"] != "nearest" and (x.dtype in HALVES or x.dtype not in FLOATS):
        x = g.cast(x, "float32" if x.dtype in HALVES else "float64")
    dtype = "float64" if x.dtype == "float64" and attrs["mode"] != "nearest" else "float32"
    for index, (axis, old) in enumerate(zip(axes, [sizes_of(x)[axis] for axis in axes], strict=True)):
        if sizes is not None:
            new: Size = as_sizes(sizes)[index]
            if vector(sizes, "the sizes")[index] == x.shape[axis]:
                continue
            scale = cast(g, new, dtype) / cast(g, old, dtype)
        else:
            assert scales is not None
            scale = g.Gather(scales, index)
            if scale.constant() == 1:
                continue
            new = g.cast(cast(g, old, "float32") * scale, "int64")
        scale = g.cast(scale, dtype)
        source = _source(new, cast(g, old, dtype), scale, attrs["coordinate_transformation_mode"])
        x = _interpolate(x, axis, source, scale, attrs)
    return x


def _source(count: Size, old: Value, scale: Value, transform: str) -> Value:
    """Locate each new element on the old axis."""
    g = old.builder
    target, new = g.cast(iota(g, count), old.dtype), cast(g, count, old.dtype)
    if transform == "asymmetric":
        return target / scale
    if transform == "align_corners":
        return target * (old - 1) / g.Max(new - 1, 1)
    centered = (target + 0.5) / scale - 0.5
    if transform == "half_pixel_symmetric":
        return centered + (old - new / scale) * 0.5
    return g.Where(new > 1, centered, 0) if transform == "pytorch_half_pixel" else centered


def _interpolate(x: Value, axis: int, source: Value, scale: Value, attrs: dict[str, Any]) -> Value:
    g, last = x.builder, cast(x.builder, size_of(x, axis) - 1, source.dtype)

    def read(position: Value) -> Value:
        return g.Gather(x, g.cast(g.Clip(position, 0, last), "int64"), axis=axis)

    if attrs["mode"] == "nearest":
        rounding = attrs["nearest_mode"]
        shift: Operand = {"round_prefer_floor": -0.5, "round_prefer_ceil": 0.5}.get(rounding, 0)
        return read(g.emit("Ceil" if rounding in ("ceil", "round_prefer_floor") else "Floor", source + shift))
    if attrs["antialias"]:
        distances = along(g.cast(iota(g, size_of(x, axis)), source.dtype), 0, 2) - source
        weights = _filter(distances * g.Min(scale, 1), attrs)
        return move_axis(move_axis(x, axis, -1) @ (weights / g.ReduceSum(weights, [0])), -1, axis)
    taps = [g.Floor(source) + step for step in ((0, 1) if attrs["mode"] == "linear" else (-1, 0, 1, 2))]
    shares = [_filter(tap - source, attrs) for tap in taps]
    if attrs["exclude_outside"]:
        shares = [g.Where((tap < 0) | (tap > last), 0, share) for tap, share in zip(taps, shares, strict=True)]
        shares = [share / g.Sum(*shares) for share in shares]
    return g.Sum(*(read(tap) * along(share, axis, x.rank) for tap, share in zip(taps, shares, strict=True)))


def _filter(distance: Value, attrs: dict[str, Any]) -> Value:
    g, a = distance.builder, attrs["cubic_coeff_a"]
    d = g.Abs(distance)
    if attrs["mode"] == "linear":
        return g.Relu(1 - d)
    far = g.Where(d < 2, (((d - 5) * d + 8) * d - 4) * a, 0)
    return g.Where(d < 1, (d * (a + 2) - (a + 3)) * d * d + 1, far)
