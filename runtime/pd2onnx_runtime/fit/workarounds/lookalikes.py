"""Keep lookups apart for an engine that takes them for equal when they read the same tensor."""

from __future__ import annotations

from collections import Counter

from ...graph import Builder, Node, Value
from ...graph.rewrite import rewrite
from ...helpers.facts import unreshaped
from .boundaries import copy_of

_LOOKUPS = ("Gather", "GatherND", "ScatterND")


def separate_lookalikes(g: Builder) -> None:
    """Each such node reads a copy one further down a chain, since equal copies would be merged too."""
    seen: Counter[Value] = Counter()
    copies: dict[Value, list[Value]] = {}

    def separate(node: Node) -> None:
        if (
            node.op not in _LOOKUPS
            or node.given(0).is_constant
            or all(x is None or x.is_constant for x in node.inputs[1:])
        ):
            return
        source = x = node.given(0)
        while (earlier := unreshaped(source)) is not None:
            source = earlier
        chain = copies.setdefault(x, [x])
        while len(chain) <= seen[source]:
            chain.append(copy_of(g, chain[-1]))
        node.inputs[0] = chain[seen[source]]
        seen[source] += 1

    rewrite(g, separate)
