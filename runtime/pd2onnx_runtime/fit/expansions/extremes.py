"""The greatest and the least of int64 tensors, for an engine whose own ops are right only within int32."""

from __future__ import annotations

from typing import Any

from ...graph import Value
from ...helpers.edge_cases import reduced_axes, with_filler
from ...helpers.shapes import squeeze
from ...helpers.values import highest, lowest
from ..site import FitSite
from . import Results


def by_comparison(site: FitSite, x: Value, *others: Value | None) -> Results:
    """`Max`, `Min`, `Clip` and `Sign`."""
    g, op = site.g, site.node.op
    if site.node.outputs[0].count == 1 or not _is_wide(x, *others):
        return None
    if op == "Sign":
        return g.cast(x > 0, "int64") - g.cast(x < 0, "int64")
    for index, other in enumerate(others):
        if other is not None:
            is_floor = op == "Max" or (op == "Clip" and index == 0)
            x = g.Where(x < other if is_floor else x > other, other, x)
    return x


def by_place(site: FitSite, x: Value, axes: Value | None = None, *, keepdims: int, **_: Any) -> Results:
    """`ReduceMax` and `ReduceMin`."""
    if not _is_wide(x):
        return None
    g, chosen = site.g, reduced_axes(x, axes)
    finder, neutral = ("ArgMax", lowest(x)) if site.node.op == "ReduceMax" else ("ArgMin", highest(x))
    for axis in chosen:
        x = with_filler(g, x, [axis], neutral)
        x = g.GatherElements(x, g.emit(finder, x, axis=axis), axis=axis)
    return squeeze(x, [] if keepdims else chosen)


def _is_wide(x: Value, *others: Value | None) -> bool:
    if x.dtype != "int64":
        return False
    from ..structure.ranges import INT32_MAX, Ranges

    ranges = Ranges(largest_size=INT32_MAX // 2)  # which leaves room to add a little to a size
    return not all(value is None or ranges.is_within(value, ~INT32_MAX, INT32_MAX) for value in (x, *others))
