"""Convolve before enlarging: the pixels that a nearest `Resize` repeats need not each be multiplied."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..graph.matching import attribute
from ..graph.readers import Readers
from ..graph.rewrite import rewrite
from ..helpers.values import known
from .lazy_weights import derived
from .merged_layers import is_behind_layers, owns_weights

_LEAST_CHANNELS = 64  # with fewer, the further passes over the result cost more than is saved
# Along one axis: which of 3 taps over doubled pixels fall on each of the 4 taps of a transposed convolution.
_TAPS = np.array([[0, 0, 1], [0, 1, 1], [1, 1, 0], [1, 0, 0]], np.float32)


class _Part(NamedTuple):
    value: Value
    factor: int  # by which it was enlarged; 1 if it was not
    channels: range


def run(g: Builder) -> bool:
    readers = Readers(g.graph)
    chosen = {node for node in g.graph.nodes if node.op == "Conv" and _pays(node, readers)}
    if chosen:
        rewrite(g, lambda node: [_split(g, node)] if node in chosen else None)
    return bool(chosen)


def _factor(x: Value) -> int:
    node = x.node
    if node is None or node.op != "Resize" or node.attr("mode") != "nearest" or node.attr("axes"):
        return 1
    scales = None if node.input(2) is None else known(node.given(2))
    repeats = (node.attr("coordinate_transformation_mode"), node.attr("nearest_mode")) == ("asymmetric", "floor")
    return next((n for n in (2, 4, 8, 16) if repeats and scales == [1, 1, n, n]), 1)


def _parts(x: Value) -> list[_Part]:
    is_joined = x.node is not None and x.node.op == "Concat" and x.node.attr("axis") in (1, -3)
    parts, start = [], 0
    for value in x.node.inputs if x.node and is_joined else [x]:
        if value is None or not isinstance(count := value.shape[1], int):
            return []
        parts.append(_Part(value, _factor(value), range(start, start := start + count)))
    return parts


def _pays(conv: Node, readers: Readers) -> bool:
    x = conv.given(0)
    if x.rank != 4 or x.node is None or x.node.op not in ("Concat", "Resize"):
        return False
    enlarged = [part for part in _parts(x) if part.factor > 1]
    if sum(len(part.channels) for part in enlarged) < _LEAST_CHANNELS or not owns_weights(conv, readers):
        return False
    if conv.attr("group") != 1 or conv.attr("auto_pad") != "NOTSET" or attribute(conv, "strides") != [1, 1]:
        return False
    form = conv.given(1).shape[2:], attribute(conv, "pads"), attribute(conv, "dilations")
    if form == ((3, 3), [1] * 4, [1, 1]):
        return all(is_behind_layers(part.value, readers) for part in enlarged)
    return form[:2] == ((1, 1), [0] * 4)


def _split(g: Builder, conv: Node) -> Value:
    weight, parts = conv.given(1), _parts(conv.given(0))
    enlarged, rest = ([part for part in parts if (part.factor > 1) == is_enlarged] for is_enlarged in (True, False))
    bias, is_pointwise = None if rest else conv.input(2), weight.shape[2] == 1
    factor = math.gcd(*(part.factor for part in enlarged)) if is_pointwise else 2
    small = _joined(g, [_enlarged(g, _source(part), part.factor // factor) for part in enlarged])
    if is_pointwise:
        result = _enlarged(g, g.Conv(small, _columns(weight, enlarged), bias), factor)
    else:
        spread = derived(_spread, [_columns(weight, enlarged)], (small.shape[1], weight.shape[0], 4, 4))
        result = g.ConvTranspose(small, spread, bias, strides=[2, 2], pads=[1] * 4)
    if rest:
        own = g.Conv(_joined(g, [part.value for part in rest]), _columns(weight, rest), conv.input(2), **conv.attrs)
        result = own + result
    result.shape = conv.outputs[0].shape
    return result


def _source(part: _Part) -> Value:
    assert part.value.node is not None
    return part.value.node.given(0)


def _enlarged(g: Builder, x: Value, factor: int) -> Value:
    if factor == 1:
        return x
    scales = g.tensor([1, 1, factor, factor], "float32")
    return g.Resize(x, None, scales, coordinate_transformation_mode="asymmetric", nearest_mode="floor")


def _joined(g: Builder, values: list[Value]) -> Value:
    return g.Concat(*values, axis=1) if len(values) > 1 else values[0]


def _columns(weight: Value, parts: list[_Part]) -> Value:
    channels = [channel for part in parts for channel in part.channels]
    return derived(lambda w: w[:, channels], [weight], (weight.shape[0], len(channels), *weight.shape[2:]))


def _spread(weight: Array) -> Array:
    spread: Array = _TAPS @ weight.swapaxes(0, 1) @ _TAPS.T
    return spread
