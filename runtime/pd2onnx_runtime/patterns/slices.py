"""Assignment to a strided slice, one axis at a time: cut the slab out, assign within it, and splice it back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..base.errors import Refusal
from ..graph import Size, Value
from ..helpers.arithmetic import choose, max, min
from ..helpers.shapes import along, at_rank, axes_in, expand, narrow, size, sizes, squeeze, unsqueeze
from ..helpers.values import iota
from ..paddle.rules.builder import RuleBuilder

_OPEN_END = 2**31 - 1  # what Paddle writes for a bound that is left out


class _Range(NamedTuple):
    axis: int
    start: Size
    end: Size
    step: Size


def pick(g: RuleBuilder, x: Value, picks: Sequence[tuple[int, Size]]) -> Value:
    """Keep one index of each of these axes."""
    for axis, index in picks:
        x = g.Gather(x, [index], axis=axis)
    return x


def assign(
    g: RuleBuilder,
    x: Value,
    values: Value,
    starts: list[Size],
    ends: list[Size],
    steps: list[Size],
    *,
    axes: list[int],
    decrease_axes: list[int],
    none_axes: list[int],
) -> Value:
    sliced = axes_in(x, axes)
    if not len(set(sliced)) == len(sliced) == len(starts) == len(ends) == len(steps):
        raise Refusal("each axis must be named once, with one start, end and step")
    ranges = [_Range(*bounds) for bounds in zip(sliced, starts, ends, steps, strict=True)]
    return _assign(g, x, _aligned(g.cast(values, x.dtype), x.rank, axes_in(x, decrease_axes), none_axes), ranges)


def _aligned(values: Value, rank: int, dropped: list[int], added: list[int]) -> Value:
    """Give the target's axes to values that broadcast against the slice with axes dropped and added."""
    if values.rank == 0:
        return values
    is_added: list[bool] = []
    for axis in range(rank + 1):
        is_added += [True for position in added if min(position, rank) == axis]
        if axis < rank and axis not in dropped:
            is_added.append(False)
    values = at_rank(values, len(is_added))
    surplus = [True] * (values.rank - len(is_added)) + is_added
    return unsqueeze(squeeze(values, [axis for axis, is_surplus in enumerate(surplus) if is_surplus]), dropped)


def _assign(g: RuleBuilder, x: Value, values: Value, ranges: Sequence[_Range]) -> Value:
    if not ranges:
        return expand(values, sizes(x))
    chosen = ranges[0]
    is_moving = isinstance(chosen.start, Value) or isinstance(chosen.end, Value)
    if (
        is_moving
        and 0 not in values.shape
        and not g.settings.has_data_sizes
        and isinstance(chosen.step, int)
        and chosen.step > 0
    ):
        return _mask(g, x, values, ranges)
    old = _take(g, x, chosen)
    if 0 in old.shape:
        return x
    new = _assign(g, old, values, ranges[1:])
    return _splice(g, x, new, chosen) if chosen.step == 1 else _interleave(g, x, new, chosen)


def _mask(g: RuleBuilder, x: Value, values: Value, ranges: Sequence[_Range]) -> Value:
    """Assign along the whole axis and keep what lies in the range, so that no size depends on its bounds."""
    axis, start, end, step = ranges[0]
    extent = size(x, axis)
    first, last = (choose(g, bound < 0, bound + extent, min(bound, extent)) for bound in (start, end))
    places = iota(g, extent)
    offsets = places - max(first, 0)
    is_inside = (offsets >= 0) & (places < last)
    if step > 1:
        is_inside &= g.Equal(offsets % step, 0)
    if values.rank and values.shape[axis] != 1:
        values = g.Gather(values, min(max(offsets, 0) / step, size(values, axis) - 1), axis=axis)
    return g.Where(along(is_inside, axis, x.rank), _assign(g, x, values, ranges[1:]), x)


def _take(g: RuleBuilder, x: Value, chosen: _Range) -> Value:
    taken: Value = g.paddle("strided_slice", x, [chosen.start], [chosen.end], [chosen.step], axes=[chosen.axis])
    return taken


def _splice(g: RuleBuilder, x: Value, new: Value, chosen: _Range) -> Value:
    axis, start, end, _ = chosen
    head = narrow(x, axis, 0, start)
    # A range that ends before it starts is empty, and the tail must not then repeat part of the head.
    tail = narrow(x, axis, end if _is_ordered(start, end) else size(head, axis) + size(new, axis))
    pieces = [piece for piece in (head, new, tail) if piece.shape[axis] != 0]
    if len(pieces) == 1:
        return new
    joined = g.Concat(*pieces, axis=axis)
    joined.shape = x.shape  # inference cannot tell that the clamped lengths add up
    return joined


def _is_ordered(start: Size, end: Size) -> bool:
    if start == 0 or (isinstance(end, int) and end >= _OPEN_END):
        return True
    return isinstance(start, int) and isinstance(end, int) and (0 <= start <= end or start <= end < 0)


def _interleave(g: RuleBuilder, x: Value, new: Value, chosen: _Range) -> Value:
    """Append the new elements, and pick each position from the old or the new ones."""
    extent = size(x, chosen.axis)
    own = iota(g, extent)
    replaced = _take(g, own, chosen._replace(axis=0))
    sources = g.ScatterElements(own, replaced, iota(g, size(replaced, 0)) + extent)
    return g.Gather(g.Concat(x, new, axis=chosen.axis), sources, axis=chosen.axis)
