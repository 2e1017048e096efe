"""Assignment to a strided slice."""

from __future__ import annotations

from ..errors import Refusal
from ..graph import Builder, Size, Value
from ..helpers.shapes import axes_in, expand, size, sizes, unsqueeze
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
    if none_axes or len(axes) != 1 or steps != [1] or decrease_axes != axes:
        raise Refusal("only an assignment to one index")
    (axis,) = axes_in(x, axes)
    chosen = g.Gather(iota(g, size(x, axis)), starts[0])
    rest = [extent for position, extent in enumerate(sizes(x)) if position != axis]
    mask = unsqueeze(g.Equal(iota(g, size(x, axis)), chosen), range(1, x.rank - axis))
    return g.Where(mask, unsqueeze(expand(values, rest), [axis]), x)
