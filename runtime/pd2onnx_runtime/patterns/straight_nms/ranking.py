"""Choose and order candidates, with a constant K and with no tensor that is ever empty."""

from __future__ import annotations

from ...base.errors import Refusal
from ...graph import Size, Value
from ...helpers.arithmetic import max, min
from ...helpers.shapes import along, size, sizes
from ...helpers.values import full, iota
from ...paddle.rules.builder import RuleBuilder

ABSENT = -1e30  # finite, since some engines select by multiplying
_EXACT_IN_FLOAT32 = 1 << 24


def is_present(scores: Value) -> Value:
    return scores > ABSENT / 2


def candidate_scores(g: RuleBuilder, scores: Value, threshold: float, background: int) -> Value:
    """Take [images, classes, boxes]."""
    eligible = g.Where(scores > threshold, scores, ABSENT)
    if background < 0:
        return eligible
    return g.Where(along(g.Equal(iota(g, size(scores, 1)), background), 1, 3), ABSENT, eligible)


def is_within(count: Size, limit: int) -> bool:
    """Say whether a limit, which is negative for none, is sure to cut nothing off."""
    return limit < 0 or (isinstance(count, int) and count <= limit)


def highest(g: RuleBuilder, scores: Value, limit: int) -> tuple[Value, Value]:
    """Return the highest scores along the last axis, at least one, and their places. An absent one has place 0."""
    *outer, count = sizes(scores)
    if limit < 0 and not isinstance(count, int) and g.settings.pads_detections:
        raise Refusal(
            "--nms fixed needs a limit on the boxes, but the op sets none and their number is dynamic: "
            "fix it with --input-shape, or use --nms none"
        )
    if limit == 0:
        scores = full(g, [*outer, 1], ABSENT, scores.dtype)
        kept: Size = 1
    elif isinstance(count, int) and count > 0:
        kept = count if limit < 0 else min(count, limit)
    else:
        scores = g.Concat(scores, full(g, [*outer, max(limit, 1)], ABSENT, scores.dtype), axis=len(outer))
        kept = count + 1 if limit < 0 else limit
    best, places = g.several("TopK", scores, [kept], axis=len(outer))
    return best, g.Where(is_present(best), places, 0)


def stable_order(g: RuleBuilder, keys: Value, bound: Size, is_valid: Value) -> Value:
    """Return the places that sort [images, rows] of integers below a bound, with the invalid rows last."""
    count = size(keys, 1)
    is_large = not isinstance(count, int) or (isinstance(bound, int) and (bound + 1) * count > _EXACT_IN_FLOAT32)
    # Engines break ties as they like, and few of them sort integers or sort upwards.
    distinct = g.cast(g.Where(is_valid, keys, bound) * count + iota(g, count), "float64" if is_large else "float32")
    return g.several("TopK", -distinct, [count], axis=1)[1]


def look_up(g: RuleBuilder, table: Value, index: Value) -> Value:
    """Gather rows. A table that may be empty gets a spare one, for the absent candidates to point at."""
    length, *rest = sizes(table)
    if not isinstance(length, int) or length == 0:
        table = g.Concat(table, full(g, [1, *rest], 0, table.dtype), axis=0)
    return g.Gather(table, index)


def at_least_one(count: Size) -> Size:
    """Make a size fit to divide by."""
    divisor: Size = max(count, 1)
    return divisor
