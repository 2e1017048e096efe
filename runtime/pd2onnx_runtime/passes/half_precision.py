"""`--fp16`: store and compute in half precision, except where that would overflow or lose positions.

Half precision starts at the ops that carry the weights, and spreads through the ops that cannot make a value
much larger. It keeps away from what `half_hazards` finds, and from large constants. Graph boundaries stay float32.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..base.dtypes import as_dtype, to_bytes
from ..graph import Builder, Graph, Node, Value
from ..graph.rewrite import rewrite
from ..helpers.dequantizing import is_dequantized
from ..onnx_ops.info import TensorInfo
from ..onnx_ops.schemas import find_schema
from .half_hazards import BOUNDED, WEIGHTED, Hazards, is_square
from .lazy_weights import rows_of

_MOVING = {
    *("Concat", "DepthToSpace", "Expand", "Flatten", "Gather", "GatherElements", "GatherND", "Identity", "Pad"),
    *("Reshape", "Resize", "Slice", "SpaceToDepth", "Split", "Squeeze", "Tile", "Transpose", "Unsqueeze", "Where"),
}
_GENTLE = {
    *("Abs", "Add", "AveragePool", "Clip", "Elu", "Gelu", "GlobalAveragePool", "GlobalMaxPool", "HardSwish"),
    *("LeakyRelu", "Max", "MaxPool", "Min", "Mul", "Neg", "PRelu", "ReduceMax", "Relu", "Sub"),
}

_HALF_MAX, _HALF_NORMAL = 65504.0, 2.0**-14  # below the second, digits are lost
_PLAIN_RANGE = (1e-4, 100.0)  # a constant beyond it is a coordinate, a mask or an epsilon
_MEASURED_RANGE = (16 * _HALF_NORMAL, _HALF_MAX / 16)  # with room for other inputs than the samples
_LEAST_WEIGHT = 64  # elements
_STEM = 0.02  # of the weights


class _Halved(NamedTuple):
    source: TensorInfo

    @property
    def length(self) -> int:
        return self.source.byte_count // 2

    def chunks(self) -> Iterator[bytes]:
        return (to_bytes(as_dtype(rows, "float16"), "float16") for rows in rows_of(self.source))


class Halving(NamedTuple):
    computed: set[Node]
    stored: set[Node]  # they compute in float32, from a weight in float16


def use_half_precision(
    g: Builder, is_normalized: bool = False, measured: Mapping[Value, float] | None = None, kept: Collection[Node] = ()
) -> Halving:
    """`measured` has the largest magnitude of values on samples, which settles their scale; `kept` then stay."""
    halver = _Halver(g, Hazards(g.graph, is_normalized), measured or {}, _stem(g.graph) if measured is None else kept)
    rewrite(g, halver.offer)
    return halver.done


def _stem(graph: Graph) -> list[Node]:
    """The first convolutions of a deep network: they hold few of its weights, and it magnifies their rounding most."""
    layers = [
        node for node in graph.nodes if node.op in WEIGHTED and len(node.inputs) > 1 and node.given(1).is_constant
    ]
    totals = list(accumulate(node.given(1).count or 0 for node in layers))
    return [
        node for node, total in zip(layers, totals, strict=True) if node.op == "Conv" and total <= _STEM * totals[-1]
    ]


class _Halver:
    def __init__(self, g: Builder, hazards: Hazards, measured: Mapping[Value, float], kept: Collection[Node]) -> None:
        self.g, self.hazards, self.done = g, hazards, Halving(set(), set())
        self.open = set(g.graph.walk()) - hazards.exact_layers - set(kept)
        self.halves: dict[Value, Value] = {}  # a float32 value that is a mere widening, to its source
        low, high = _MEASURED_RANGE
        risky = hazards.unscaled - measured.keys()
        risky.update(value for value, magnitude in measured.items() if magnitude and not low <= magnitude <= high)
        # The sweep replaces the nodes' inputs as it goes, so these are settled before it.
        self.risky = {node for node in self.open if not risky.isdisjoint([*self.data_inputs(node), *node.outputs])}
        self.risky.update(node for node in self.open if not hazards.growing.isdisjoint(self.data_inputs(node)))
        self.unscaled = {node for node in self.open if not hazards.unscaled.isdisjoint(node.inputs)}

    def offer(self, node: Node) -> list[Value] | None:
        if node not in self.open or not node.outputs:
            return None
        data = self.data_inputs(node)
        if data and self.suits_half(node, data):
            self.done.computed.add(node)
            inputs = [self.narrow(value) if value in data else value for value in node.inputs]
            results = self.g.several(node.op, *inputs, outputs=len(node.outputs), **node.attrs)
            return [self.widen(result) if result.dtype == "float16" else result for result in results]
        if node.op in WEIGHTED or self.hazards.exact.isdisjoint(node.outputs):
            node.inputs = [self.stored_in_half(node, value) if value in data else value for value in node.inputs]
        return None

    def data_inputs(self, node: Node) -> list[Value]:
        """Return the inputs that share the float32 of the result."""
        schema = find_schema(node.op)
        if schema is None or node.graphs or not node.outputs or node.outputs[0].dtype != "float32":
            return []
        inputs = ((schema.input_slot(index).type, value) for index, value in enumerate(node.inputs))
        return [value for variable, value in inputs if value is not None and variable == schema.outputs[0].type]

    def suits_half(self, node: Node, data: list[Value]) -> bool:
        computed = [value for value in data if not value.is_constant]
        constants = [value for value in data if value.is_constant]
        has_weights = any((value.count or 0) >= _LEAST_WEIGHT for value in constants)
        if node in self.risky or not all(self.fits(node, value) for value in constants):
            return False
        if node.op in WEIGHTED and any(map(is_dequantized, computed)):  # it is to run in int8
            return False
        if node.op in WEIGHTED:
            return node.op.startswith("Conv") or has_weights or any(value in self.halves for value in computed)
        if not self.hazards.exact.isdisjoint(node.outputs) or is_square(node):
            return False
        is_safe = node.op in _MOVING or node.op in BOUNDED or node.op in _GENTLE
        return is_safe and all(value in self.halves for value in computed) and bool(computed or has_weights)

    def fits(self, node: Node, constant: Value) -> bool:
        magnitude = self.hazards.magnitude(constant)
        if node.op not in WEIGHTED:
            return magnitude == 0 or _PLAIN_RANGE[0] <= magnitude <= _PLAIN_RANGE[1]
        if constant.rank < 2 or not 0 < magnitude <= _HALF_MAX:
            return magnitude <= _HALF_MAX
        if node in self.unscaled and (_has_faint_channel(constant) or self.cancels_a_mean(node, magnitude)):
            return False
        return magnitude >= 16 * _HALF_NORMAL

    def cancels_a_mean(self, node: Node, magnitude: float) -> bool:
        """A bias far above the weights has absorbed the input's shift, by which their rounding is multiplied."""
        bias = node.input(2) if node.op in ("Conv", "Gemm") else None
        return bias is not None and bias.is_constant and self.hazards.magnitude(bias) > 32 * magnitude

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
        least = _LEAST_WEIGHT if node.op in WEIGHTED and value.rank > 1 else 16 * _LEAST_WEIGHT
        if not value.is_constant or (value.count or 0) < least or not self.fits(node, value):
            return value
        self.done.stored.add(node)
        return self.widen(self.narrow(value))


def _has_faint_channel(weight: Value) -> bool:
    """Such a weight has absorbed the scale of a large input, and would keep few of its digits."""
    peaks = [np.abs(rows).reshape(*rows.shape[:2], -1).max(2, initial=0) for rows in rows_of(weight)]
    channels = np.concatenate([*(each.max(1) for each in peaks), np.max([each.max(0) for each in peaks], axis=0)])
    return bool(((channels > 0) & (channels < 4 * _HALF_NORMAL)).any())
