"""`--fp16`: store and compute in half precision, except where that would overflow or lose positions.

Half precision starts at the ops that carry the weights, and spreads through the ops that cannot make a value
much larger. Float32 spreads from the inputs, from integers, from large constants and from powers, until the
next op with weights; and backwards from whatever is used as a position. Graph boundaries stay float32.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..base.dtypes import as_dtype, to_bytes
from ..graph import Builder, Graph, Node, Value
from ..graph.rewrite import rewrite
from ..onnx_ops.info import TensorInfo
from ..onnx_ops.schemas import find_schema
from .lazy_weights import rows_of

_WEIGHTED = {"Conv", "ConvTranspose", "DeformConv", "Einsum", "GRU", "Gemm", "LSTM", "MatMul", "RNN"}
_MOVING = {
    *("Concat", "DepthToSpace", "Expand", "Flatten", "Gather", "GatherElements", "GatherND", "Identity", "Pad"),
    *("Reshape", "Resize", "Slice", "SpaceToDepth", "Split", "Squeeze", "Tile", "Transpose", "Unsqueeze", "Where"),
}
_BOUNDED = {"Cos", "Erf", "HardSigmoid", "LayerNormalization", "Sigmoid", "Sin", "Softmax", "Tanh"}
_GENTLE = {
    *("Abs", "Add", "AveragePool", "Clip", "Elu", "Gelu", "GlobalAveragePool", "GlobalMaxPool", "HardSwish"),
    *("LeakyRelu", "Max", "MaxPool", "Min", "Mul", "Neg", "PRelu", "ReduceMax", "Relu", "Sub"),
}
_GROWING = {"CumSum", "Exp", "Pow", "Range", "ReduceProd", "ReduceSumSquare"}
_SHRINKING = _BOUNDED | {"Div", "Log", "Reciprocal", "Sqrt"}
# The inputs of these ops that are positions.
_POSITIONS = {
    "Ceil": 0,
    "Floor": 0,
    "GridSample": 1,
    "MaxRoiPool": 1,
    "NonMaxSuppression": 0,
    "RoiAlign": 1,
    "Round": 0,
}

_HALF_MAX = 65504.0
_PLAIN_RANGE = (1e-4, 100.0)  # a constant beyond it is a coordinate, a mask or an epsilon
_LEAST_WEIGHT = 64  # elements


class _Halved(NamedTuple):
    source: TensorInfo

    @property
    def length(self) -> int:
        return self.source.byte_count // 2

    def chunks(self) -> Iterator[bytes]:
        return (to_bytes(as_dtype(rows, "float16"), "float16") for rows in rows_of(self.source))


def use_half_precision(g: Builder) -> None:
    rewrite(g, _Halver(g).offer)


def _positions(graph: Graph) -> set[Value]:
    """Find the values that become positions without passing through weights."""
    found: set[Value] = set()
    for node in reversed(list(graph.walk())):
        if node.op in _POSITIONS or (node.op == "Cast" and "int" in node.outputs[0].dtype):
            found.add(node.given(_POSITIONS.get(node.op, 0)))
        if node.op not in _WEIGHTED and not found.isdisjoint(node.outputs):
            found.update(value for value in node.inputs if value is not None and value.dtype == "float32")
    return found


class _Halver:
    def __init__(self, g: Builder) -> None:
        self.g = g
        self.positions = _positions(g.graph)
        self.original = set(g.graph.walk())
        self.halves: dict[Value, Value] = {}  # a float32 value that is a mere widening, to its source
        self.unbounded: set[Value] = set()
        self.magnitudes: dict[Value, float] = {}

    def offer(self, node: Node) -> list[Value] | None:
        if node not in self.original or not node.outputs:
            return None
        data = self.data_inputs(node)
        if data and self.suits_half(node, data):
            inputs = [self.narrow(value) if value in data else value for value in node.inputs]
            results = self.g.several(node.op, *inputs, outputs=len(node.outputs), **node.attrs)
            return [self.widen(result) if result.dtype == "float16" else result for result in results]
        if self.may_grow(node):
            self.unbounded.update(node.outputs)
        if node.op in _WEIGHTED or self.positions.isdisjoint(node.outputs):
            node.inputs = [self.stored_in_half(node, value) if value in data else value for value in node.inputs]
        return None

    def data_inputs(self, node: Node) -> list[Value]:
        """Return the inputs that share the float32 of the result."""
        schema = find_schema(node.op)
        if schema is None or node.graphs or node.outputs[0].dtype != "float32":
            return []
        inputs = ((schema.input_slot(index).type, value) for index, value in enumerate(node.inputs))
        return [value for variable, value in inputs if value is not None and variable == schema.outputs[0].type]

    def suits_half(self, node: Node, data: list[Value]) -> bool:
        computed = [value for value in data if not value.is_constant]
        constants = [value for value in data if value.is_constant]
        has_weights = any((value.count or 0) >= _LEAST_WEIGHT for value in constants)
        if not self.unbounded.isdisjoint(computed) or not all(self.fits(node, value) for value in constants):
            return False
        if node.op in _WEIGHTED:
            return node.op.startswith("Conv") or has_weights or any(value in self.halves for value in computed)
        if not self.positions.isdisjoint(node.outputs) or _is_square(node):
            return False
        is_safe = node.op in _MOVING or node.op in _BOUNDED or node.op in _GENTLE
        return is_safe and all(value in self.halves for value in computed) and bool(computed or has_weights)

    def may_grow(self, node: Node) -> bool:
        if node.op == "Cast":
            return node.given(0).dtype in ("int32", "int64", "float64")
        if node.op in _GROWING or _is_square(node):
            return True
        return node.op not in _SHRINKING and any(value in self.unbounded for value in node.inputs)

    def fits(self, node: Node, constant: Value) -> bool:
        if constant not in self.magnitudes:
            self.magnitudes[constant] = float(np.max([np.abs(rows).max(initial=0) for rows in rows_of(constant)]))
        magnitude = self.magnitudes[constant]
        if node.op in _WEIGHTED:
            return magnitude <= _HALF_MAX
        return magnitude == 0 or _PLAIN_RANGE[0] <= magnitude <= _PLAIN_RANGE[1]

    def narrow(self, value: Value) -> Value:
        if value.is_constant and value not in self.halves:
            info = TensorInfo("float16", value.shape, blob=_Halved(value))
            self.halves[value] = Value(self.g, info, name=value.name)
        return self.halves[value] if value in self.halves else self.g.cast(value, "float16")

    def widen(self, half: Value) -> Value:
        # Not `cast`, which would fold a small weight back to float32.
        cast = Node("Cast", [half], {"to": 1}, self.g.origin)
        (wide,) = self.g.add(cast, [TensorInfo("float32", half.shape)])
        self.halves[wide] = half
        return wide

    def stored_in_half(self, node: Node, value: Value) -> Value:
        is_weight = value.is_constant and (value.count or 0) >= 16 * _LEAST_WEIGHT
        return self.widen(self.narrow(value)) if is_weight and self.fits(node, value) else value


def _is_square(node: Node) -> bool:
    return node.op == "Mul" and node.inputs[0] is node.inputs[1]
