"""`TopK` for engines that take equal elements in any order."""

from __future__ import annotations

from typing import Any

from ...graph import Value
from ...graph.sizes import as_scalar, size_of
from ...helpers.shapes import along, axis_in, narrow
from ...helpers.values import iota
from ..site import FitSite

_KEYS = 2**30  # distinct sort keys, which int32 holds


def first_come(site: FitSite, x: Value, k: Value, *, axis: int, **_: Any) -> list[Value] | None:
    """Sort again by keys that have no ties. That is exact while k times the axis's size stays within `_KEYS`."""
    g, axis = site.g, axis_in(x, axis)
    length, count = size_of(x, axis), as_scalar(k)
    if not site.runs_as_it_is or (isinstance(length, int) and length < 2):
        return None

    def ascending(keys: Value) -> list[Value]:
        return list(site.settled(keys, k, largest=0, sorted=1))

    values, places = site.settled(x, k, sorted=1)
    ranks = along(iota(g, size_of(values, axis)), axis, x.rank)
    if values.shape[axis] != x.shape[axis]:
        # More elements may equal the last one taken than there was room for: take the first of them.
        last = narrow(values, axis, -1)
        is_last = g.Equal(values, last)
        earliest = ascending(g.Where(g.Equal(x, last), along(iota(g, length), axis, x.rank), length))[0]
        turns = g.CumSum(g.cast(is_last, "int64"), axis, exclusive=1)
        places = g.Where(is_last, g.GatherElements(earliest, turns, axis=axis), places)
    before = g.Gather(values, g.Max(g.Reshape(ranks, [-1]) - 1, 0), axis=axis)
    runs = g.CumSum(g.cast(~g.Equal(values, before), "int64"), axis)
    room = g.cast(_KEYS / g.cast(count + 1, "float32"), "int64")
    stride = g.Min(room, length)
    order = ascending(runs * stride + g.Min(places, stride - 1))[1]
    return [values, g.GatherElements(places, order, axis=axis)]
