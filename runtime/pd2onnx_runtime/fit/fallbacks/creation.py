"""Tensors made from sizes and numbers."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...base.dtypes import FLOATS
from ...graph import Value
from ...graph.control import Step, loop
from ...graph.sizes import as_scalar, size_of
from ...helpers.shapes import along, unsqueeze
from ...helpers.values import full, iota
from ...onnx_ops.info import TensorInfo
from ..fitter import Site


def constant_of_shape(site: Site, shape: Value, *, value: TensorInfo) -> Value:
    return site.g.Expand(site.g.constant(np.reshape(value.data, ()), value.dtype), shape)  # type: ignore[arg-type]


def eye_like(site: Site, x: Value, *, k: int, **_: Any) -> Value | None:
    g = site.g
    if site.has_kernel and "float16" not in (x.dtype, site.node.outputs[0].dtype):
        return None
    return g.Equal(along(iota(g, size_of(x, 0)), 0, 2) + k, iota(g, size_of(x, 1)))


def one_hot(site: Site, indices: Value, depth: Value, values: Value, *, axis: int) -> Value | None:
    g = site.g
    is_ordinary = indices.dtype == depth.dtype == "int64" and values.dtype in ("float32", "int64")
    if is_ordinary and indices.rank and site.opset >= 11:
        return None
    indices, count = g.cast(indices, "int64"), as_scalar(g.cast(depth, "int64"))
    indices = unsqueeze(g.Where(indices < 0, indices + count, indices), [axis])
    return g.Gather(values, g.cast(g.Equal(indices, along(iota(g, count), axis, indices.rank)), "int64"))


def arange(site: Site, start: Value, limit: Value, delta: Value) -> Value:
    g, length = site.g, site.node.outputs[0].shape[0]
    steps = g.Ceil((g.cast(limit, "float64") - g.cast(start, "float64")) / g.cast(delta, "float64"))
    count = length if isinstance(length, int) else g.cast(g.Relu(steps), "int64")
    if start.dtype in FLOATS:  # `Range` adds step by step, and so its rounding errors add up
        return g.Reshape(loop(g, lambda _, x: Step([x + delta], collected=[x]), [start], trips=count)[1], [-1])
    positions = g.Squeeze(g.NonZero(full(g, [count], True, "bool")), [0])
    return positions * g.cast(delta, "int64") + g.cast(start, "int64")


def shape(site: Site, x: Value, *, start: int, end: int | None) -> Value | None:
    if not site.node.attrs:
        return None
    return site.g.Slice(site.g.Shape(x), [start], [x.rank if end is None else end])
