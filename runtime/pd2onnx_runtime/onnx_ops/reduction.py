"""Ops that reduce, accumulate or select along axes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..base.dims import Dim, Shape, product
from ..base.dtypes import Array
from ..base.errors import InvalidNode
from .axes import check_axes, check_axis, known_vector, same_shape, vector, with_size
from .info import TensorInfo
from .kernel import Kernel


def _reduced(shape: Shape, axes: Sequence[int], keepdims: int) -> Shape:
    return tuple(1 if axis in axes else size for axis, size in enumerate(shape) if keepdims or axis not in axes)


def _reduce_shape(x: TensorInfo, axes: TensorInfo | None = None, *, keepdims: int, noop_with_empty_axes: int) -> Shape:
    chosen = [] if axes is None else check_axes(known_vector(axes, "the axes"), x.rank)
    return _reduced(x.shape, chosen if chosen or noop_with_empty_axes else range(x.rank), keepdims)


def _reducing(reduce: Callable[..., Any]) -> Callable[..., Any]:
    def compute(x: Array, axes: Array | None = None, *, keepdims: int, noop_with_empty_axes: int) -> Any:
        chosen = () if axes is None else tuple(axes.tolist())
        return reduce(x, axis=chosen if chosen or noop_with_empty_axes else None, keepdims=bool(keepdims))

    return compute


def _limits(x: Array) -> tuple[Any, Any]:
    if x.dtype.kind in "iu":
        return np.iinfo(x.dtype).min, np.iinfo(x.dtype).max
    return (False, True) if x.dtype.kind == "b" else (-np.inf, np.inf)


def _mean(x: Array, **where: Any) -> Any:
    sums = np.sum(x, dtype=np.float64, **where)
    return sums / (x.size // max(sums.size, 1))


def _product_entries(x: TensorInfo, *_: Any, noop_with_empty_axes: int, **__: Any) -> Sequence[Dim] | None:
    entries = x.integers()
    return None if entries is None or noop_with_empty_axes or x.is_constant else [product(entries)]


def _arg_shape(x: TensorInfo, *, axis: int, keepdims: int, **_: Any) -> Shape:
    axis = check_axis(axis, x.rank)
    if x.shape[axis] == 0:
        raise InvalidNode("the axis is empty")
    return _reduced(x.shape, [axis], keepdims)


def _arg(find: Callable[..., Any]) -> Callable[..., Any]:
    def compute(x: Array, *, axis: int, keepdims: int, select_last_index: int) -> Any:
        if select_last_index:
            return x.shape[axis] - 1 - find(np.flip(x, axis), axis, keepdims=bool(keepdims))
        return find(x, axis, keepdims=bool(keepdims))

    return compute


def _cumulative_sum(x: Array, axis: Array, *, exclusive: int, reverse: int) -> Array:
    position = check_axis(int(axis.item()), x.ndim)
    rows = np.moveaxis(x, position, 0)[:: -1 if reverse else 1]
    if exclusive:
        rows = np.concatenate([np.zeros_like(rows[:1]), rows[:-1]])
    return np.moveaxis(np.cumsum(rows, 0)[:: -1 if reverse else 1], 0, position)


def _top_shapes(x: TensorInfo, k: TensorInfo, *, axis: int, **_: Any) -> list[Shape]:
    if k.shape != (1,):
        raise InvalidNode(f"k must have shape [1], not {list(k.shape)}")
    axis = check_axis(axis, x.rank)
    count, size = vector(k, "k")[0], x.shape[axis]
    if isinstance(count, int) and (count < 0 or (isinstance(size, int) and count > size)):
        raise InvalidNode(f"k is {count}, for an axis of size {size}")
    return [with_size(x.shape, axis, count)] * 2


def _top(x: Array, k: Array, *, axis: int, largest: int, **_: Any) -> list[Array]:
    if largest:  # equal elements keep their order
        order = x.shape[axis] - 1 - np.flip(np.argsort(np.flip(x, axis), axis, kind="stable"), axis)
    else:
        order = np.argsort(x, axis, kind="stable")
    indices = np.take(order, np.arange(int(k.item())), axis)
    return [np.take_along_axis(x, indices, axis), indices]


def _along_axis_shape(x: TensorInfo, *_: Any, axis: int, **__: Any) -> Shape:
    check_axis(axis, x.rank)
    return x.shape


def _layer_norm_shapes(x: TensorInfo, *_: Any, axis: int, **__: Any) -> list[Shape]:
    statistics = _reduced(x.shape, range(check_axis(axis, x.rank), x.rank), keepdims=1)
    return [x.shape, statistics, statistics]


def _batch_norm_shapes(x: TensorInfo, scale: TensorInfo, *_: Any, training_mode: int, **__: Any) -> list[Shape]:
    return [x.shape, scale.shape, scale.shape] if training_mode else [x.shape]


def _batch_norm(
    x: Array, scale: Array, bias: Array, *running: Array, epsilon: float, momentum: float, training_mode: int
) -> list[Array]:
    others = (0, *range(2, x.ndim))
    used = (x.mean(others), x.var(others)) if training_mode else running
    scale, bias, mean, variance = (values.reshape(-1, *[1] * (x.ndim - 2)) for values in (scale, bias, *used))
    updated = [old * momentum + new * (1 - momentum) for old, new in zip(running, used, strict=True) if training_mode]
    return [(x - mean) / np.sqrt(variance + epsilon) * scale + bias, *updated]


_REDUCERS: dict[str, Callable[..., Any]] = {
    "ReduceL1": lambda x, **where: np.sum(np.abs(x), **where),
    "ReduceL2": lambda x, **where: np.sqrt(np.sum(np.square(x), **where)),
    "ReduceMax": lambda x, **where: np.max(x, initial=_limits(x)[0], **where),
    "ReduceMean": _mean,
    "ReduceMin": lambda x, **where: np.min(x, initial=_limits(x)[1], **where),
    "ReduceSum": np.sum,
    "ReduceSumSquare": lambda x, **where: np.sum(np.square(x), **where),
}
_ALONG_AXIS = ("Hardmax", "LogSoftmax", "LpNormalization", "RMSNormalization", "Softmax")
_NORMALIZATIONS = ("GroupNormalization", "InstanceNormalization", "LRN")

KERNELS = [
    *(Kernel(op, _reduce_shape, _reducing(reduce)) for op, reduce in _REDUCERS.items()),
    *(Kernel(op, _reduce_shape) for op in ("ReduceLogSum", "ReduceLogSumExp")),
    *(Kernel(op, _along_axis_shape) for op in _ALONG_AXIS),
    *(Kernel(op, same_shape) for op in _NORMALIZATIONS),
    Kernel("BatchNormalization", _batch_norm_shapes, _batch_norm),
    Kernel("ReduceProd", _reduce_shape, _reducing(np.prod), track=_product_entries),
    Kernel("ArgMax", _arg_shape, _arg(np.argmax)),
    Kernel("ArgMin", _arg_shape, _arg(np.argmin)),
    Kernel("CumSum", same_shape, _cumulative_sum),
    Kernel("TopK", _top_shapes, _top),
    Kernel("LayerNormalization", _layer_norm_shapes),
]
