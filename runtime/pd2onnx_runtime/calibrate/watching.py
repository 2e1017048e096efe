"""Where in a graph an error can be measured."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..graph import Graph, Node, Value
from ..onnx_ops.creation import RANDOM_OPS
from ..quantize.layers import Layer

# The least change to their input may reorder or replace their results.
CHOOSING = {"ArgMax", "ArgMin", "Compress", "NonMaxSuppression", "NonZero", "TopK", "Unique"}


class Watch(NamedTuple):
    values: list[Value]  # floats that move smoothly with the layers' errors
    layers: list[int]  # the positions of the layers that they depend on
    outputs: list[int]  # the positions of the graph's outputs that can be compared element by element


def inner_nodes(node: Node) -> list[Node]:
    return [node, *(inner for graph in node.graphs.values() for inner in graph.walk())]


def _reads(node: Node) -> Iterator[Value]:
    for inner in inner_nodes(node):
        yield from (value for value in inner.inputs if value is not None)
        yield from (value for graph in inner.graphs.values() for value in graph.outputs)


def find_watch(graph: Graph, layers: Sequence[Layer]) -> Watch:
    """Outputs alone will not do: a confident softmax hides any error, and an NMS magnifies the least."""
    weighted = {layer.node for layer in layers}
    smooth: set[Value] = set()
    erratic: set[Value] = set()
    ends: list[Value] = []
    for node in graph.nodes:
        reads, members = list(_reads(node)), inner_nodes(node)
        is_moved = not (smooth.isdisjoint(reads) and weighted.isdisjoint(members)) and node.op not in ("Shape", "Size")
        ops = {member.op for member in members}
        if not erratic.isdisjoint(reads) or ops & RANDOM_OPS or (is_moved and ops & CHOOSING):
            erratic.update(node.outputs)
            ends += reads if node.op not in ("Shape", "Size") else []
        elif is_moved:
            smooth.update(node.outputs)
    ends = [value for value in (*graph.outputs, *ends) if value in smooth]
    found = [value for value in graph.outputs if value in smooth] + _last_results(ends, smooth, layers)
    values = [value for value in dict.fromkeys(found) if value.dtype == "float32" and not value.is_sequence]
    upstream = _upstream(graph, values)
    return Watch(
        values,
        [index for index, layer in enumerate(layers) if layer.node in upstream],
        [
            index
            for index, value in enumerate(graph.outputs)
            if value not in erratic or (value.dtype.startswith("int") and value.node and value.node.op == "ArgMax")
        ],
    )


def _last_results(ends: Iterable[Value], smooth: set[Value], layers: Sequence[Layer]) -> list[Value]:
    """Walk back to the layers, but not into the branches of a residual sum, where a small one would count as much."""
    results = {layer.result for layer in layers}
    results |= {value for value in smooth if _is_biased(value, results)}

    found, pending, seen = [], list(ends), set()
    for value in pending:
        if value in seen or value.node is None:
            continue
        seen.add(value)
        sources = [source for source in _reads(value.node) if source in smooth]
        is_residual = value.node.op in ("Add", "Sum") and len(sources) > 1 and not results.isdisjoint(sources)
        if value in results or is_residual or value.node.graphs:
            found.append(value)
        else:
            pending += sources
    return found


def _is_biased(value: Value, results: set[Value]) -> bool:
    node = value.node
    if node is None or node.op != "Add":
        return False
    return any(
        a in results and b.is_constant for a, b in [(node.given(0), node.given(1)), (node.given(1), node.given(0))]
    )


def _upstream(graph: Graph, values: Iterable[Value]) -> set[Node]:
    needed, nodes = set(values), set()
    for node in reversed(graph.nodes):
        if not needed.isdisjoint(node.outputs):
            nodes.update(inner_nodes(node))
            needed.update(_reads(node))
    return nodes
