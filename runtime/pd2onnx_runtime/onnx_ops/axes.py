"""Axis and shape arithmetic that the kernels share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..base.dims import Dim, Shape, as_size, broadcast_symbols, static_shape
from ..base.errors import CannotRun, InvalidNode
from .info import TensorInfo


def check_axis(axis: int, rank: int) -> int:
    if not -rank <= axis < rank:
        raise InvalidNode(f"axis {axis} is out of range for rank {rank}")
    return axis % rank


def check_axes(axes: Iterable[int], rank: int) -> list[int]:
    positions = [check_axis(axis, rank) for axis in axes]
    if len(set(positions)) < len(positions):
        raise InvalidNode(f"the axes {positions} repeat")
    return positions


def check_rank(value: TensorInfo, least: int, most: int | None = None) -> None:
    if value.rank < least or (most is not None and value.rank > most):
        raise InvalidNode(f"an input has rank {value.rank}, not {least}{'' if most == least else ' or more'}")


def vector(value: TensorInfo, what: str) -> tuple[Dim, ...]:
    """Return the entries of an integer input whose length decides a rank."""
    entries = value.integers()
    if entries is None:
        raise InvalidNode(f"{what} must be a short integer vector of known length, not {value}")
    return entries


def known_vector(value: TensorInfo, what: str) -> tuple[int, ...]:
    entries = static_shape(vector(value, what))
    if entries is None:
        raise InvalidNode(f"{what} must be known at conversion time")
    return entries


def size_vector(value: TensorInfo, what: str) -> Shape:
    """Return the entries of a shape, or of a list of repeats."""
    sizes = vector(value, what)
    if any(isinstance(size, int) and size < 0 for size in sizes):
        raise InvalidNode(f"{what} {list(sizes)} must not hold a negative size")
    return tuple(map(as_size, sizes))


def agree(a: Dim, b: Dim) -> Dim:
    """Return the better known of two sizes that have to be equal."""
    if isinstance(a, int) and isinstance(b, int) and a != b:
        raise CannotRun(f"the sizes {a} and {b} should be equal")
    return b if isinstance(b, int) else a


def broadcast(first: Shape, *others: Shape) -> Shape:
    result = first
    for shape in others:
        if shape and shape != result:
            rank = max(len(result), len(shape))
            pairs = zip((1,) * (rank - len(result)) + result, (1,) * (rank - len(shape)) + shape, strict=True)
            result = tuple(_broadcast_dim(a, b) for a, b in pairs)
    return result


def with_size(shape: Shape, axis: int, size: Dim) -> Shape:
    return (*shape[:axis], size, *shape[axis + 1 :])


def same_shape(x: TensorInfo, *_: Any, **__: Any) -> Shape:
    return x.shape


def _broadcast_dim(a: Dim, b: Dim) -> Dim:
    if a == b or b == 1:
        return a
    if a == 1:
        return b
    if isinstance(a, int) or isinstance(b, int):
        return agree(a, b)
    return broadcast_symbols(a, b)
