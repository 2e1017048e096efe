"""Put QuantizeLinear and DequantizeLinear around the layers that compute in int8."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..graph.rewrite import rewrite
from ..passes.dead_code import remove_dead_nodes
from ..passes.lazy_weights import load, rescale
from ..passes.quantized_layers import LARGEST_BIAS
from .layers import Layer
from .plan import Plan, Span
from .weights import drift, levels_of, steps_of, store_in_int8

_NARROWEST = 1e-6


class _Grid(NamedTuple):
    step: float
    zero: int
    factors: Array | None
    axis: int


def quantize(g: Builder, plan: Plan, layers: Sequence[Layer]) -> None:
    _store(g, plan, layers)
    if plan.computed:
        rewrite(g, _Pairing(g, plan, layers).offer)
    remove_dead_nodes(g.graph)


def _store(g: Builder, plan: Plan, layers: Sequence[Layer]) -> None:
    """The weights are restored first of all, outside any loop, and once for all their readers."""
    nodes, g.graph.nodes = g.graph.nodes, []
    restored: dict[Value, Value] = {}
    g.forget_computed()
    for index in sorted({*plan.stored} - {*plan.computed}):
        layer = layers[index]
        if layer.weight not in restored:
            g.origin = layer.node.origin
            restored[layer.weight] = store_in_int8(g, layer, plan.spans[index][0] if index in plan.spans else None)
        layer.node.inputs[layer.slot] = restored[layer.weight]
    g.graph.nodes += nodes


class _Pairing:
    def __init__(self, g: Builder, plan: Plan, layers: Sequence[Layer]) -> None:
        self.g, self.dtype, self.evens_channels = g, plan.dtype, plan.evens_channels
        self.outermost = set(g.graph.nodes)
        self.layers: dict[Node, tuple[Layer, _Grid, _Grid | None, Array]] = {}
        for index in sorted(plan.computed):
            layer, (before, after) = layers[index], plan.spans[index]
            inner = self.grid(layer.channel_axis, before)
            # The engines that want no zero point also fuse a layer that gives floats.
            outer = self.grid(layer.channel_axis, after) if after and plan.dtype == "uint8" else None
            self.layers[layer.node] = layer, inner, outer, before.mean
        self.results = {layer.result.node: outer for layer, _, outer, _ in self.layers.values() if outer}
        self.paired: dict[tuple[Value, int], Value] = {}  # a value's DequantizeLinear, before the factors return
        self.plain_pairs: dict[Value, Value] = {}  # those of convolutions' inputs that have no factors

    def grid(self, axis: int, span: Span) -> _Grid:
        factors = span.factors if self.evens_channels else None
        edges = np.array([span.low, span.high]) / (1 if factors is None else factors)
        low, high = float(edges.min(initial=0)), float(edges.max(initial=0))
        if self.dtype == "int8":
            step, zero = max(high, -low, _NARROWEST) / 127, 0
        else:
            # An even zero point, since engines differ in whether they add it before or after rounding a tie.
            zero = min(2 * int(np.ceil(127.5 * -low / max(high - low, _NARROWEST))), 254)
            step = max(high / (255 - zero), -low / max(zero, 1), _NARROWEST / 255)
        return _Grid(step, zero, factors, axis)

    def offer(self, node: Node) -> list[Value] | None:
        if node in self.layers:
            result = self.computed(*self.layers.pop(node))
        elif node in self.results:
            result = self.g.Relu(node.given(0))
        else:
            self.join_shortcut(node)
            return None
        if (grid := self.results.pop(node, None)) is None:
            return [result]
        pair = self.pair(result, grid)
        result = pair if grid.factors is None else pair * _along(grid.factors, grid.axis, pair.rank)
        self.paired[result, grid.axis] = pair
        return [result]

    def join_shortcut(self, node: Node) -> None:
        """Let the shortcut around int8 convolutions carry their own input's levels, so that the sum is fused too."""
        if node.op in ("Add", "Sum") and len(node.inputs) == 2 and node in self.outermost:
            operands = [node.given(0), node.given(1)]
            if any(self.paired.get((value, 1)) is value for value in operands):
                node.inputs = [self.plain_pairs.get(value, value) for value in operands]

    def pair(self, x: Value, grid: _Grid) -> Value:
        step, zero = self.g.constant(grid.step, "float32"), self.g.constant(grid.zero, self.dtype)
        return self.g.DequantizeLinear(self.g.QuantizeLinear(x, step, zero), step, zero)

    def computed(self, layer: Layer, inner: _Grid, outer: _Grid | None, mean: Array) -> Value:
        g, node, x, weight = self.g, layer.node, layer.x, layer.weight
        if (x, inner.axis) not in self.paired:
            even = x if inner.factors is None else x * _along(1 / inner.factors, inner.axis, x.rank)
            self.paired[x, inner.axis] = self.pair(even, inner)
            if even is x and node.op == "Conv":
                self.plain_pairs[x] = self.paired[x, inner.axis]
        bias = None if node.input(2) is None else load(node.given(2)).astype(np.float64)
        if inner.factors is not None:
            weight, mean = rescale(weight, layer.over_weight(inner.factors)), mean / inner.factors
        if outer and outer.factors is not None:
            weight = rescale(weight, _along(1 / outer.factors, 0, weight.rank))
            bias = None if bias is None else bias / outer.factors
        steps = steps_of(weight, layer.axis)
        operands = []
        if bias is not None:
            steps = np.maximum(steps, np.abs(bias).reshape(steps.shape) / inner.step / LARGEST_BIAS).astype(np.float32)
            bias = bias - drift(layer, weight, steps, mean)
            operands.append(self.bias(bias, steps.reshape(-1) * np.float32(inner.step)))
        zeros = g.constant(np.zeros(steps.size), "int8")
        stored = g.DequantizeLinear(levels_of(g, weight, steps), steps.reshape(-1), zeros, axis=layer.axis)
        return g.emit(node.op, self.paired[x, inner.axis], stored, *operands, **node.attrs)

    def bias(self, bias: Array, steps: Array) -> Value:
        if self.dtype == "int8":
            return self.g.constant(bias, "float32")
        return self.g.DequantizeLinear(self.g.constant(np.rint(bias / steps), "int32"), steps, axis=0)


def _along(vector: Array, axis: int, rank: int) -> Array:
    return vector.astype(np.float32).reshape(-1, *[1] * (rank - 1 - axis))
