"""Ops that make a tensor from sizes or numbers."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..base.dims import Dim, Shape, ceil_divide, derived, fresh_size, maximum, product
from ..base.dtypes import Array, DType
from ..base.errors import InvalidNode
from .axes import check_axis, check_rank, same_shape, size_vector
from .info import TensorInfo
from .kernel import Kernel, dtype_from_code


def _fill_shape(shape: TensorInfo, *, value: TensorInfo | None) -> Shape:
    if value is not None and value.count != 1:
        raise InvalidNode(f"'value' must hold exactly one element, not {value.count}")
    check_rank(shape, 1, 1)
    return size_vector(shape, "the shape")


def _fill(shape: Array, *, value: TensorInfo | None) -> Array:
    element = None if value is None else value.constant()
    return np.full(shape.tolist(), np.float32(0) if element is None else element.reshape(()))


def _range_shape(start: TensorInfo, limit: TensorInfo, delta: TensorInfo) -> Shape:
    for bound in (start, limit, delta):
        check_rank(bound, 0, 0)
    first, last, step = start.constant(), limit.constant(), delta.constant()
    if step is not None and step == 0:
        raise InvalidNode("the step is zero")
    if first is not None and last is not None and step is not None:
        return (_range_length(first, last, step),)
    starts, limits = start.integers(), limit.integers()
    if starts is None or limits is None or step is None:
        return (fresh_size(),)
    span = limits[0] - starts[0] if step > 0 else starts[0] - limits[0]
    return (ceil_divide(maximum(span, 0), abs(int(step))),)


def _range_length(start: Array, limit: Array, delta: Array) -> int:
    if start.dtype.kind != "f":
        return len(range(int(start), int(limit), int(delta)))
    steps = (float(limit) - float(start)) / float(delta)
    if not math.isfinite(steps):
        raise InvalidNode("a bound is not finite")
    return max(0, math.ceil(steps))


def _range(start: Array, limit: Array, delta: Array) -> Any:
    """Add the step again and again, as ONNX's definition and Paddle do: in floats, that is not a multiplication."""
    terms = np.full(_range_length(start, limit, delta), delta)
    terms[:1] = start
    return np.cumsum(terms, dtype=terms.dtype)


def _sizes(x: TensorInfo, *, start: int, end: int | None) -> Shape:
    return x.shape[start:end]


def _one_hot_shape(indices: TensorInfo, depth: TensorInfo, values: TensorInfo, *, axis: int) -> Shape:
    axis = check_axis(axis, indices.rank + 1)
    known, entries = depth.constant(), depth.integers()
    size: Dim = int(known.item()) if known is not None else derived("depth", *entries) if entries else fresh_size()
    return (*indices.shape[:axis], size, *indices.shape[axis:])


def _dtype_or_input(x: TensorInfo, *, dtype: int | None, **_: Any) -> DType:
    return x.dtype if dtype is None else dtype_from_code(dtype)


def _named_dtype(*_: Any, dtype: int, **__: Any) -> DType:
    return dtype_from_code(dtype)


RANDOM_OPS = frozenset(
    ("Bernoulli", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike")
)

KERNELS = [
    Kernel("ConstantOfShape", _fill_shape, _fill, lambda shape, *, value: "float32" if value is None else value.dtype),
    Kernel("Range", _range_shape, _range),
    Kernel(
        "Shape",
        lambda x, **bounds: (len(_sizes(x, **bounds)),),
        lambda x, *, start, end: np.array(x.shape[start:end], np.int64),
        track=_sizes,
    ),
    Kernel("Size", lambda x: (), lambda x: x.size, track=lambda x: [product(x.shape)]),
    Kernel("OneHot", _one_hot_shape),
    Kernel("EyeLike", same_shape, lambda x, *, k, **_: np.eye(x.shape[0], x.shape[1], k), _dtype_or_input),
    Kernel("Multinomial", lambda x, *, sample_size, **_: (x.shape[0], sample_size), dtype=_named_dtype),
    *(Kernel(op, lambda *, shape, **_: tuple(shape), dtype=_named_dtype) for op in ("RandomNormal", "RandomUniform")),
    *(Kernel(op, same_shape, dtype=_dtype_or_input) for op in ("Bernoulli", "RandomNormalLike", "RandomUniformLike")),
]
