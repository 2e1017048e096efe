"""Normalizations, in the forms that engines fuse again."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...graph import Value
from ...graph.sizes import reshape_to, size_of, sizes_of
from ...helpers.shapes import along
from ...helpers.values import full
from ..fitter import Site


def layer_norm(
    site: Site, x: Value, scale: Value, bias: Value | None = None, *, axis: int, epsilon: float, **_: Any
) -> list[Value]:
    normal, mean, deviation = _standardize(x, _trailing_axes(x, axis), epsilon)
    result = normal * scale if bias is None else normal * scale + bias
    return [result, mean, site.g.Reciprocal(deviation)] if len(site.node.outputs) > 1 else [result]


def rms_norm(site: Site, x: Value, scale: Value, *, axis: int, epsilon: float, **_: Any) -> Value:
    g = site.g
    return g.cast(x / g.Sqrt(g.ReduceMean(x**2, _trailing_axes(x, axis)) + epsilon), scale.dtype) * scale


def instance_norm(site: Site, x: Value, scale: Value, bias: Value, *, epsilon: float) -> Value:
    return _per_channel(_standardize(x, range(2, x.rank), epsilon)[0], scale, bias)


def group_norm(site: Site, x: Value, scale: Value, bias: Value, *, epsilon: float, num_groups: int, **_: Any) -> Value:
    g, length = site.g, size_of(x, 1) // num_groups
    for size in sizes_of(x)[2:]:
        length = length * size
    groups = reshape_to(x, [size_of(x, 0), num_groups, length])
    ones, zeros = full(g, [num_groups], 1, x.dtype), full(g, [num_groups], 0, x.dtype)
    return _per_channel(
        reshape_to(g.InstanceNormalization(groups, ones, zeros, epsilon=epsilon), sizes_of(x)), scale, bias
    )


def _trailing_axes(x: Value, axis: int) -> list[int]:
    return list(range(axis % x.rank - x.rank, 0))


def _standardize(x: Value, axes: Iterable[int], epsilon: float) -> tuple[Value, Value, Value]:
    g, axes = x.builder, list(axes)
    mean = g.ReduceMean(x, axes)
    centered = x - mean
    deviation = g.Sqrt(g.ReduceMean(centered**2, axes) + epsilon)
    return centered / deviation, mean, deviation


def _per_channel(x: Value, scale: Value, bias: Value) -> Value:
    return x * along(scale, 1, x.rank) + along(bias, 1, x.rank)
