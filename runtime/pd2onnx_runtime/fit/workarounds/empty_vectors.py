"""For engines that read a stored tensor without elements as a scalar: compute it instead."""

from __future__ import annotations

from ...base.dims import static_shape
from ...base.dtypes import DType
from ...graph import Builder, Graph, Node, Value
from ...onnx_ops.info import TensorInfo


def compute_empty_vectors(g: Builder, everywhere: bool = False) -> None:
    """By default only the vectors that control flow carries. An empty list of sizes or axes is always stored."""
    whole, start, known = g.graph, Graph(), dict[tuple[DType, object], Value]()

    def computed(value: Value) -> Value:
        if not value.is_constant or value.count or (value.rank > 1 and not everywhere):
            return value
        if (key := (value.dtype, value.shape)) not in known:
            shape = g.tensor(static_shape(value.shape) or ())
            fill = Node("ConstantOfShape", [shape], {"value": g.constant([0], value.dtype)}, g.origin)
            known[key] = g.add(fill, [TensorInfo(value.dtype, value.shape)])[0]
        return known[key]

    readers = [node for node in g.graph.walk() if node.graphs or everywhere]
    with g.inside(start):
        for node in readers:
            g.origin = node.origin
            node.inputs = [
                computed(value) if value is not None and not _is_parameter(node, index, value) else value
                for index, value in enumerate(node.inputs)
            ]
            for inner in node.graphs.values():
                inner.outputs = list(map(computed, inner.outputs))
        if everywhere:
            whole.outputs = list(map(computed, whole.outputs))
    whole.nodes[:0] = start.nodes


def _is_parameter(node: Node, index: int, value: Value) -> bool:
    is_listing = node.op in ("ConstantOfShape", "Expand", "Reshape", "Resize", "Tile") or node.op.startswith("Reduce")
    return is_listing and value.rank == 1 and (index > 0 or node.op == "ConstantOfShape")
