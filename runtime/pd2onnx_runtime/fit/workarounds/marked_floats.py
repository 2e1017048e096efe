"""For an engine that guesses the dtypes inside an `If` or a `Loop`, and drops a cast that it takes to do nothing."""

from __future__ import annotations

from ...base.dtypes import FLOATS, INTEGERS
from ...graph import Builder, Node


def mark_floats(g: Builder) -> None:
    """It knows the result of a unary op for a float."""
    for graph in [inner for node in g.graph.walk() for inner in node.graphs.values()]:
        nodes, graph.nodes = graph.nodes, []
        for node in nodes:
            if node.op == "Cast" and node.given(0).dtype in FLOATS and node.outputs[0].dtype in INTEGERS:
                with g.inside(graph):
                    for _ in range(2):
                        node.inputs[0] = g.add(Node("Neg", [node.given(0)], {}, node.origin), [node.given(0)])[0]
            graph.nodes.append(node)
