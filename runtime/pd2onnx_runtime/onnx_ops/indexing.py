"""Ops that read or write elements by position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.dims import Dim, Shape, ceil_divide, derived, fresh_size, maximum, minimum, never_negative
from ..base.dtypes import Array
from ..base.errors import CannotRun, InvalidNode
from .axes import check_axes, check_axis, check_rank, known_vector, same_shape, vector, with_size
from .info import TensorInfo
from .kernel import Kernel

_BEYOND_ANY_SIZE = 2**31 - 1
_REDUCTIONS: dict[str, np.ufunc] = {"add": np.add, "mul": np.multiply, "max": np.maximum, "min": np.minimum}


def _check_indices(indices: Array, size: int) -> None:
    outside = indices[(indices < -size) | (indices >= size)]
    if outside.size:
        raise CannotRun(f"index {outside.flat[0]} is out of range for an axis of size {size}")


def _gather_shape(x: TensorInfo, indices: TensorInfo, *, axis: int) -> Shape:
    axis = check_axis(axis, x.rank)
    return (*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :])


def _gather(x: Array, indices: Array, *, axis: int) -> Any:
    _check_indices(indices, x.shape[axis])
    return np.take(x, indices, axis)


def _gather_entries(x: TensorInfo, indices: TensorInfo, *, axis: int) -> Sequence[Dim] | None:
    entries, positions = x.integers(), indices.constant()
    if entries is None or positions is None:
        return None
    _check_indices(positions, len(entries))
    return [entries[position] for position in positions.reshape(-1).tolist()]


def _slice_ranges(
    x: TensorInfo, starts: TensorInfo, ends: TensorInfo, axes: TensorInfo | None = None, steps: TensorInfo | None = None
) -> list[tuple[int, Dim, Dim, Dim]]:
    firsts, lasts = vector(starts, "the starts"), vector(ends, "the ends")
    sliced = check_axes(range(len(firsts)) if axes is None else known_vector(axes, "the axes"), x.rank)
    strides = (1,) * len(firsts) if steps is None else vector(steps, "the steps")
    if not len(firsts) == len(lasts) == len(sliced) == len(strides):
        raise InvalidNode("the starts, ends, axes and steps differ in length")
    if 0 in strides:
        raise InvalidNode("a step is zero")
    return list(zip(sliced, firsts, lasts, strides, strict=True))


def _clamp(bound: Dim, size: Dim, low: int, high: Dim) -> Dim:
    if isinstance(bound, int) and abs(bound) >= _BEYOND_ANY_SIZE and not isinstance(size, int):
        return high if bound > 0 else low
    if never_negative(bound):
        return minimum(bound, high)
    if never_negative(-bound - 1):
        return minimum(maximum(bound + size, low), high) if low == 0 and high != size else maximum(bound + size, low)
    return derived("clamp", bound, size, low, high, is_size=False)


def _slice_length(size: Dim, start: Dim, end: Dim, step: Dim) -> Dim:
    if not isinstance(step, int):
        return derived("slice", size, start, end, step)
    if step > 0:
        span = _clamp(end, size, 0, size) - _clamp(start, size, 0, size)
    else:
        span = _clamp(start, size, 0, size - 1) - _clamp(end, size, -1, size - 1)
    return ceil_divide(maximum(span, 0), abs(step))


def _slice_shape(x: TensorInfo, *bounds: Any) -> Shape:
    sizes = list(x.shape)
    for axis, start, end, step in _slice_ranges(x, *bounds):
        sizes[axis] = _slice_length(sizes[axis], start, end, step)
    return tuple(sizes)


def _as_slice(size: Dim, start: Dim, end: Dim, step: Dim) -> slice | None:
    if not (isinstance(size, int) and isinstance(start, int) and isinstance(end, int) and isinstance(step, int)):
        return None
    # Going backwards from before the first element, ONNX takes that element and Python takes none.
    return slice(max(start, -size) if step < 0 else start, end, step)


def _slice(x: Array, *bounds: Array | None) -> Any:
    index: list[Any] = [slice(None)] * x.ndim
    described: list[Any] = [None if bound is None else TensorInfo.of(bound) for bound in bounds]
    for axis, *extent in _slice_ranges(TensorInfo.of(x), *described):
        index[axis] = _as_slice(x.shape[axis], *extent)
    return x[tuple(index)]


def _slice_entries(x: TensorInfo, *bounds: Any) -> Sequence[Dim] | None:
    entries, ranges = x.integers(), _slice_ranges(x, *bounds)
    if entries is None or len(ranges) != 1 or (chosen := _as_slice(len(entries), *ranges[0][1:])) is None:
        return None
    return entries[chosen]


def _element_positions(x: Array, indices: Array, axis: int) -> tuple[Array, ...]:
    _check_indices(indices, x.shape[axis])
    positions: list[Array] = list(np.indices(indices.shape, sparse=True))
    positions[axis] = indices
    for position, size in zip(positions, x.shape, strict=True):
        _check_indices(position, size)
    return tuple(positions)


def _gather_elements_shape(x: TensorInfo, indices: TensorInfo, *, axis: int) -> Shape:
    check_axis(axis, x.rank)
    check_rank(indices, x.rank, x.rank)
    return indices.shape


def _scatter_elements_shape(x: TensorInfo, indices: TensorInfo, updates: TensorInfo, *, axis: int, **_: Any) -> Shape:
    _gather_elements_shape(x, indices, axis=axis)
    check_rank(updates, x.rank, x.rank)
    return x.shape


def _gather_nd_shape(x: TensorInfo, indices: TensorInfo, *, batch_dims: int) -> Shape:
    check_rank(indices, batch_dims + 1)
    depth = indices.shape[-1]
    if not isinstance(depth, int):
        raise InvalidNode("the last size of the indices must be known at conversion time")
    check_rank(x, batch_dims + depth)
    return (*indices.shape[:-1], *x.shape[batch_dims + depth :])


def _tuple_positions(x: Array, indices: Array, batch_dims: int = 0) -> tuple[Array, ...]:
    positions = (*np.indices(indices.shape[:-1], sparse=True)[:batch_dims], *np.moveaxis(indices, -1, 0))
    for position, size in zip(positions, x.shape, strict=False):
        _check_indices(np.asarray(position), size)
    return positions


def _scatter(x: Array, positions: tuple[Array, ...], updates: Array, reduction: str) -> Array:
    result = x.copy()
    if reduction == "none":
        result[positions] = updates
    elif reduction in _REDUCTIONS:
        _REDUCTIONS[reduction].at(result, positions, updates)
    else:
        raise InvalidNode(f"'{reduction}' is not a reduction")
    return result


def _scatter_elements(x: Array, indices: Array, updates: Array, *, axis: int, reduction: str) -> Array:
    return _scatter(x, _element_positions(x, indices, axis), updates, reduction)


def _scatter_nd(x: Array, indices: Array, updates: Array, *, reduction: str) -> Array:
    return _scatter(x, _tuple_positions(x, indices), updates, reduction)


def _true_count(mask: TensorInfo) -> Dim:
    known = mask.constant()
    return fresh_size() if known is None else int(np.count_nonzero(known))


def _compress_shape(x: TensorInfo, condition: TensorInfo, *, axis: int | None) -> Shape:
    count = _true_count(condition)
    return (count,) if axis is None else with_size(x.shape, check_axis(axis, x.rank), count)


def _nonzero_shape(x: TensorInfo) -> Shape:
    check_rank(x, 1)  # engines disagree about scalars
    return x.rank, _true_count(x)


def _unique_shapes(x: TensorInfo, *, axis: int | None, **_: Any) -> list[Shape]:
    count = fresh_size()
    if axis is None:
        return [(count,), (count,), (fresh_size(),), (count,)]
    axis = check_axis(axis, x.rank)
    return [with_size(x.shape, axis, count), (count,), (x.shape[axis],), (count,)]


KERNELS = [
    Kernel("Gather", _gather_shape, _gather, track=_gather_entries),
    Kernel("Slice", _slice_shape, _slice, track=_slice_entries),
    Kernel("GatherElements", _gather_elements_shape, lambda x, index, *, axis: x[_element_positions(x, index, axis)]),
    Kernel("GatherND", _gather_nd_shape, lambda x, index, *, batch_dims: x[_tuple_positions(x, index, batch_dims)]),
    Kernel("ScatterElements", _scatter_elements_shape, _scatter_elements),
    Kernel("ScatterND", same_shape, _scatter_nd),
    Kernel("Compress", _compress_shape, lambda x, condition, *, axis: np.compress(condition, x, axis)),
    Kernel("NonZero", _nonzero_shape, lambda x: np.array(np.nonzero(x))),
    Kernel("Unique", _unique_shapes),
    Kernel("NonMaxSuppression", lambda *_, **__: (fresh_size(), 3)),
]
