"""The values that the inputs and results of layers take on the samples."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Value
from ..quantize.layers import Layer, readers_of
from ..quantize.plan import Span
from .trials import Trials, Twin

# Beyond these bounds an activation's result no longer changes, so no levels are spent there.
_FLAT = {"HardSwish": (-3.0, np.inf), "Relu": (0.0, np.inf), "Sigmoid": (-16.0, 16.0), "Tanh": (-8.0, 8.0)}
_LEAST_SEEN = 64  # values of a channel, before its own range is believed


def measure_spans(trials: Trials) -> dict[int, tuple[Span, Span | None]]:
    """For each layer that can compute in int8, unless the samples give it nothing, or nothing finite."""
    layers = {index: trials.layers[index] for index in trials.products}
    places = list(dict.fromkeys((value, layer.channel_axis) for layer in layers.values() for value in _ends(layer)))

    def fetch(g: Builder, _: Sequence[Layer], twin: Twin) -> None:
        g.graph.outputs = [figure for value, axis in places for figure in _figures(g, twin(value), axis)]

    totals: list[Array] = []
    with np.errstate(all="ignore"):
        for figures in trials.results(fetch, range(len(trials.samples))):
            merges = (np.minimum, np.maximum, np.add, np.add) * len(places)
            totals = [merge(a, b) for merge, a, b in zip(merges, totals, figures, strict=True)] if totals else figures
    readers, outputs, spans = readers_of(trials.g.graph), trials.g.graph.outputs, {}
    for index, (value, axis) in enumerate(places):
        low, high, total, count = (figure.astype(np.float64) for figure in totals[4 * index : 4 * index + 4])
        if count and np.isfinite([low, high, total]).all() and max(-low.min(), high.max()) < 1e20:
            ops = {node.op for node in readers[value]}
            bounds = _FLAT.get(ops.pop()) if len(ops) == 1 and value not in outputs else None
            span = _span(low, high, total, float(count) / low.size, len(trials.samples), bounds)
            spans[value, axis] = span._replace(factors=None) if _is_gated(value) else span
    return {
        index: (spans[layer.x, layer.channel_axis], spans[layer.result, 1] if layer.node.op == "Conv" else None)
        for index, layer in layers.items()
        if all((value, layer.channel_axis) in spans for value in _ends(layer))
    }


def _ends(layer: Layer) -> list[Value]:
    """Engines fuse a convolution only with a pair on either side; a product may give floats."""
    return [layer.x, layer.result] if layer.node.op == "Conv" else [layer.x]


def _figures(g: Builder, x: Value, axis: int) -> list[Value]:
    others = [other for other in range(x.rank) if other != axis]
    return [*(g.emit(op, x, others, keepdims=0) for op in ("ReduceMin", "ReduceMax", "ReduceSum")), g.Size(x)]


def _span(low: Array, high: Array, total: Array, seen: float, samples: int, bounds: tuple[float, float] | None) -> Span:
    """The fewer values were seen, the more room is left for others."""
    room = 1.05 + 0.4 / samples**0.5 + 1 / seen**0.5
    low, high = (np.clip(edge * room, *(bounds or (-np.inf, np.inf))) for edge in (low, high))
    reach = np.maximum(np.abs(low), np.abs(high))
    # The root shares the unevenness between the activation and the weight, and leaves a quiet channel room to grow.
    factors = np.sqrt(np.maximum(reach, np.median(reach) / 2) / max(reach.max(), 1e-30)).clip(1 / 16)
    is_uneven = seen >= _LEAST_SEEN and np.log2(factors).mean() < -0.5
    return Span(low, high, total / seen, factors if is_uneven else None)


def _is_gated(value: Value) -> bool:
    """After squeeze and excitation, a channel that is silent on the samples may be loud on the next input."""
    while value.node and value.node.op in ("Add", "BatchNormalization", "Mul"):
        computed = [source for source in value.node.inputs if source is not None and not source.is_constant]
        if len(computed) != 1:
            return value.node.op == "Mul" and len({source.shape for source in computed}) > 1
        (value,) = computed
    return False
