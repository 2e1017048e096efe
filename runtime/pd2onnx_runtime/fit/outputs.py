"""ONNX wants each output of a graph to be a distinct result of one of that graph's own nodes."""

from __future__ import annotations

from ..graph import Builder, Graph, Node, Value


def own_outputs(g: Builder, graph: Graph) -> None:
    available = {value for node in graph.nodes for value in node.outputs}
    for node in graph.nodes:
        g.origin = node.origin
        for inner in node.graphs.values():
            own_outputs(g, inner)
    taken: set[Value] = set()
    with g.inside(graph):
        for index, value in enumerate(graph.outputs):
            if value not in available:
                value = _identity(g, value)
                if value in taken:  # an engine's rewrite has given the same result again
                    value = _identity(g, value)
            available.discard(value)
            taken.add(value)
            graph.outputs[index] = value


def _identity(g: Builder, value: Value) -> Value:
    return g.add(Node("Identity", [value], {}, g.origin), [value])[0]
