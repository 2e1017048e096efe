"""Drop axes of size 1, where the axes or their sizes may not be known until the model runs."""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Builder, Operand, Size, Value
from ..helpers.arithmetic import equal, sum
from ..helpers.results import recorded_rank
from ..helpers.shapes import axes_in, squeeze
from ..helpers.values import cast
from ..paddle.rules.builder import RuleBuilder


def drop_sure_ones(g: RuleBuilder, x: Value, axes: Sequence[Size]) -> Value:
    """Paddle 1 fails as the converted model does if a named axis has another size, so nothing is assumed."""
    return drop_ones(g, x, axes, is_sure=True)


def drop_ones(g: RuleBuilder, x: Value, axes: Sequence[Size], is_sure: bool = False) -> Value:
    """Drop those of the axes that have size 1. No axes mean all."""
    if x.rank == 0:
        return x
    named = [axis for axis in axes if isinstance(axis, int)]
    if len(named) < len(axes):
        hits = (sum(cast(g, equal(g, entry % x.rank, axis), "int64") for entry in axes) for axis in range(x.rank))
        return _drop_at_run_time(g, x, [count > 0 for count in hits], x.rank - len(axes))
    chosen = sorted(set(axes_in(x, named))) or range(x.rank)
    ones = [axis for axis in chosen if x.shape[axis] == 1]
    unsure = [axis for axis in chosen if not isinstance(x.shape[axis], int)]
    # How many of the dynamic sizes Paddle takes to be 1.
    rank = recorded_rank(g)
    hidden = (len(unsure) if axes else 0) if rank is None else x.rank - len(ones) - rank
    if hidden > 0 and not is_sure and not _indexed_axes(x).issuperset(unsure):
        g.remark(_assumption(unsure, min(hidden, len(unsure))))
    if hidden >= len(unsure) or not unsure:
        return squeeze(x, ones + unsure)
    if hidden > 0:
        return _drop_at_run_time(g, x, [axis in chosen for axis in range(x.rank)], x.rank - len(ones) - hidden)
    if not axes:
        g.warn("an axis of dynamic size is kept, where Paddle drops it on each run in which its size is 1")
    return squeeze(x, ones)


def _indexed_axes(x: Value) -> set[int]:
    """Those that were sliced as `i:i + 1`, which is how Paddle records the index of `x[i, ::2]`."""
    if (node := x.node) is None or node.op != "Slice":
        return set()
    starts, ends, axes, steps = (
        () if (bound := node.input(n)) is None else bound.integers() or () for n in range(1, 5)
    )
    return {
        axis % x.rank
        for axis, start, end, step in zip(axes, starts, ends, steps, strict=False)
        if isinstance(axis, int) and step == 1 and (end == start + 1 or start == -1)
    }


def _assumption(axes: Sequence[int], count: int) -> str:
    some = "" if count == len(axes) else f"{count} of "
    return (
        f"{some}the dynamic axes {list(axes)} are assumed to have size 1, as the later ops need one rank. On data for "
        "which Paddle would keep more axes, the model fails; --input-shape settles it"
    )


def _drop_at_run_time(g: Builder, x: Value, is_chosen: Sequence[Operand], rank: int) -> Value:
    """The run fails unless dropping the chosen axes of size 1 leaves this rank."""
    shape = g.Shape(x)
    kept = g.Compress(shape, ~(cast(g, is_chosen, "bool") & g.Equal(shape, 1)), axis=0)
    return g.Reshape(x, g.Reshape(kept, [rank], allowzero=1), allowzero=1)
