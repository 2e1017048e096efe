"""Weights as int8 levels, with a step for each output channel."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Value
from ..onnx_ops.info import TensorInfo
from ..passes.lazy_weights import load, rescale, rows_of
from ..passes.quantized_layers import LEAST_STEP
from .layers import Layer
from .plan import Span

TOP = 127


class _Levels(NamedTuple):
    """Computed when the file is written, in bounded pieces."""

    in_steps: TensorInfo
    rounding: Callable[[Array], Array]

    @property
    def length(self) -> int:
        return self.in_steps.count or 0

    def chunks(self) -> Iterator[bytes]:
        return (self.rounding(rows).clip(-TOP, TOP).astype(np.int8).tobytes() for rows in rows_of(self.in_steps))


def magnitudes(weight: Value, axis: int) -> Array:
    """The largest at each position along an axis, in the weight's rank."""
    others = tuple(other for other in range(weight.rank) if other != axis)
    parts = [np.abs(rows).max(others, keepdims=True) for rows in rows_of(weight)]
    return np.concatenate(parts) if axis == 0 else np.asarray(np.max(parts, axis=0))


def steps_of(weight: Value, axis: int) -> Array:
    return np.maximum(magnitudes(weight, axis) / TOP, np.float32(LEAST_STEP))


def levels_of(g: Builder, weight: Value, steps: Array, rounding: Callable[[Array], Array] = np.rint) -> Value:
    levels = _Levels(rescale(weight, 1 / steps), rounding)
    return Value(g, TensorInfo("int8", weight.shape, blob=levels), name=weight.name)


def _keeping_sums(filters: Array) -> Array:
    """Round a few elements the far way, so that each kernel's sum stays: neighbouring inputs are much alike."""
    kernel = math.prod(filters.shape[2:])
    exact = filters.reshape(-1, kernel if kernel > 1 else filters.shape[1])
    levels = np.rint(exact)
    excess = np.rint((levels - exact).sum(1, keepdims=True))
    overshoot = (levels - exact) * np.sign(excess)
    ranks = np.abs(excess).astype(np.intp).clip(max=exact.shape[1] - 1)
    levels -= np.sign(excess) * (overshoot > -np.take_along_axis(np.sort(-overshoot, 1), ranks, 1))
    return np.asarray(levels.reshape(filters.shape))


def drift(layer: Layer, weight: Value, steps: Array, means: Array) -> Array:
    """How far rounding the weight moves the mean of each output channel, given that of each input channel."""
    errors = np.concatenate([np.rint(rows) - rows for rows in rows_of(rescale(weight, 1 / steps))])
    others = tuple(axis for axis in range(weight.rank) if axis != layer.axis)
    return np.asarray((errors * layer.over_weight(means).astype(np.float32)).sum(others) * steps.reshape(-1))


def store_in_int8(g: Builder, layer: Layer, span: Span | None) -> Value:
    """For a layer that computes in float. Engines fold this form as they load, which DequantizeLinear forbids."""
    node, weight, is_grouped = layer.node, layer.weight, layer.node.attrs.get("group", 1) > 1
    if span is None:
        columns = _column_factors(weight, layer.axis)
    else:
        columns = None if span.factors is None or is_grouped else layer.over_weight(1 / span.factors)
    even = weight if columns is None else rescale(weight, 1 / columns)
    steps = steps_of(even, layer.axis)
    if span is not None and node.op != "MatMul":
        moved = drift(layer, even, steps, span.mean if columns is None else span.mean * columns.reshape(-1))
        node.inputs[2:] = [g.constant((0 if node.input(2) is None else load(node.given(2))) - moved, "float32")]
    rounding = _keeping_sums if span is None and node.op == "Conv" else np.rint
    restored = g.cast(levels_of(g, even, steps, rounding), "float32") * g.constant(steps, "float32")
    return restored if columns is None else restored * g.constant(columns, "float32")


def _column_factors(weight: Value, axis: int) -> Array | None:
    """A second scale, for each input channel, where some would otherwise get few levels."""
    if axis > 1 or (axis == 1 and weight.rank > 2):
        return None
    reach = magnitudes(rescale(weight, 1 / steps_of(weight, axis)), 1 - axis) / TOP
    is_even = np.median(reach) > 0.7 and reach.min() > 0.25
    return None if is_even or 16 * reach.size > (weight.count or 0) else np.maximum(reach, np.float32(1e-4))
