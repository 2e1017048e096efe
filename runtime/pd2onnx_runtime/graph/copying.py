"""Try something on a graph without changing it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .builder import Builder
from .ir import Graph, Node, Value


@contextmanager
def copied(g: Builder) -> Iterator[Builder]:
    """Give the builder a copy of its graph for a while. Constants never change, and are shared."""
    graph, losses = g.graph, len(g.losses)
    g.graph = _copy(g, graph, {})
    g.forget_computed()
    try:
        yield g
    finally:
        g.graph, g.rewriter = graph, None
        g.forget_computed()
        del g.losses[losses:]


def _copy(g: Builder, graph: Graph, twins: dict[Value, Value]) -> Graph:
    copy = Graph()
    twins.update((value, Value(g, value, name=value.name)) for value in graph.inputs)
    copy.inputs = [twins[value] for value in graph.inputs]
    for node in graph.nodes:
        inputs = [None if value is None else twins.get(value, value) for value in node.inputs]
        graphs = {name: _copy(g, inner, twins) for name, inner in node.graphs.items()}
        copy.nodes.append(twin := Node(node.op, inputs, dict(node.attrs), node.origin, graphs))
        twin.outputs = [Value(g, value, twin) for value in node.outputs]
        twins.update(zip(node.outputs, twin.outputs, strict=True))
    copy.outputs = [twins.get(value, value) for value in graph.outputs]
    return copy
