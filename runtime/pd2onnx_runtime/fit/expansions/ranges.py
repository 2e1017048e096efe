"""`Range`, without the op."""

from __future__ import annotations

from ...base.dtypes import FLOATS
from ...graph import Value
from ...graph.control import Step, loop
from ...helpers.values import full
from ..site import FitSite


def arange(site: FitSite, start: Value, limit: Value, delta: Value) -> Value:
    g, length = site.g, site.node.outputs[0].shape[0]
    steps = g.Ceil((g.cast(limit, "float64") - g.cast(start, "float64")) / g.cast(delta, "float64"))
    count = length if isinstance(length, int) else g.cast(g.Relu(steps), "int64")
    if start.dtype in FLOATS:  # `Range` adds step by step, and so its rounding errors add up
        return g.Reshape(loop(g, lambda _, x: Step([x + delta], collected=[x]), [start], trips=count)[1], [-1])
    positions = g.Squeeze(g.NonZero(full(g, [count], True, "bool")), [0])
    return positions * g.cast(delta, "int64") + g.cast(start, "int64")
