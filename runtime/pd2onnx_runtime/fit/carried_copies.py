"""For engines that let control flow write into the buffers of its operands and results: give it buffers of its own."""

from __future__ import annotations

from typing import Any

from ..base.dtypes import ONNX_CODES
from ..graph import Builder, Graph, Node, Value


def copy_carried(g: Builder, graph: Graph) -> None:
    nodes, graph.nodes = graph.nodes, []
    copies = _Copies(g)
    with g.inside(graph):
        for node in nodes:
            if node.graphs:
                _isolate(g, node, copies)
            else:
                graph.nodes.append(node)


class _Copies:
    """The copies made in one graph. Those of one value must differ in their sources, or the engine merges them."""

    def __init__(self, g: Builder) -> None:
        self.g = g
        self._sources: dict[Value, Value] = {}

    def of(self, value: Value) -> Value:
        source = self._sources.get(value)
        self._sources[value] = value if source is None else _alike(self.g, "Cast", source, to=ONNX_CODES[value.dtype])
        return _alike(self.g, "Identity", self._sources[value])


def _isolate(g: Builder, node: Node, copies: _Copies) -> None:
    for inner in node.graphs.values():
        copy_carried(g, inner)
        g.origin, inner_copies = node.origin, _Copies(g)
        with g.inside(inner):
            inner.outputs = list(map(inner_copies.of, inner.outputs))
    if node.op == "Loop":
        node.inputs = [value if value is None or value.is_constant else copies.of(value) for value in node.inputs]
        _reshape_counter(g, node.graphs["body"])
    g.graph.nodes.append(node)
    results, node.outputs = node.outputs, [Value(g, value, node) for value in node.outputs]
    for result, own in zip(results, node.outputs, strict=True):
        g.graph.nodes.append(_computing(result, Node("Identity", [own], {}, node.origin)))


def _reshape_counter(g: Builder, body: Graph) -> None:
    """Its buffer is a matrix of one element."""
    counter, body.inputs[0] = body.inputs[0], g.placeholder("int64", ())
    body.nodes.insert(0, _computing(counter, Node("Reshape", [body.inputs[0], g.tensor([], "int64")], {}, g.origin)))


def _computing(value: Value, node: Node) -> Node:
    """Make a node the source of a value, which its readers keep."""
    value.node, node.outputs = node, [value]
    return node


def _alike(g: Builder, op: str, value: Value, **attrs: Any) -> Value:
    """Add a node that changes nothing, and that the builder would leave out."""
    return g.add(Node(op, [value], attrs, g.origin), [value])[0]
