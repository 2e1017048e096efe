"""For an engine that computes on quantized levels as long as it can, and carries their scale past ops that mind."""

from __future__ import annotations

from ...graph import Builder, Graph, Node, Value
from ...helpers.dequantizing import MOVES, is_dequantized
from ...helpers.rewriting import made_by
from .boundaries import copy_of

_PRODUCTS = ("Gemm", "MatMul")
_TAKING_LEVELS = ("Add", "Conv", "ConvTranspose", "Shape", *_PRODUCTS, *MOVES)
# In a quantized graph, it takes any constant factor or subtrahend for part of a dequantizer.
_SCALING = ("BatchNormalization", "Div", "Mul", "Sub")
_MINDING_SCALES = (
    *("AveragePool", "DepthToSpace", "Flatten", "InstanceNormalization", "LayerNormalization", "Pad", "ReduceMax"),
    *("ReduceMean", "ReduceMin", "ReduceSum", "Reshape", *_PRODUCTS),
)
_ENDING_SCALES = (
    *("Conv", "ConvTranspose", "Erf", "Exp", "HardSigmoid", "HardSwish", "Max", "QuantizeLinear", "Sigmoid"),
    *("Softmax", "Tanh", *_PRODUCTS),
)
# Their constants can end up on the wrong axis there, or with one channel's number for all.
_MERGED_INTO_QUANTIZERS = ("Add", "Clip", "Conv", "ConvTranspose", "Gemm", "Relu", *_SCALING)


def fence_levels(g: Builder) -> None:
    """The engine carries nothing past a copy."""
    if any(node.op == "DequantizeLinear" and not node.given(0).is_constant for node in g.graph.walk()):
        _Fences(g).put_in(g.graph)


class _Fences:
    def __init__(self, g: Builder) -> None:
        self._g = g
        self._scaled: set[Value] = set()  # may still carry a scale or a shift
        self._linear: set[Value] = set()  # have met no product since a quantized linear layer

    def put_in(self, graph: Graph) -> None:
        g, copies = self._g, dict[Value, Value]()
        nodes, graph.nodes = graph.nodes, []
        with g.inside(graph):
            for node in nodes:
                g.origin = node.origin
                for index, x in enumerate(node.inputs):
                    if x is not None and self._is_needed(x, node):
                        node.inputs[index] = copies[x] = copies[x] if x in copies else copy_of(g, x)
                if node.op == "QuantizeLinear" and made_by(node.given(0)) in _MERGED_INTO_QUANTIZERS:
                    # Unlike a copy, this still joins the layer before it.
                    x = node.given(0)
                    (node.inputs[0],) = g.add(Node("LeakyRelu", [x], {"alpha": 1.0}, node.origin), [x])
                self._follow(node)
                for inner in node.graphs.values():
                    self.put_in(inner)
                graph.nodes.append(node)

    def _is_needed(self, x: Value, reader: Node) -> bool:
        if x.node is None or x.dtype not in ("float32", "float16"):
            return False
        if x.node.op == "Concat" and reader.op in ("Clip", "QuantizeLinear", "Relu"):
            return True  # it would move a quantizer before the join
        if reader.op == "Softmax" and x in self._linear:
            return True  # its kernel for attention cannot take quantized weights
        if x.node.op in _PRODUCTS and is_dequantized(x.node.given(0)):  # only a bias ends its scale for each column
            return x.node.input(2) is None and not _adds_bias(reader)
        if is_dequantized(x):
            return reader.op not in _TAKING_LEVELS or (reader.op == "Add" and bool(_constants(reader)))
        return x in self._scaled and (reader.op in _MINDING_SCALES or _shifts_unevenly(reader))

    def _follow(self, node: Node) -> None:
        if _starts_scale(node) or (node.op not in _ENDING_SCALES and not self._scaled.isdisjoint(node.inputs)):
            self._scaled.update(node.outputs)
        if _is_linear(node) or (node.op not in _PRODUCTS and not self._linear.isdisjoint(node.inputs)):
            self._linear.update(node.outputs)


def _constants(node: Node) -> list[Value]:
    return [x for x in node.inputs if x is not None and x.is_constant]


def _starts_scale(node: Node) -> bool:
    if node.op == "Add" and any(is_dequantized(node.given(side)) for side in (0, 1)):
        return not _adds_bias(node)
    return (node.op in _SCALING and bool(_constants(node))) or _shifts_unevenly(node)


def _is_linear(node: Node) -> bool:
    weight = node.given(1).node if node.op in _PRODUCTS else None
    return weight is not None and weight.op == "DequantizeLinear" and weight.given(0).is_constant


def _adds_bias(node: Node) -> bool:
    follows_product = node.op == "Add" and any(made_by(node.given(side)) in _PRODUCTS for side in (0, 1))
    return follows_product and any(bias.shape[-1:] == (bias.count,) for bias in _constants(node))


def _shifts_unevenly(node: Node) -> bool:
    return node.op in ("Add", "Sub") and any(x.count != 1 for x in _constants(node)) and not _adds_bias(node)
