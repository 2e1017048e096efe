"""Reading by position, through a plain `Gather`."""

from __future__ import annotations

from collections.abc import Sequence

from ...base.dims import never_negative
from ...graph import Node, Size, Value
from ...graph.sizes import as_sizes, reshape_to, settle, size_of, sizes_of
from ...helpers.shapes import along
from ...helpers.values import iota
from ...onnx_ops.axes import known_vector
from ..fitter import Site
from . import Results


def gather(site: Site, x: Value, indices: Value, *, axis: int) -> Results:
    if site.opset < 11:  # negative indices come later
        positions = from_front(indices, size_of(x, axis))
        return None if positions is indices else site.native(x, positions)
    # ONNX Runtime turns a gathered Range into a Slice, where a negative bound means something else.
    if indices.node and indices.node.op == "Range" and not all(map(_is_natural, indices.node.inputs)):
        disguise = Node("Reshape", [indices, site.g.tensor([-1])], {}, site.node.origin)
        return site.native(x, *site.g.add(disguise, [indices]))
    return None


def _is_natural(value: Value | None) -> bool:
    entries = None if value is None else value.integers()
    return entries is not None and all(map(never_negative, entries))


def gather_elements(site: Site, x: Value, indices: Value, *, axis: int) -> Value:
    return site.g.Gather(reshape_to(x, [-1]), element_offsets(x, indices, axis))


def gather_nd(site: Site, x: Value, indices: Value, *, batch_dims: int) -> Value | None:
    if site.opset >= 11 and not batch_dims:
        return None
    offsets, depth = tuple_offsets(x, indices, batch_dims)
    sizes = sizes_of(x)
    return site.g.Gather(reshape_to(x, [count_of(sizes[:depth]), *sizes[depth:]]), offsets)


def non_zero(site: Site, x: Value) -> Value:
    return site.g.NonZero(site.g.cast(x, "bool"))


def strided_slice(
    site: Site, x: Value, starts: Value, ends: Value, axes: Value | None = None, steps: Value | None = None
) -> Results:
    """Opset 9 takes constant bounds, and no steps."""
    g, firsts = site.g, as_sizes(starts)
    strides = [1] * len(firsts) if steps is None else as_sizes(steps)
    if starts.is_constant and ends.is_constant and all(stride == 1 for stride in strides):
        return None if steps is None else site.native(x, starts, ends, axes)
    sliced = range(len(firsts)) if axes is None else known_vector(axes, "the axes")
    for axis, first, last, stride in zip(sliced, firsts, as_sizes(ends), strides, strict=True):
        size = g.tensor(size_of(x, axis))
        backwards = g.cast(g.tensor(stride) < 0, "int64")
        start = g.Min(g.Max(from_front(g.tensor(first), size), 0), size - backwards)
        stop = g.Min(g.Max(from_front(g.tensor(last), size), -backwards), size - backwards)
        x = g.Gather(x, g.Range(start, stop, stride), axis=axis)
    return x


def from_front(indices: Value, size: Size) -> Value:
    """Count negative indices from the front, in int64. Indices known not to be negative stay as they are."""
    g, known = indices.builder, indices.constant()
    if (known is not None and not (known < 0).any()) or _is_natural(indices):
        return indices
    indices = g.cast(indices, "int64")
    return g.Where(indices < 0, indices + size, indices)


def count_of(sizes: Sequence[Size]) -> Size:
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
