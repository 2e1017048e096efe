"""One forward sweep that offers every node to a rewriter."""

from __future__ import annotations

from .builder import Builder, Rewriter
from .ir import Graph, Value


def rewrite(g: Builder, rewriter: Rewriter) -> None:
    """Rebuild `g.graph`. The rewriter returns None to keep a node, or emits and returns its new results.

    It also sees each node that it emits itself, so it must not emit the node that it was given.
    """
    g.forget_computed()
    g.rewriter = rewriter
    try:
        _sweep(g, g.graph, {})
    finally:
        g.rewriter = None


def _sweep(g: Builder, graph: Graph, replaced: dict[Value, Value]) -> None:
    nodes, graph.nodes = graph.nodes, []
    with g.inside(graph):
        for node in nodes:
            if not replaced.keys().isdisjoint(node.inputs):
                node.inputs = [None if value is None else replaced.get(value, value) for value in node.inputs]
            for inner in node.graphs.values():
                _sweep(g, inner, replaced)
            g.origin = node.origin
            results = g.admit(node)
            if results is not node.outputs:
                replaced.update(zip(node.outputs, results, strict=True))
    graph.outputs = [replaced.get(value, value) for value in graph.outputs]
