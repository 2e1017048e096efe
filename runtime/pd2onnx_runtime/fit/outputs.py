"""ONNX wants each output of a graph to be a distinct result of one of that graph's own nodes."""

from __future__ import annotations

from ..graph import Builder, Graph, Node


def own_outputs(g: Builder, graph: Graph) -> None:
    available = {value for node in graph.nodes for value in node.outputs}
    for node in graph.nodes:
        g.origin = node.origin
        for inner in node.graphs.values():
            own_outputs(g, inner)
    with g.inside(graph):
        for index, value in enumerate(graph.outputs):
            if value in available:
                available.remove(value)
            else:
                graph.outputs[index] = g.add(Node("Identity", [value], {}, g.origin), [value])[0]
