"""Ops that take a list of axes and treat them one after another."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.errors import Refusal
from ..graph import Builder, Size, Value
from ..helpers.arithmetic import choose, equal, max, sum
from ..helpers.shapes import axis_in, flatten, narrow, reshape, size, sizes, unsqueeze
from ..helpers.values import cast


def insert_in_turn(g: Builder, x: Value, axes: Sequence[Size]) -> Value:
    """Add axes of size 1. Each position counts in the tensor as the earlier ones have left it."""
    added: list[Size] = []
    for rank, axis in enumerate(axes, x.rank + 1):
        position = axis_in(rank, axis) if isinstance(axis, int) else axis % rank
        added = [*(choose(g, earlier >= position, earlier + 1, earlier) for earlier in added), position]
    known = [position for position in added if isinstance(position, int)]
    if len(known) == len(added):
        return unsqueeze(x, known)
    old_sizes, shape = g.tensor([*sizes(x), 1], "int64"), []
    for axis in range(x.rank + len(added)):
        before = sum(cast(g, position < axis, "int64") for position in added)
        is_new = sum(cast(g, equal(g, position, axis), "int64") for position in added) > 0
        shape.append(g.Gather(old_sizes, g.Where(is_new, x.rank, axis - before)))
    return g.Reshape(x, shape, allowzero=1)


def roll(g: Builder, x: Value, shifts: Sequence[Size], *, axis: Sequence[int]) -> Value:
    """Rotate along each axis; with no axis, rotate the flattened tensor."""
    if len(shifts) != (len(axis) or 1):
        raise Refusal(f"{len(shifts)} shifts do not fit {len(axis)} axes")
    if not axis or not x.rank:
        return reshape(roll(g, flatten(x), shifts[:1], axis=[0]), sizes(x))
    for shift, rotated in zip(shifts, axis, strict=True):
        cut = -shift % max(size(x, rotated), 1)
        if cut != 0:
            joined = g.Concat(narrow(x, rotated, cut), narrow(x, rotated, 0, cut), axis=axis_in(x, rotated))
            x = reshape(joined, sizes(x))  # says that the sizes are unchanged
    return x
