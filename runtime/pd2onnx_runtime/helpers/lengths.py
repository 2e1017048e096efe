"""The lengths of a batch of sequences, which Paddle calls its LoD."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.errors import InvalidNode, Refusal
from ..graph import Builder, Node, Size, Value
from ..paddle.rules.builder import RuleBuilder
from .ragged import common_length, row_total
from .shapes import same_size, size


def levels_of(g: RuleBuilder, x: Value) -> list[Value]:
    """Each level of a tensor's lengths, outermost first; none for a plain tensor."""
    return list(g.levels.get(x, ()))


def lengths_of(g: RuleBuilder, x: Value) -> Value:
    """The rows of each sequence, as an int64 vector. A plain tensor is refused."""
    if not (levels := levels_of(g, x)):
        raise InvalidNode("it needs sequences, and its operand has no LoD, or one that is not carried this far")
    return levels[-1]


def with_lengths(g: RuleBuilder, x: Value, lengths: Value | Sequence[Value]) -> Value:
    """A tensor with these lengths, or this list of levels. They must add up to its rows."""
    levels = (lengths,) if isinstance(lengths, Value) else tuple(lengths)
    if not all(isinstance(level, Value) and (level.dtype, level.rank) == ("int64", 1) for level in levels):
        raise Refusal("lengths must be int64 vectors")
    if g.levels.get(x, levels) != levels:
        (x,) = g.add(Node("Identity", [x], {}, g.origin), [x])
    g.levels[x] = levels
    return x


def only_lengths_of(g: RuleBuilder, x: Value) -> Value:
    """`lengths_of`, for an op that takes no sequences of sequences."""
    if len(levels := levels_of(g, x)) > 1:
        raise Refusal(f"it takes one level of LoD, and its operand has {len(levels)}")
    return lengths_of(g, x)


def provided(g: Builder, x: Value, condition: bool | Value, demand: str) -> Value:
    """A tensor that is computed only if a condition holds throughout. Otherwise a node named after the demand fails."""
    holds = g.tensor(condition)
    if (known := holds.constant()) is not None:
        if not known.all():
            raise InvalidNode(demand)
        return x
    breaches = g.cast(~holds, "int64")
    index = g.ReduceSum(breaches, keepdims=0) if breaches.rank else breaches
    stacked, origin = g.Unsqueeze(x, [0]), g.origin
    g.origin = origin._replace(label=f"{origin.label}/{demand.replace(' ', '_')}")
    checked = g.Gather(stacked, index)
    g.origin = origin
    return checked


def agree(g: Builder, a: Size, b: Size) -> bool | Value:
    """Whether two sizes are equal: a Python bool where that is known."""
    return same_size(a, b) or (not (isinstance(a, int) and isinstance(b, int)) and g.Equal(a, b))


def with_checked_lengths(g: RuleBuilder, x: Value, levels: Sequence[Value]) -> Value:
    """`with_lengths`, where a run must fail if one is negative or a level does not add up to the one below."""
    checked, count = list(levels), size(x, 0)
    for depth in reversed(range(len(levels))):
        level = levels[depth]
        demands = {"lengths must add up to the rows": agree(g, row_total(g, level), count)}
        if level.shape != (1,):
            demands["lengths must not be negative"] = level >= 0
        for demand, condition in demands.items():
            if common_length(level) is None:
                checked[depth] = provided(g, checked[depth], condition, demand)
            else:  # equal lengths only shape the rows, and may go unread
                x = provided(g, x, condition, demand)
        count = size(level, 0)
    return with_lengths(g, x, checked)
