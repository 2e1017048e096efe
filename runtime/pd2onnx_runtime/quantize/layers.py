"""The nodes that have a weight worth storing in int8."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..graph import Graph, Node, Value
from ..passes.half_hazards import Hazards
from ..passes.lazy_weights import rows_of

LEAST_STORED = 1024  # elements; a smaller weight saves less than its nodes take
_LEAST_COMPUTED = 16
# For each op, the inputs that are weights and the axis of their output channels.
_WEIGHTS = {
    "Conv": {1: 0},
    "ConvTranspose": {1: 1},
    "DeformConv": {1: 0},
    "Gather": {0: 0},
    "Gemm": {1: 1},
    "GRU": {1: 1, 2: 1},
    "LSTM": {1: 1, 2: 1},
    "MatMul": {0: -2, 1: -1},
    "RNN": {1: 1, 2: 1},
}
_MAGNITUDES = (1e-20, 1e20)  # of a weight whose steps float32 holds


class Layer(NamedTuple):
    node: Node
    slot: int  # of the weight among the node's inputs
    axis: int  # of the weight's output channels
    result: Value  # after the rectifier that follows a convolution, since engines fuse it
    can_compute: bool  # in int8; otherwise only its weight can be quantized

    @property
    def weight(self) -> Value:
        return self.node.given(self.slot)

    @property
    def x(self) -> Value:
        return self.node.given(0)

    @property
    def channel_axis(self) -> int:
        """Of the input and of the result."""
        return 1 if self.node.op == "Conv" else self.x.rank - 1

    @property
    def is_worth_storing(self) -> bool:
        return (self.weight.count or 0) >= LEAST_STORED

    def over_weight(self, per_input: Array) -> Array:
        """Shape one number for each channel of the input so that it broadcasts over the weight."""
        if self.node.op != "Conv":
            return per_input.reshape((-1, 1) if self.axis else (1, -1))
        groups, filters = self.node.attr("group"), self.weight.shape[0]
        assert isinstance(filters, int)
        rows = per_input.reshape(groups, -1, *[1] * (self.weight.rank - 2))
        return rows if groups == 1 else np.repeat(rows, filters // groups, axis=0)


def readers_of(graph: Graph) -> dict[Value, list[Node]]:
    readers: dict[Value, list[Node]] = defaultdict(list)
    for node in graph.walk():
        returned = [value for inner in node.graphs.values() for value in inner.outputs]
        for value in dict.fromkeys([*node.inputs, *returned]):
            if value is not None:
                readers[value].append(node)
    return readers


def find_layers(graph: Graph) -> list[Layer]:
    """In the order of the graph's nodes, those inside loops and branches too."""
    readers, outermost, layers = readers_of(graph), set(graph.nodes), []
    for node in graph.walk():
        for slot, axis in _WEIGHTS.get(node.op, {}).items():
            weight = node.given(slot)
            if not weight.is_constant or weight.dtype != "float32" or weight.rank < 2:
                continue
            axis = 0 if node.op == "Gemm" and node.attr("transB") else axis % weight.rank
            result = _rectified(node.outputs[0], readers, graph) if node.op == "Conv" else node.outputs[0]
            layer = Layer(node, slot, axis, result, node in outermost and slot == 1 and _can_compute(node, readers))
            if (layer.can_compute or layer.is_worth_storing) and _is_ordinary(weight):
                layers.append(layer)
    return layers


def _can_compute(node: Node, readers: dict[Value, list[Node]]) -> bool:
    x, weight, bias = node.given(0), node.given(1), node.input(2)
    if (
        node.op not in ("Conv", "Gemm", "MatMul")
        or x.is_constant
        or x.rank < 2
        or node.attrs.keys() & {"alpha", "beta", "transA"}
    ):
        return False
    if len(readers[weight]) > 1 and (weight.count or 0) >= LEAST_STORED:  # each reader would need its own copy
        return False
    if bias is not None and not (bias.is_foldable and bias.shape == node.outputs[0].shape[1:2]):
        return False
    return (node.op == "Conv" or weight.rank == 2) and (weight.count or 0) >= _LEAST_COMPUTED


def _rectified(value: Value, readers: dict[Value, list[Node]], graph: Graph) -> Value:
    if len(readers[value]) != 1 or value in graph.outputs:
        return value
    return (
        readers[value][0].outputs[0] if readers[value][0].op == "Relu" and readers[value][0] in graph.nodes else value
    )


def _is_ordinary(weight: Value) -> bool:
    largest = np.max([np.abs(rows).max(initial=0) for rows in rows_of(weight)])
    return bool(_MAGNITUDES[0] < largest < _MAGNITUDES[1])


def safe_to_store(graph: Graph, layers: Sequence[Layer]) -> list[int]:
    """The positions of the layers that can do with an int8 weight, as far as the graph alone can tell."""
    hazards = Hazards(graph, is_normalized=True)
    tables = {layer.node for layer in layers if layer.node.op == "Gather" and layer.result in hazards.exact}
    exact = tables | hazards.exact_layers
    return [index for index, layer in enumerate(layers) if layer.is_worth_storing and layer.node not in exact]
