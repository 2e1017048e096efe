"""Binary search, for all values at once."""

from __future__ import annotations

from ..base.dtypes import DType
from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.arithmetic import min
from ..helpers.shapes import size
from ..helpers.values import full_like, is_float


def insertion_points(g: Builder, sorted_sequence: Value, values: Value, *, out_int32: bool, right: bool) -> Value:
    """Find where each value belongs along the last axis. As in Paddle, NaN and both infinities go to the end."""
    dtype = _common_dtype(sorted_sequence, values)
    sequence, sought = g.cast(sorted_sequence, dtype), g.cast(values, dtype)
    length = size(sequence, -1)

    def halve(low: Value, high: Value) -> list[Value]:
        middle = (low + high) / 2
        place = min(middle, length - 1)
        probe = g.Gather(sequence, place) if sequence.rank == 1 else g.GatherElements(sequence, place, axis=-1)
        is_beyond = (~(sought < probe) if right else probe < sought) & (low < high)
        return [g.Where(is_beyond, middle + 1, low), g.Where(is_beyond, high, middle)]

    def step(_: Value, width: Value, low: Value, high: Value) -> Step:
        return Step([width / 2, *halve(low, high)], proceed=width > 1)

    bounds = [full_like(g, values, bound, "int64") for bound in (0, length)]
    if isinstance(length, int):
        for _ in range(length.bit_length()):
            bounds = halve(*bounds)
    else:
        bounds = loop(g, step, [length, *bounds], proceed=length > 0)[1:]
    found = g.Where(g.IsNaN(sought - sought), length, bounds[0]) if is_float(values) else bounds[0]
    return g.cast(found, "int32" if out_int32 else "int64")


def _common_dtype(a: Value, b: Value) -> DType:
    if "float64" in (a.dtype, b.dtype):
        return "float64"
    if is_float(a) or is_float(b):
        return "float32"
    return a.dtype if a.dtype == b.dtype else "int64"
