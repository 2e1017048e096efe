"""Which nodes read each value, and how often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from .ir import Graph, Node, Value

Users = dict[Value | None, list[Node]]


def users_among(nodes: Iterable[Node]) -> Users:
    """A node stands once for each of its inputs that is the value."""
    users: Users = {}
    for node in nodes:
        for value in node.inputs:
            users.setdefault(value, []).append(node)
    return users


class Readers:
    """Counts only decide whether a rewrite pays; it is right either way."""

    def __init__(self, graph: Graph) -> None:
        self.counts: Counter[Value | None] = Counter()
        self.loops: list[Node] = []
        self._count(graph)

    def sole_producer(self, value: Value, *ops: str) -> Node | None:
        """Return the node that makes a value, if it is one of these ops and has no other reader."""
        node = value.node
        return node if node is not None and node.op in ops and self.is_unshared(value) else None

    def is_unshared(self, value: Value) -> bool:
        return self.counts[value] <= 1

    def _count(self, graph: Graph) -> None:
        self.counts.update(graph.outputs)
        self.counts.update([value for node in graph.nodes for value in node.inputs])
        for node in graph.nodes:
            for inner in node.graphs.values():
                self._count(inner)
                self.loops += [node] if node.op == "Loop" else []
                # Work must not move into a loop, so a read from outside counts twice.
                own = {value for member in inner.nodes for value in member.outputs}
                reads = (value for member in inner.nodes for value in member.inputs)
                self.counts.update(value for value in reads if value is not None and value.node and value not in own)
