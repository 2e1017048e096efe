"""Read sizes straight from a shape, instead of taking it apart into scalars and joining them again."""

from __future__ import annotations

import itertools

from ..graph import Builder, Node, Value
from .sweep import Pass, Readers

_SCALAR_ARITHMETIC = ("Add", "Div", "Mul", "Sub")


def _picked(value: Value) -> tuple[Value, list[int]] | None:
    """Return the short integer vector that a value is gathered from, and the positions."""
    node = value.node
    if node is None or node.op != "Gather" or not node.given(0).can_have_entries or value.rank > 1:
        return None
    positions = node.given(1).constant()
    return None if positions is None else (node.given(0), positions.reshape(-1).tolist())


def _unsqueeze(g: Builder, node: Node, readers: Readers) -> Value | None:
    x = node.given(0)
    if x.rank or node.outputs[0].rank != 1 or not x.can_have_entries:
        return None
    if picked := _picked(x):
        return g.Gather(*picked)
    # Done on vectors, the arithmetic needs no Unsqueeze at all.
    if (inner := readers.sole_producer(x, *_SCALAR_ARITHMETIC)) and all(map(_is_cheap_as_vector, inner.inputs)):
        return g.emit(inner.op, *(g.Unsqueeze(value, [0]) for value in inner.inputs))
    return None


def _is_cheap_as_vector(value: Value | None) -> bool:
    return value is not None and (value.is_constant or _picked(value) is not None)


def _concat(g: Builder, node: Node, readers: Readers) -> Value | None:
    if not node.outputs[0].can_have_entries:
        return None
    parts = [(part, _picked(part)) for part in node.inputs if part is not None]
    runs = [list(run) for _, run in itertools.groupby(parts, lambda part: id(part[1][0]) if part[1] else object())]
    if len(runs) == len(parts):
        return None
    merged = []
    for run in runs:
        positions = [position for _, picked in run if picked for position in picked[1]]
        first, picked = run[0]
        merged.append(g.Gather(picked[0], positions) if picked else first)
    return merged[0] if len(merged) == 1 else g.Concat(*merged, axis=0)


PASS: Pass = {"Unsqueeze": _unsqueeze, "Concat": _concat}
