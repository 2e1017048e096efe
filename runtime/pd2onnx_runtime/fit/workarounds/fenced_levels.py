"""For an engine that computes on quantized levels for as long as it can, and carries their scale past ops that mind."""

from __future__ import annotations

from ...graph import Builder, Graph, Node, Value
from ...helpers.dequantizing import MOVES, is_dequantized
from .boundaries import copy_of

_PRODUCTS = ("Gemm", "MatMul")
_TAKING_LEVELS = ("Add", "Conv", "ConvTranspose", "Shape", *_PRODUCTS, *MOVES)
# In a quantized graph, it takes any constant factor or subtrahend for part of a dequantizer.
_SCALING = ("BatchNormalization", "Div", "Mul", "Sub")
# Their constants can end up on the wrong axis there, or with one channel's number for all.
_MERGED_INTO_QUANTIZERS = ("Add", "Clip", "Conv", "ConvTranspose", "Gemm", "Relu", *_SCALING)
_MINDING_SCALES = (
    *("AveragePool", "DepthToSpace", "Flatten", "InstanceNormalization", "LayerNormalization", "Pad", "ReduceMax"),
    *("ReduceMean", "ReduceMin", "ReduceSum", "Reshape", *_PRODUCTS),
)
_ENDING_SCALES = (
    *("Conv", "ConvTranspose", "Erf", "Exp", "HardSigmoid", "HardSwish", "Max", "QuantizeLinear", "Sigmoid"),
    *("Softmax", "Tanh", *_PRODUCTS),
)


def fence_levels(g: Builder) -> None:
    """The engine carries nothing past a copy."""
    if any(node.op == "DequantizeLinear" and not node.given(0).is_constant for node in g.graph.walk()):
        _fence_in(g, g.graph, set(), set())


def _fence_in(g: Builder, graph: Graph, scaled: set[Value], linear: set[Value]) -> None:
    """The sets hold what may still carry a constant factor, and what has met no product since a linear layer."""
    nodes, graph.nodes = graph.nodes, []
    fenced: dict[Value, Value] = {}
    with g.inside(graph):
        for node in nodes:
            g.origin = node.origin
            for index, x in enumerate(node.inputs):
                # Its kernel for attention cannot take the quantized weights of a linear layer.
                if x is not None and (_needs_fence(x, node, x in scaled) or (node.op == "Softmax" and x in linear)):
                    if x not in fenced:
                        fenced[x] = copy_of(g, x)
                    node.inputs[index] = fenced[x]
            if node.op == "QuantizeLinear" and (x := node.given(0)).node and x.node.op in _MERGED_INTO_QUANTIZERS:
                # Unlike a copy, this still joins the layer before it.
                (node.inputs[0],) = g.add(Node("LeakyRelu", [x], {"alpha": 1.0}, node.origin), [x])
            if _carries(node, scaled) or (node.op in _SCALING and _has_constant(node)) or _shifts_unevenly(node):
                scaled.update(node.outputs)
            if _is_linear(node) or (node.op not in _PRODUCTS and not linear.isdisjoint(node.inputs)):
                linear.update(node.outputs)
            for inner in node.graphs.values():
                _fence_in(g, inner, scaled, linear)
            graph.nodes.append(node)


def _carries(node: Node, scaled: set[Value]) -> bool:
    return node.op not in _ENDING_SCALES and not scaled.isdisjoint(node.inputs)


def _is_linear(node: Node) -> bool:
    weight = node.given(1).node if node.op in _PRODUCTS else None
    return weight is not None and weight.op == "DequantizeLinear" and weight.given(0).is_constant


def _has_constant(node: Node) -> bool:
    return any(x is not None and x.is_constant for x in node.inputs)


def _shifts_unevenly(node: Node) -> bool:
    """By a constant of several numbers that is no layer's bias."""
    if node.op not in ("Add", "Sub") or any(x is not None and x.node and x.node.op in _PRODUCTS for x in node.inputs):
        return False
    return any(x is not None and x.is_constant and x.count != 1 for x in node.inputs)


def _needs_fence(x: Value, reader: Node, is_scaled: bool) -> bool:
    if x.node is None or x.dtype not in ("float32", "float16"):
        return False
    if x.node.op == "Concat" and reader.op in ("Clip", "QuantizeLinear", "Relu"):
        return True  # it would move a quantizer before the join
    if x.node.op in _PRODUCTS and is_dequantized(x.node.given(0)):  # only a bias ends its scale for each column
        return x.node.input(2) is None and not (reader.op == "Add" and _has_constant(reader))
    if is_dequantized(x):
        return reader.op not in _TAKING_LEVELS or _shifts_unevenly(reader)
    return is_scaled and (reader.op in _MINDING_SCALES or _shifts_unevenly(reader))
