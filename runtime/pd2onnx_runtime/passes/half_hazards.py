"""What half precision must keep away from, as far as the graph alone can tell.

Three things spread through it. Forwards go values of an unknown scale, from the inputs to the next normalization, and
values that grow, from integers and powers. Backwards go values that need all their digits: positions and angles.
"""

from __future__ import annotations

import numpy as np

from ..graph import Graph, Node, Value
from .lazy_weights import rows_of

RECURRENT = {"GRU", "LSTM", "RNN"}
WEIGHTED = {"Conv", "ConvTranspose", "DeformConv", "Einsum", "Gemm", "MatMul", *RECURRENT}
BOUNDED = {"Cos", "Erf", "HardSigmoid", "LayerNormalization", "Sigmoid", "Sin", "Softmax", "Tanh"}
_NORMALIZING = {f"{kind}Normalization" for kind in ("Batch", "Group", "Instance", "Lp", "RMS")}
_GROWING = {"CumSum", "Exp", "Pow", "Range", "ReduceProd", "ReduceSumSquare"}
_SHRINKING = BOUNDED | {"Div", "Log", "Reciprocal", "Sqrt"}
# The inputs of these ops that are positions or angles.
_POSITIONS = {
    **dict.fromkeys(("Ceil", "Cos", "Floor", "Mod", "NonMaxSuppression", "Round", "Sin", "Tan"), 0),
    **dict.fromkeys(("GridSample", "MaxRoiPool", "RoiAlign"), 1),
}
_LARGE_WEIGHT = 1000
_PICTURE_CHANNELS = 4
_HEAD = 1 << 16  # elements; a weight that gives positions is worth float32 up to this size


def is_square(node: Node) -> bool:
    return node.op == "Mul" and node.inputs[0] is node.inputs[1]


class Hazards:
    """`is_normalized` says that the model had batch norms, whose statistics fix the scale of its layers' results."""

    def __init__(self, graph: Graph, is_normalized: bool) -> None:
        self.is_normalized = is_normalized
        self.unscaled = {value for value in graph.inputs if value.dtype in ("float32", "float64")}
        self.growing: set[Value] = set()
        self.exact: set[Value] = set()
        self.exact_layers: set[Node] = set()  # they give positions, or their weights are frequencies or a basis
        self._magnitudes: dict[Value, float] = {}
        self._spread_forwards(graph)
        self._spread_backwards(graph)

    def magnitude(self, constant: Value) -> float:
        if constant not in self._magnitudes:
            self._magnitudes[constant] = float(np.max([np.abs(rows).max(initial=0) for rows in rows_of(constant)]))
        return self._magnitudes[constant]

    def _spread_forwards(self, graph: Graph) -> None:
        for node in graph.nodes:
            for inner in node.graphs.values():
                for marked in (self.unscaled, self.growing):
                    marked.update(own for own, given in zip(inner.inputs, node.inputs, strict=False) if given in marked)
                self._spread_forwards(inner)
                for marked in (self.unscaled, self.growing):
                    returned = zip(reversed(node.outputs), reversed(inner.outputs), strict=False)
                    marked.update(own for own, result in returned if result in marked and own.dtype == "float32")
            if self._may_grow(node):
                self.growing.update(node.outputs)
            if not node.graphs and self._is_unscaled(node):
                self.unscaled.update(value for value in node.outputs if "float" in value.dtype)

    def _may_grow(self, node: Node) -> bool:
        if node.op == "Cast":
            return node.given(0).dtype in ("int32", "int64", "float64")
        if node.op in _GROWING or is_square(node):
            return True
        return node.op not in _SHRINKING and not self.growing.isdisjoint(node.inputs)

    def _is_unscaled(self, node: Node) -> bool:
        constants = [value for value in node.inputs if value is not None and value.is_constant]
        if node.op == "Cast" and node.given(0).dtype in ("uint8", "int16", "uint16"):
            return True
        if node.op in WEIGHTED - RECURRENT and any(self.magnitude(value) > _LARGE_WEIGHT for value in constants):
            return True
        if self.unscaled.isdisjoint(node.inputs) or node.op in BOUNDED | RECURRENT | _NORMALIZING | {"Log"}:
            return False
        if node.op in WEIGHTED and constants:
            return not (self.is_normalized or _reads_picture(node))
        if node.op == "Clip":
            return len(constants) < 2
        if node.op == "Div":
            return node.given(1).is_constant
        return not (node.op == "Mul" and any(value is not None and _is_reciprocal(value) for value in node.inputs))

    def _spread_backwards(self, graph: Graph) -> None:
        """It ends at a trained layer, whose input is no position. A product with positions or samples is none."""
        signals: set[Value] = set()  # a logarithm shows what a basis in half precision leaks into quiet bins
        for node in reversed(list(graph.walk())):
            floats = [value for value in node.inputs if value is not None and value.dtype == "float32"]
            if node.op in _POSITIONS or (node.op == "Cast" and "int" in node.outputs[0].dtype):
                self.exact.add(node.given(_POSITIONS.get(node.op, 0)))
            is_exact, is_signal = not self.exact.isdisjoint(node.outputs), not signals.isdisjoint(node.outputs)
            if node.op in WEIGHTED:
                is_table = not (self.growing.isdisjoint(floats) and self.unscaled.isdisjoint(floats)) or _is_basis(node)
                is_head = is_exact and all((value.count or 0) <= _HEAD for value in floats if value.is_constant)
                if is_head or (is_table and (is_exact or is_signal)):
                    self.exact_layers.add(node)
                if not is_table and not (is_signal and _is_filter_bank(node)):
                    continue
            if node.op == "Log" or (is_signal and node.op not in BOUNDED):
                signals.update(floats)
            if is_exact:
                self.exact.update(floats)
                self.exact.update(value for inner in node.graphs.values() for value in inner.outputs)


def _reads_picture(node: Node) -> bool:
    channels = node.given(0).shape[1] if node.op == "Conv" and node.given(0).rank > 3 else None
    return isinstance(channels, int) and channels <= _PICTURE_CHANNELS


def _is_reciprocal(value: Value) -> bool:
    node = value.node
    return node is not None and (node.op == "Reciprocal" or (node.op == "Div" and node.given(0).is_constant))


def _is_basis(node: Node) -> bool:
    """A trained layer has its weight on the right, and sums over more than one feature."""
    is_product = node.op in ("Gemm", "MatMul")
    return node.op == "Einsum" or (is_product and (node.given(0).is_constant or node.given(0).shape[-1] == 1))


def _is_filter_bank(node: Node) -> bool:
    weights = (value for value in node.inputs[:2] if value is not None and value.is_constant)
    return any(all(rows.min(initial=0) >= 0 for rows in rows_of(weight)) for weight in weights)
