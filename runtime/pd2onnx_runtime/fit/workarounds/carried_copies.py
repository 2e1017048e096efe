"""For engines that let control flow write into the buffers of its operands and results: give it buffers of its own."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ...graph import Builder, Graph, Node, Value
from ...onnx_ops.info import TensorInfo

_OPEN_END = (1 << 31) - 1


def copy_carried(g: Builder) -> None:
    _copy_in(g, g.graph, itertools.count(2))


def _copy_in(g: Builder, graph: Graph, numbers: Iterator[int]) -> None:
    nodes, graph.nodes = graph.nodes, []
    with g.inside(graph):
        for node in nodes:
            if node.graphs:
                _isolate(g, node, numbers)
            else:
                graph.nodes.append(node)


def _isolate(g: Builder, node: Node, numbers: Iterator[int]) -> None:
    for inner in node.graphs.values():
        _copy_in(g, inner, numbers)
        g.origin = node.origin
        with g.inside(inner):
            inner.outputs = [_copy(g, value, next(numbers)) for value in inner.outputs]
    outer = _copy_outer_values(g, node, numbers)
    if node.op == "Loop":
        node.inputs = [
            value if value is None or value.is_constant else _copy(g, value, next(numbers)) for value in node.inputs
        ]
        _reshape_counter(g, node.graphs["body"])
        _hold(g, node.graphs["body"], outer)
    g.graph.nodes.append(node)
    if node.op == "If":
        _hold(g, g.graph, outer)
    results, node.outputs = node.outputs, [Value(g, value, node) for value in node.outputs]
    for result, own in zip(results, node.outputs, strict=True):
        g.graph.nodes.append(_computing(result, Node("Identity", [own], {}, node.origin)))


def _copy(g: Builder, value: Value, number: int) -> Value:
    """Engines merge nodes that are alike, so each copy has a number of its own among its operands."""
    if value.rank > 2:  # this undoes a layout in blocks of channels
        value = g.add(Node("Expand", [value, g.tensor([1])], {}, g.origin), [value])[0]
    if value.rank:
        whole = [g.tensor([0]), g.tensor([_OPEN_END - number]), g.tensor([0])]
        return g.add(Node("Slice", [value, *whole], {}, g.origin), [value])[0]
    repeated = g.add(Node("Expand", [value, g.tensor([number])], {}, g.origin), [TensorInfo(value.dtype, (number,))])
    return g.add(Node("Gather", [*repeated, g.tensor(0)], {}, g.origin), [value])[0]


def _copy_outer_values(g: Builder, node: Node, numbers: Iterator[int]) -> list[Value]:
    """The engine fuses a value away, or changes its layout, without regard to the inner graphs that read it."""
    graphs = [*node.graphs.values()]
    nodes = [each for graph in graphs for each in graph.walk()]
    graphs += [inner for each in nodes for inner in each.graphs.values()]
    own = {value for graph in graphs for value in graph.inputs} | {value for each in nodes for value in each.outputs}
    read = [value for each in nodes for value in each.inputs if value is not None and not value.is_constant]
    read = [value for value in read if value not in own]
    copies = {value: _copy(g, value, next(numbers)) for value in dict.fromkeys(read)}
    for each in nodes:
        each.inputs = [None if value is None else copies.get(value, value) for value in each.inputs]
    return list(copies.values())


def _hold(g: Builder, graph: Graph, values: list[Value]) -> None:
    """Read values at the end of a graph, since each buffer is given away after what looks like its last reader."""
    with g.inside(graph):
        for value in values:
            g.add(Node("Size", [value], {}, g.origin), [TensorInfo("int64", ())])


def _reshape_counter(g: Builder, body: Graph) -> None:
    """Its buffer is a matrix of one element."""
    counter, body.inputs[0] = body.inputs[0], g.placeholder("int64", ())
    body.nodes.insert(0, _computing(counter, Node("Reshape", [body.inputs[0], g.tensor([], "int64")], {}, g.origin)))


def _computing(value: Value, node: Node) -> Node:
    """Make a node the source of a value, which its readers keep."""
    value.node, node.outputs = node, [value]
    return node
