"""For engines that read a stored tensor of shape [0] as a scalar: compute those that control flow carries."""

from __future__ import annotations

from ..base.dtypes import DType
from ..graph import Builder, Graph, Node, Value
from ..onnx_ops.info import TensorInfo


def compute_empty_vectors(g: Builder) -> None:
    start, by_dtype = Graph(), dict[DType, Value]()

    def computed(value: Value) -> Value:
        if not value.is_constant or value.shape != (0,):
            return value
        if value.dtype not in by_dtype:
            fill = Node("ConstantOfShape", [g.tensor([0])], {"value": g.constant([0], value.dtype)}, g.origin)
            by_dtype[value.dtype] = g.add(fill, [TensorInfo(value.dtype, (0,))])[0]
        return by_dtype[value.dtype]

    carriers = [node for node in g.graph.walk() if node.graphs]
    with g.inside(start):
        for node in carriers:
            g.origin = node.origin
            node.inputs = [None if value is None else computed(value) for value in node.inputs]
            for inner in node.graphs.values():
                inner.outputs = list(map(computed, inner.outputs))
    g.graph.nodes[:0] = start.nodes
