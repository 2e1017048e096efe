"""Find the first Paddle op whose result differs, by comparing inner values a batch at a time."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..paddle.program import COMBINE, SPLIT, Op, Var
from .compare import Difference
from .dataflow import Dataflow

BATCH = 40  # all the inner values of a large model do not fit in memory

# Compares values on both engines, and leaves out those that it cannot compare.
Comparer = Callable[[Sequence[Var]], Mapping[Var, Difference]]


class Culprit(NamedTuple):
    op: Op
    difference: Difference
    unchecked: list[Op]  # ops just before it whose results cannot be compared


def find_culprit(flow: Dataflow, outputs: Sequence[Var], compare_values: Comparer) -> Culprit | None:
    """Walk back from the outputs that differ, to a value that differs although all that its op reads agrees."""
    known: dict[Var, Difference] = {}
    tried: set[Var] = set()
    first = None
    while True:
        suspects = flow.upstream([first] if first else outputs, lambda var: var in known and not known[var].misses)
        fresh = [var for var in suspects if var not in tried and var in flow.probes and var in flow.labels]
        if not fresh:
            break
        in_order = sorted(fresh, key=flow.positions.__getitem__)
        batch = list(dict.fromkeys(fresh[:BATCH] + in_order[:: len(fresh) // BATCH + 1]))
        tried.update(batch)
        known.update(compare_values(batch))
        first = min((var for var in known if known[var].misses), key=flow.positions.__getitem__, default=None)
    if first is None:
        return None
    before = [flow.producers[var] for var in suspects if var not in known]
    op = flow.producers[first]
    if op.name == SPLIT and before:  # a list is compared through its members
        op = before[0]
    others = {other.origin: other for other in before if other.name not in (COMBINE, SPLIT) and _computes(other)}
    return Culprit(op, known[first], [other for origin, other in others.items() if origin != op.origin])


def _computes(op: Op) -> bool:
    return any(op.operands)
