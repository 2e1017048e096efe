"""Assignment to a strided slice."""

from __future__ import annotations

from ..errors import Refusal
from ..graph import Builder, Size, Value
from ..helpers.arithmetic import prod
from ..helpers.shapes import axes_in, expand, flatten, reshape, sizes, squeeze
from ..helpers.values import iota


def assign(
    g: Builder,
    x: Value,
    values: Value,
    starts: list[Size],
    ends: list[Size],
    steps: list[Size],
    *,
    axes: list[int],
    decrease_axes: list[int],
    none_axes: list[int],
) -> Value:
    shape = sizes(x)
    places = g.Slice(reshape(iota(g, prod(shape)), shape), starts, ends, axes_in(x, axes), steps)
    places = squeeze(places, decrease_axes)
    values = squeeze(values, range(values.rank - places.rank))
    flat = g.ScatterElements(flatten(x), flatten(places), flatten(expand(values, sizes(places))))
    if none_axes:
        raise Refusal("new axes are not supported")
    return reshape(flat, shape)
