"""For an engine that computes on quantized levels for as long as it can, and carries their scale past ops that mind."""

from __future__ import annotations

from ...graph import Builder, Graph, Node, Value
from ...helpers.dequantizing import MOVES, is_dequantized
from .boundaries import copy_of

_PRODUCTS = ("Gemm", "MatMul")
_TAKING_LEVELS = ("Add", "Conv", "ConvTranspose", "Shape", *_PRODUCTS, *MOVES)
# In a quantized graph, it takes any constant factor or subtrahend for part of a dequantizer.
_SCALING = ("BatchNormalization", "Div", "Mul", "Sub")
_MINDING_SCALES = ("AveragePool", "DepthToSpace", "Flatten", "InstanceNormalization", "Pad", "Reshape", *_PRODUCTS)
_ENDING_SCALES = (
    *("Conv", "ConvTranspose", "Erf", "Exp", "HardSigmoid", "HardSwish", "Max", "QuantizeLinear", "Sigmoid"),
    *("Softmax", "Tanh", *_PRODUCTS),
)


def fence_levels(g: Builder) -> None:
    """The engine carries nothing past a copy."""
    if any(node.op == "DequantizeLinear" and not node.given(0).is_constant for node in g.graph.walk()):
        _fence_in(g, g.graph, set())


def _fence_in(g: Builder, graph: Graph, scaled: set[Value]) -> None:
    nodes, graph.nodes = graph.nodes, []
    fenced: dict[Value, Value] = {}
    with g.inside(graph):
        for node in nodes:
            g.origin = node.origin
            for index, x in enumerate(node.inputs):
                if x is not None and _needs_fence(x, node, x in scaled):
                    if x not in fenced:
                        fenced[x] = copy_of(g, x)
                    node.inputs[index] = fenced[x]
            carries = node.op not in _ENDING_SCALES and not scaled.isdisjoint(node.inputs)
            if carries or (node.op in _SCALING and _has_constant(node)):
                scaled.update(node.outputs)
            for inner in node.graphs.values():
                _fence_in(g, inner, scaled)
            graph.nodes.append(node)


def _has_constant(node: Node) -> bool:
    return any(x is not None and x.is_constant for x in node.inputs)


def _needs_fence(x: Value, reader: Node, is_scaled: bool) -> bool:
    if x.node is None or x.dtype not in ("float32", "float16"):
        return False
    if x.node.op == "Concat" and reader.op in ("Clip", "QuantizeLinear", "Relu"):
        return True  # it would move a quantizer before the join
    if x.node.op in _PRODUCTS and is_dequantized(x.node.given(0)):  # only a bias ends its scale for each column
        return x.node.input(2) is None and not (reader.op == "Add" and _has_constant(reader))
    return reader.op not in _TAKING_LEVELS if is_dequantized(x) else is_scaled and reader.op in _MINDING_SCALES
