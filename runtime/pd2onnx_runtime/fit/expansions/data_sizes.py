"""Ops that read or take sizes, through `Range` and `Gather`, for which a size is a number like any other."""

from __future__ import annotations

from ...graph import Size, Value
from ...graph.sizes import as_sizes, settle, size_of, sizes_of
from ...helpers.positions import count_of
from ...helpers.shapes import along, at_rank
from ...helpers.values import iota
from ..site import FitSite


def shape(site: FitSite, x: Value, *, start: int, end: int | None) -> Value:
    axes = list(enumerate(x.shape))[start:end]
    return site.g.tensor([size if isinstance(size, int) else _counted(x, axis) for axis, size in axes], "int64")


def _counted(x: Value, axis: int) -> Value:
    g, others = x.builder, [other for other in range(x.rank) if other != axis]
    for other in others:
        if isinstance(size := x.shape[other], int) and size > 1:
            x = g.Gather(x, [0], axis=other)
    marks = g.cast(g.cast(x, "bool"), "int32")
    ones = g.Max(g.ReduceMax(marks, others, keepdims=0) if others else marks, 1)
    return g.cast(g.ReduceSum(ones, [0], keepdims=0), "int64")


def expand(site: FitSite, x: Value, target: Value) -> Value:
    g, result = site.g, site.node.outputs[0]
    x, asked = at_rank(x, result.rank), [*[1] * result.rank, *as_sizes(target)][-result.rank :]
    for axis, (old, new, size) in enumerate(zip(x.shape, result.shape, asked, strict=True)):
        if old != new:
            own = size_of(x, axis)
            count = new if isinstance(new, int) else size if old == 1 else g.Where(g.Equal(size, 1), own, size)
            x = g.Gather(x, g.Min(iota(g, count), own - 1), axis=axis)
    return x


def reshape(site: FitSite, x: Value, target: Value, *, allowzero: int) -> Value | None:
    """Gather each element from its place in the flattened tensor."""
    g, result = site.g, site.node.outputs[0]
    if x.count is not None and target.is_constant:
        return None
    if result.rank == 1 and result.count is None:
        return x if x.rank == 1 else site.settled(x, [-1], allowzero=0)
    offsets = g.tensor(0)
    for axis, (known, computed) in enumerate(zip(result.shape, _target_sizes(x, target, allowzero), strict=True)):
        size = known if isinstance(known, int) else computed
        positions = along(iota(g, size), axis, result.rank)
        offsets = offsets * size + positions if axis else positions
    return g.Gather(x if x.rank == 1 else g.Reshape(x, [-1]), offsets)


def _target_sizes(x: Value, target: Value, allowzero: int) -> list[Size]:
    g, sizes = x.builder, as_sizes(target)
    for axis, size in enumerate([] if allowzero else sizes[: x.rank]):
        sizes[axis] = settle(g.Where(g.Equal(size, 0), size_of(x, axis), size))
    rest = count_of(sizes_of(x)) / g.Max(g.Abs(count_of(sizes)), 1)
    return [settle(g.Where(g.Equal(size, -1), rest, size)) for size in sizes]


def tile(site: FitSite, x: Value, repeats: Value) -> Value:
    g = site.g
    for axis, (size, times) in enumerate(zip(sizes_of(x), as_sizes(repeats), strict=True)):
        if times != 1:
            x = g.Gather(x, iota(g, size * times) % g.Max(size, 1), axis=axis)
    return x


def aligned_concat(site: FitSite, *parts: Value, axis: int) -> Value | None:
    """Gather all parts at the same places of the other axes, which shows that their sizes there are equal."""
    g, first = site.g, parts[0]
    others = [
        other for other, size in enumerate(first.shape) if not isinstance(size, int) and other != axis % first.rank
    ]
    if not others:
        return None
    for other in others:
        places = iota(g, size_of(first, other))
        parts = tuple(g.Gather(part, places, axis=other) for part in parts)
    result: Value = site.settled(*parts)
    return result
