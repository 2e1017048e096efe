"""Ops that rearrange, repeat, join or pad elements."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base import checked
from ..base.dims import Dim, Shape, ceil_divide, derived, is_made_of_sizes, product, static_shape, total
from ..base.dtypes import Array
from ..base.errors import CannotRun, InvalidNode
from .axes import (
    agree,
    broadcast,
    check_axes,
    check_axis,
    check_rank,
    known_vector,
    same_shape,
    size_vector,
    vector,
    with_size,
)
from .info import TensorInfo
from .kernel import Kernel


def _same_entries(x: TensorInfo, *_: Any, **__: Any) -> Sequence[Dim] | None:
    return x.integers()


def _reshaping(op: str, shapes: Any) -> Kernel:
    """Make a kernel for an op that changes the shape alone."""

    def compute(*arrays: Array, **attrs: Any) -> Array:
        inputs = [None if array is None else TensorInfo.of(array) for array in arrays]
        return arrays[0].reshape(shapes(*inputs, **attrs))

    return Kernel(op, shapes, compute, track=_same_entries)


def _reshape_shape(x: TensorInfo, shape: TensorInfo, *, allowzero: int) -> Shape:
    sizes = list(vector(shape, "the target shape"))
    if sizes.count(-1) > 1 or any(isinstance(size, int) and size < -1 for size in sizes):
        raise InvalidNode(f"{sizes} is not a valid target shape")
    for axis, size in enumerate(sizes):
        if size == 0 and not allowzero:
            sizes[axis] = x.shape[check_axis(axis, x.rank)]
        elif not is_made_of_sizes(size):  # it may turn out to be 0 or -1
            sizes[axis] = derived("reshape", x.shape, shape.entries, axis)
    count = product(x.shape)
    if -1 in sizes:
        rest = product(size for size in sizes if size != -1)
        if rest == 0:
            raise InvalidNode("-1 is ambiguous beside a size of zero")
        sizes[sizes.index(-1)] = count // rest
    if isinstance(count, int) and static_shape(sizes) is not None and product(sizes) != count:
        raise CannotRun(f"{list(x.shape)} cannot become {list(shape.entries or ())}")
    return tuple(sizes)


def _flatten_shape(x: TensorInfo, *, axis: int) -> Shape:
    axis = axis if axis == x.rank else check_axis(axis, x.rank)
    return product(x.shape[:axis]), product(x.shape[axis:])


def _squeeze_shape(x: TensorInfo, axes: TensorInfo | None = None) -> Shape:
    if axes is None:
        if static_shape(x.shape) is None:
            raise InvalidNode("without axes, the rank of the result depends on dynamic sizes")
        return tuple(size for size in x.shape if size != 1)
    dropped = check_axes(known_vector(axes, "the axes"), x.rank)
    for axis in dropped:
        agree(x.shape[axis], 1)
    return tuple(size for axis, size in enumerate(x.shape) if axis not in dropped)


def _unsqueeze_shape(x: TensorInfo, axes: TensorInfo) -> Shape:
    added = known_vector(axes, "the axes")
    sizes = list(x.shape)
    for axis in sorted(check_axes(added, x.rank + len(added))):
        sizes.insert(axis, 1)
    return tuple(sizes)


def _transpose_shape(x: TensorInfo, *, perm: Sequence[int] | None) -> Shape:
    if perm is not None and sorted(perm) != list(range(x.rank)):
        raise InvalidNode(f"{list(perm)} is not a permutation of {x.rank} axes")
    return x.shape[::-1] if perm is None else tuple(x.shape[axis] for axis in perm)


def _concat_shape(*parts: TensorInfo, axis: int) -> Shape:
    axis = check_axis(axis, parts[0].rank)
    if any(part.rank != parts[0].rank for part in parts):
        raise InvalidNode(f"the ranks {[part.rank for part in parts]} differ")
    columns = enumerate(zip(*(part.shape for part in parts), strict=True))
    return tuple(total(sizes) if index == axis else functools.reduce(agree, sizes) for index, sizes in columns)


def _concat_entries(*parts: TensorInfo, axis: int) -> Sequence[Dim]:
    return [entry for part in parts for entry in part.integers() or ()]


def _split_shapes(x: TensorInfo, split: TensorInfo | None = None, *, axis: int, num_outputs: int | None) -> list[Shape]:
    axis = check_axis(axis, x.rank)
    if split is not None and num_outputs is None:
        known = split.constant()
        sizes = vector(split, "the sections") if known is None else tuple(known.tolist())
        agree(total(sizes), x.shape[axis])
    elif split is None and num_outputs is not None and num_outputs > 0:
        size = ceil_divide(x.shape[axis], num_outputs)
        sizes = (*(size for _ in checked.range(num_outputs - 1)), x.shape[axis] - size * (num_outputs - 1))
    else:
        raise InvalidNode("give either the sections or a positive 'num_outputs'")
    if not sizes or any(isinstance(size, int) and size < 0 for size in sizes):
        raise InvalidNode(f"{list(sizes)} are not valid sections")
    return [with_size(x.shape, axis, size) for size in sizes]


def _split(x: Array, split: Array | None = None, *, axis: int, num_outputs: int) -> list[Array]:
    sizes = np.full(num_outputs, -(-x.shape[axis] // num_outputs)) if split is None else split
    return np.split(x, np.cumsum(sizes)[:-1], axis)


def _expand_shape(x: TensorInfo, shape: TensorInfo) -> Shape:
    return broadcast(x.shape, size_vector(shape, "the shape"))


def _tile_shape(x: TensorInfo, repeats: TensorInfo) -> Shape:
    counts = size_vector(repeats, "the repeats")
    check_rank(x, len(counts), len(counts))
    return tuple(size * count for size, count in zip(x.shape, counts, strict=True))


def _pad_shape(
    x: TensorInfo, pads: TensorInfo, value: TensorInfo | None = None, axes: TensorInfo | None = None, *, mode: str
) -> Shape:
    padded = range(x.rank) if axes is None else check_axes(known_vector(axes, "the axes"), x.rank)
    amounts = vector(pads, "the pads")
    if len(amounts) != 2 * len(padded) or mode not in ("constant", "reflect", "edge", "wrap"):
        raise InvalidNode(f"{len(amounts)} pads in mode '{mode}' do not fit {len(padded)} axes")
    sizes = list(x.shape)
    for index, axis in enumerate(padded):
        sizes[axis] = sizes[axis] + amounts[index] + amounts[index + len(padded)]
    if any(isinstance(size, int) and size < 0 for size in sizes):
        raise InvalidNode("the pads remove more than there is")
    return tuple(sizes)


def _pad(x: Array, pads: Array, value: Array | None = None, axes: Array | None = None, *, mode: Any) -> Array:
    amounts = np.zeros((x.ndim, 2), np.int64)
    amounts[slice(None) if axes is None else axes] = pads.reshape(2, -1).T
    cuts = np.maximum(-amounts, 0)
    if not x.ndim:
        return x
    if mode == "constant":  # a cut may reach into the other side's padding
        return _cut(np.pad(x, amounts + cuts, constant_values=0 if value is None else value.reshape(())), cuts)
    x = _cut(x, cuts)
    if not x.size:
        raise InvalidNode(f"an empty tensor cannot be padded in mode '{mode}'")
    padded: Array = np.pad(x, amounts + cuts, mode)
    return padded


def _cut(x: Array, cuts: Array) -> Array:
    return x[tuple(slice(before, size - after) for (before, after), size in zip(cuts, x.shape, strict=True))]


def _triangle_shape(x: TensorInfo, k: TensorInfo | None = None, *, upper: int) -> Shape:
    check_rank(x, 2)
    return x.shape


def _triangle(x: Array, k: Array | None = None, *, upper: int) -> Array:
    diagonal = 0 if k is None else int(k.item())
    return np.triu(x, diagonal) if upper else np.tril(x, diagonal)


def _depth_to_space_shape(x: TensorInfo, *, blocksize: int, **_: Any) -> Shape:
    check_rank(x, 4, 4)
    batch, channels, height, width = x.shape
    return batch, channels // blocksize**2, height * blocksize, width * blocksize


def _space_to_depth_shape(x: TensorInfo, *, blocksize: int) -> Shape:
    check_rank(x, 4, 4)
    batch, channels, height, width = x.shape
    return batch, channels * blocksize**2, height // blocksize, width // blocksize


KERNELS = [
    Kernel("Identity", same_shape, lambda x: x, track=_same_entries),
    _reshaping("Reshape", _reshape_shape),
    _reshaping("Flatten", _flatten_shape),
    _reshaping("Squeeze", _squeeze_shape),
    _reshaping("Unsqueeze", _unsqueeze_shape),
    Kernel("Transpose", _transpose_shape, lambda x, *, perm: x.transpose(perm)),
    Kernel("Concat", _concat_shape, lambda *parts, axis: np.concatenate(parts, axis), track=_concat_entries),
    Kernel("Split", _split_shapes, _split),
    Kernel("Expand", _expand_shape, lambda x, shape: np.broadcast_to(x, np.broadcast_shapes(x.shape, shape.tolist()))),
    Kernel("Tile", _tile_shape, np.tile),
    Kernel("Pad", _pad_shape, _pad),
    Kernel("Trilu", _triangle_shape, _triangle),
    Kernel("ReverseSequence", same_shape),
    Kernel("DepthToSpace", _depth_to_space_shape),
    Kernel("SpaceToDepth", _space_to_depth_shape),
]
