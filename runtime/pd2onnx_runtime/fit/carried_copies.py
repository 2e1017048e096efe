"""For engines that let control flow write into the buffers of its operands and results: give it buffers of its own."""

from __future__ import annotations

from ..graph import Builder, Graph, Node, Value


def copy_carried(g: Builder, graph: Graph) -> None:
    nodes, graph.nodes = graph.nodes, []
    with g.inside(graph):
        for node in nodes:
            if node.graphs:
                _isolate(g, node)
            else:
                graph.nodes.append(node)


def _isolate(g: Builder, node: Node) -> None:
    for inner in node.graphs.values():
        copy_carried(g, inner)
        g.origin = node.origin
        with g.inside(inner):
            inner.outputs = [_copy(g, value) for value in inner.outputs]
    if node.op == "Loop":
        node.inputs = [value if value is None or value.is_constant else _copy(g, value) for value in node.inputs]
    g.graph.nodes.append(node)
    # Its readers keep their values, which now come from the copies.
    results, node.outputs = node.outputs, [Value(g, value, node) for value in node.outputs]
    for result, own in zip(results, node.outputs, strict=True):
        result.node = Node("Identity", [own], {}, node.origin)
        result.node.outputs = [result]
        g.graph.nodes.append(result.node)


def _copy(g: Builder, value: Value) -> Value:
    return g.add(Node("Identity", [value], {}, g.origin), [value])[0]
