"""Drop the nodes that no output depends on."""

from __future__ import annotations

from ..graph import Graph, Value


def remove_dead_nodes(graph: Graph) -> None:
    _sweep(graph, set())


def _sweep(graph: Graph, live: set[Value | None]) -> None:
    live.update(graph.outputs)
    kept = []
    for node in reversed(graph.nodes):
        if not live.isdisjoint(node.outputs):
            kept.append(node)
            live.update(node.inputs)
            for inner in node.graphs.values():
                _sweep(inner, live)
    graph.nodes = kept[::-1]
