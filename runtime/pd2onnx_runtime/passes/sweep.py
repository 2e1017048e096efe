"""Offer each node to a function that may replace it, keeping count of how often each value is read."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..graph.rewrite import rewrite

Offer = Callable[[Node, Readers], Sequence[Value] | None]


def sweep(g: Builder, offer: Offer, *, merges_equal_nodes: bool) -> None:
    """What the function emits is offered to it in turn."""
    readers = Readers(g.graph)
    counts, counted = readers.counts, set(g.graph.walk())

    def visit(node: Node) -> Sequence[Value] | None:
        if (results := offer(node, readers)) is not None:
            return replace(node, results)
        if node in counted:
            earlier = g.recall(node) if merges_equal_nodes else None
            return earlier and replace(node, earlier)
        counted.add(node)
        counts.update(node.inputs)
        return None

    def replace(node: Node, results: Sequence[Value]) -> Sequence[Value]:
        for old, new in zip(node.outputs, results, strict=True):
            counts[new] += counts.pop(old, 0)
        dead = [node] if node in counted else []
        for member in dead:
            counts.subtract(member.inputs)
            producers = dict.fromkeys(value.node for value in member.inputs if value is not None and value.node)
            unread = [maker for maker in producers if maker in counted and not any(map(counts.get, maker.outputs))]
            counted.difference_update(unread)
            dead += unread
        return results

    rewrite(g, visit)
