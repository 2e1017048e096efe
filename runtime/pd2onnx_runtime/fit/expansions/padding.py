"""Padding, axis by axis through `Gather` where `Pad` cannot do it."""

from __future__ import annotations

import numpy as np

from ...graph import Size, Value
from ...graph.sizes import as_scalar, as_sizes, size_of, sizes_of
from ...helpers.values import full
from ...onnx_ops.axes import check_axes, known_vector
from ..site import FitSite
from . import Results


def pad(
    site: FitSite, x: Value, pads: Value, fill: Value | None = None, axes: Value | None = None, *, mode: str
) -> Results:
    g = site.g
    if not x.rank:
        return x
    is_native = site.has_kernel and (mode != "wrap" or site.opset >= 19) and _fits_attributes(site, x, pads, fill)
    if is_native and (axes is None or site.opset >= 18):
        return None
    padded = list(range(x.rank)) if axes is None else check_axes(known_vector(axes, "the axes"), x.rank)
    amounts = as_sizes(pads)
    before, after = (dict(zip(padded, side, strict=False)) for side in (amounts, amounts[len(padded) :]))
    if is_native:
        return g.Pad(x, [side.get(axis, 0) for side in (before, after) for axis in range(x.rank)], fill, mode=mode)
    for axis in padded:
        if before[axis] != 0 or after[axis] != 0:
            x = _pad_axis(x, axis, before[axis], after[axis], fill, mode)
    return x


def _fits_attributes(site: FitSite, x: Value, pads: Value, fill: Value | None) -> bool:
    """Below opset 11, the pads and a float32 value are attributes."""
    if site.opset >= 11:
        return True
    value = np.zeros(()) if fill is None else fill.constant()
    return pads.is_constant and value is not None and (x.dtype == "float32" or bool(value == np.float32(value)))


def _pad_axis(x: Value, axis: int, before: Size, after: Size, fill: Value | None, mode: str) -> Value:
    g, size = x.builder, size_of(x, axis)
    positions = g.Range(-before, size + after, 1)
    if mode == "constant":
        shape = [1 if other == axis else length for other, length in enumerate(sizes_of(x))]
        extended = g.Concat(x, full(g, shape, 0 if fill is None else as_scalar(fill), x.dtype), axis=axis)
        return g.Gather(extended, g.Where(positions < 0, size, g.Min(positions, size)), axis=axis)
    # Negative pads crop first, and what remains is repeated.
    first = g.Max(-before, 0)
    length = size + g.Min(after, 0) - first
    positions = positions - first
    if mode == "edge":
        positions = g.Clip(positions, 0, length - 1)
    elif mode == "wrap":
        positions = positions % g.Max(length, 1)
    else:
        positions = length - 1 - g.Abs(positions % g.Max(length * 2 - 2, 1) - (length - 1))
    return g.Gather(x, positions + first, axis=axis)
