"""Indices, as places in a flattened tensor."""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Size, Value
from ..graph.sizes import settle, size_of, sizes_of
from .facts import is_natural
from .shapes import along
from .values import iota


def from_front(indices: Value, size: Size) -> Value:
    """Count negative indices from the front, in int64. Indices known not to be negative stay as they are."""
    g, known = indices.builder, indices.constant()
    if (known is not None and not (known < 0).any()) or is_natural(indices):
        return indices
    indices = g.cast(indices, "int64")
    return g.Where(indices < 0, indices + size, indices)


def count_of(sizes: Sequence[Size]) -> Size:
    """The product of sizes, with no node for a factor of 1."""
    count: Size = 1
    for size in sizes:
        count = size if count == 1 else count if size == 1 else count * size
    return settle(count)


def element_offsets(x: Value, indices: Value, axis: int) -> Value:
    """Locate in the flattened tensor what the indices of `GatherElements` point at."""
    g, sizes, axis = x.builder, sizes_of(x), axis % x.rank
    offsets = _scaled(from_front(g.cast(indices, "int64"), sizes[axis]), sizes[axis + 1 :])
    for other in range(x.rank):
        if other != axis:
            offsets += along(_scaled(iota(g, size_of(indices, other)), sizes[other + 1 :]), other, x.rank)
    return offsets


def tuple_offsets(x: Value, indices: Value, batch_dims: int = 0) -> tuple[Value, int]:
    """Number what the indices of `GatherND` point at, and say how many leading axes that numbering spans."""
    g, sizes, last = x.builder, sizes_of(x), indices.rank - 1
    width = indices.shape[-1]
    assert isinstance(width, int)
    indices, depth = g.cast(indices, "int64"), batch_dims + width
    positions = [along(iota(g, sizes[axis]), axis, last) for axis in range(batch_dims)]
    positions += [from_front(g.Gather(indices, n, axis=last), sizes[batch_dims + n]) for n in range(width)]
    offsets = positions[0]
    for position, size in zip(positions[1:], sizes[1:], strict=False):
        offsets = offsets * size + position
    return offsets, depth


def _scaled(positions: Value, sizes: Sequence[Size]) -> Value:
    stride = count_of(sizes)
    return positions if stride == 1 else positions * stride
