"""Offer each node to the passes, keeping count of how often each value is read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from ..graph import Builder, Graph, Node, Value
from ..graph.rewrite import rewrite


class Readers:
    """Counts only decide whether a rewrite pays; it is right either way."""

    def __init__(self, graph: Graph) -> None:
        self.counts: Counter[Value | None] = Counter()
        self._count(graph)

    def sole_producer(self, value: Value, *ops: str) -> Node | None:
        """Return the node that makes a value, if it is one of these ops and has no other reader."""
        node = value.node
        return node if node is not None and node.op in ops and self.is_unshared(value) else None

    def is_unshared(self, value: Value) -> bool:
        return self.counts[value] <= 1

    def _count(self, graph: Graph) -> None:
        self.counts.update(graph.outputs)
        for node in graph.nodes:
            self.counts.update(node.inputs)
            for inner in node.graphs.values():
                self._count(inner)
                # Work must not move into a loop, so a read from outside counts twice.
                own = {value for member in inner.nodes for value in member.outputs}
                reads = (value for member in inner.nodes for value in member.inputs)
                self.counts.update(value for value in reads if value is not None and value.node and value not in own)


Rewrite = Callable[[Builder, Node, Readers], Value | Sequence[Value] | None]
Pass = Mapping[str, Rewrite]


def sweep(g: Builder, passes: Sequence[Pass]) -> None:
    readers = Readers(g.graph)
    counts, counted = readers.counts, set(g.graph.walk())
    by_op: dict[str, list[Rewrite]] = {}
    for op, function in (entry for table in passes for entry in table.items()):
        by_op.setdefault(op, []).append(function)

    def offer(node: Node) -> Sequence[Value] | None:
        for function in by_op.get(node.op, ()):
            if (results := function(g, node, readers)) is not None:
                return replace(node, [results] if isinstance(results, Value) else results)
        if node in counted:
            earlier = g.recall(node)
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

    rewrite(g, offer)
