"""Pooling with `ceil_mode` and dilations, and over whole images."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graph import Value
from ...graph.sizes import reshape_to, size_of, sizes_of
from ...helpers.values import full, lowest
from ..site import FitSite
from . import Results


def max_pool(site: FitSite, x: Value, **attrs: Any) -> Results:
    if not _must_floor(site, x, attrs, since=10):
        return None
    pads, kernel = _floor_pads(attrs), attrs["kernel_shape"]
    if all(amount < size for amount, size in zip(pads, kernel * 2, strict=True)):
        return site.settled(x, pads=pads, ceil_mode=0)
    if len(site.node.outputs) > 1:
        return None
    return site.settled(_pad(x, pads, lowest(x)), pads=None, ceil_mode=0)


def average_pool(site: FitSite, x: Value, **attrs: Any) -> Results:
    is_dilated = _is_dilated(attrs)
    is_lacking = site.plan is None or (is_dilated and (site.opset < 19 or not site.has_kernel))
    if not _must_floor(site, x, attrs, since=10) and not is_lacking:
        return site.settled(x, dilations=None) if attrs["dilations"] and not is_dilated else None
    pads, own = _floor_pads(attrs), _own_pads(attrs)
    if not is_dilated and not (attrs["count_include_pad"] and any(own)) and attrs["ceil_mode"]:
        return site.again(x, pads=pads, ceil_mode=0, count_include_pad=0, dilations=None)
    ones = full(site.g, [1, 1, *sizes_of(x)[2:]], 1, x.dtype)
    if attrs["count_include_pad"]:
        counts = _window_sums(_pad(ones, own, 1), [a - b for a, b in zip(pads, own, strict=True)], attrs)
    else:
        counts = _window_sums(ones, pads, attrs)
    return _window_sums(x, pads, attrs) / counts


def lp_pool(site: FitSite, x: Value, *, p: int, **attrs: Any) -> Results:
    if _must_floor(site, x, attrs, since=18) or (site.opset < 18 and attrs["dilations"]) or not site.has_kernel:
        return _window_sums(site.g.Abs(x) ** p, _floor_pads(attrs), attrs) ** (1 / p)
    return None


def _must_floor(site: FitSite, x: Value, attrs: dict[str, Any], since: int) -> bool:
    """Until opset 22, ONNX's shape inference counts a last window that starts in the padding. Engines drop it."""
    if not attrs["ceil_mode"] or attrs["auto_pad"] != "NOTSET":
        return False
    rank, pads = len(attrs["kernel_shape"]), _own_pads(attrs)
    can_drop = (pads[rank + axis] + stride > reach for axis, (reach, stride) in enumerate(_steps(attrs)))
    return site.opset < since or any(can_drop)


def _floor_pads(attrs: dict[str, Any]) -> list[int]:
    """Give the pads with which rounding down finds the same windows."""
    rank, pads = len(attrs["kernel_shape"]), _own_pads(attrs)
    if attrs["ceil_mode"]:
        for axis, (reach, stride) in enumerate(_steps(attrs), rank):
            pads[axis] = min(pads[axis] + stride, reach) - 1
    return pads


def _own_pads(attrs: dict[str, Any]) -> list[int]:
    return list(attrs["pads"] or [0] * 2 * len(attrs["kernel_shape"]))


def _steps(attrs: dict[str, Any]) -> list[tuple[int, int]]:
    """Give each axis' dilated window and stride."""
    ones = [1] * len(attrs["kernel_shape"])
    columns = zip(attrs["kernel_shape"], attrs["dilations"] or ones, attrs["strides"] or ones, strict=True)
    return [((size - 1) * dilation + 1, stride) for size, dilation, stride in columns]


def _is_dilated(attrs: dict[str, Any]) -> bool:
    return math.prod(attrs["dilations"] or ()) > 1


def _pad(x: Value, pads: Sequence[int], fill: float) -> Value:
    return x.builder.Pad(x, [0, 0, *pads[: x.rank - 2], 0, 0, *pads[x.rank - 2 :]], fill)


def _window_sums(x: Value, pads: Sequence[int], attrs: dict[str, Any]) -> Value:
    g, (batch, channels, *image) = x.builder, sizes_of(x)
    placement = {"pads": pads} if attrs["auto_pad"] == "NOTSET" else {"auto_pad": attrs["auto_pad"]}
    planes, ones = reshape_to(x, [batch * channels, 1, *image]), np.ones((1, 1, *attrs["kernel_shape"]))
    sums = g.Conv(planes, ones, strides=attrs["strides"], dilations=attrs["dilations"], **placement)
    return reshape_to(sums, [batch, channels, *(size_of(sums, axis) for axis in range(2, x.rank))])
