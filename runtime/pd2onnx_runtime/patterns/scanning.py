"""A running combination along an axis, in as many steps as its size has bits."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.shapes import narrow, reshape, sizes

Parts = Sequence[Value]  # tensors that describe each element together
Combine = Callable[[Parts, Parts], Parts]  # associative; takes the earlier elements, then the later ones


def scan(g: Builder, parts: Parts, axis: int, combine: Combine) -> Parts:
    """Combine each element with all before it along an axis."""

    def doubled(parts: Parts, span: int | Value) -> list[Value]:
        """Each element covers `span` elements up to itself; make that twice as many."""
        tails = combine([narrow(p, axis, 0, -span) for p in parts], [narrow(p, axis, span) for p in parts])
        return [g.Concat(narrow(p, axis, 0, span), tail, axis=axis) for p, tail in zip(parts, tails, strict=True)]

    shapes = [sizes(part) for part in parts]
    count = shapes[0][axis]
    if isinstance(count, int):
        for bit in range(max(count - 1, 0).bit_length()):
            parts = doubled(parts, 1 << bit)
        return parts

    def step(_: Value, span: Value, *carried: Value) -> Step:
        return Step([span * 2, *doubled(carried, span)], span * 2 < count)

    return list(map(reshape, loop(g, step, [g.tensor(1), *parts], proceed=count > 1)[1:], shapes))
