"""Choose by measurement what `--fp16` leaves in float32."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..graph import Builder, Node, Value
from ..graph.rewrite import rewrite
from ..passes.dead_code import remove_dead_nodes
from ..passes.half_hazards import BOUNDED, WEIGHTED
from ..passes.half_precision import use_half_precision
from ..quantize.layers import Layer
from .choosing import longest_start, ranked
from .outcome import Precision, counted
from .trials import Errors, Trials, Twin

TOLERANCE = 0.005
_ROUNDING = WEIGHTED | BOUNDED | {"Add", "Gelu", "HardSwish", "Mul", "Sub"}
_SPLITTER = 2.0**13 + 1  # float32 has 13 bits more than float16


def calibrate_half(trials: Trials) -> tuple[Precision, Errors]:
    """Change the graph, and say how."""
    magnitudes = _magnitudes(trials)
    sizes = {index: float(trials.layers[index].weight.count or 0) for index in trials.watch.layers}

    def errors(halved: Sequence[int], is_survey: bool = False) -> Errors:
        def change(g: Builder, layers: Sequence[Layer], twin: Twin) -> None:
            measured = {twin(value): magnitude for value, magnitude in magnitudes.items()}
            use_half_precision(g, True, measured, [layers[index].node for index in sizes.keys() - halved])
            _round_at_each_step(g)

        return trials.errors(change, is_survey)

    left = errors(halved := list(sizes))
    if left.watched > TOLERANCE:
        order = ranked(sizes, lambda layers: errors(layers, True).watched, trials.allowance)
        left = errors(halved := longest_start(order, lambda layers: errors(layers).watched, TOLERANCE))
    nodes = [layer.node for layer in trials.layers]
    done = use_half_precision(trials.g, True, magnitudes, [nodes[index] for index in sizes.keys() - halved])
    remove_dead_nodes(trials.g.graph)
    return counted("float16", nodes, done.computed, done.stored), left


def _magnitudes(trials: Trials) -> dict[Value, float]:
    """The largest of each value outside loops and branches."""
    graph = trials.g.graph
    every = [*graph.inputs, *(value for node in graph.nodes for value in node.outputs)]
    values = [value for value in every if value.dtype == "float32" and not value.is_sequence]

    def fetch(g: Builder, _: Sequence[Layer], twin: Twin) -> None:
        padded = (g.Concat(g.Reshape(g.Abs(twin(value)), [-1]), np.zeros(1, "float32"), axis=0) for value in values)
        g.graph.outputs = [g.ReduceMax(each, keepdims=0) for each in padded]  # a value may be empty

    largest = np.max(list(trials.results(fetch, range(len(trials.samples)))), axis=0)
    return dict(zip(values, largest.tolist(), strict=True))


def _round_at_each_step(g: Builder) -> None:
    """A CPU engine runs a chain of float16 ops in float32. Veltkamp's split rounds as a GPU would, and is kept."""
    pending = {node for node in g.graph.walk() if node.op in _ROUNDING and node.outputs[0].dtype == "float16"}

    def rounded(node: Node) -> list[Value] | None:
        if node not in pending:
            return None
        pending.remove(node)
        first, *others = g.several(node.op, *node.inputs, outputs=len(node.outputs), **node.attrs)
        wide = g.cast(first, "float32")
        scaled = wide * _SPLITTER
        return [g.cast(scaled - (scaled - wide), "float16"), *others]

    rewrite(g, rounded)
