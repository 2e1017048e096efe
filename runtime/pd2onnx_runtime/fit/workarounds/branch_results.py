"""For engines that plan memory before they know the sizes of an `If`'s results: copy those by their sizes."""

from __future__ import annotations

from ...graph import Builder, Graph, Node, Value
from ...onnx_ops.info import TensorInfo


def copy_branch_results(g: Builder, graph: Graph) -> None:
    nodes, graph.nodes = graph.nodes, []
    for node in nodes:
        for inner in node.graphs.values():
            copy_branch_results(g, inner)
        graph.nodes.append(node)
        for index, result in enumerate(node.outputs if node.op == "If" else ()):
            if result.count is None and not result.is_sequence:
                own = node.outputs[index] = Value(g, result, node)
                sizes = Node("Shape", [own], {}, node.origin)
                sizes.outputs = [Value(g, TensorInfo("int64", (own.rank,)), sizes)]
                # Its readers keep their value, which now comes from the copy.
                result.node = Node("Expand", [own, *sizes.outputs], {}, node.origin)
                result.node.outputs = [result]
                graph.nodes += [sizes, result.node]
