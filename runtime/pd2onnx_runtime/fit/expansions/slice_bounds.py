"""`Slice` with positive steps, and bounds that are in order and not before their axis."""

from __future__ import annotations

from ...graph import Value
from ...graph.sizes import as_sizes, size_of
from ...helpers.facts import is_natural
from ...helpers.operands import is_sized_by_data
from ...helpers.positions import from_front
from ...onnx_ops.axes import known_vector
from ..site import FitSite
from ..structure.wide_integers import clamped_bounds
from . import Results

_BEYOND = 1 << 30  # any axis, and with room for a size within 32 bits


def plain_slice(
    site: FitSite, x: Value, starts: Value, ends: Value, axes: Value | None = None, steps: Value | None = None
) -> Results:
    """An axis that may be read backwards is gathered."""
    g, count = site.g, len(as_sizes(starts))

    def scalars(bounds: Value) -> list[Value]:
        return [g.tensor(each) for each in as_sizes(clamped_bounds(g, bounds, _BEYOND))]

    sliced = range(count) if axes is None else known_vector(axes, "the axes")
    strides = scalars(g.tensor([1] * count) if steps is None else steps)
    rows, is_plain = [], True
    for axis, first, last, step in zip(sliced, scalars(starts), scalars(ends), strides, strict=True):
        size = g.tensor(size_of(x, axis))
        if first.constant() == -1 and last.constant() == -_BEYOND - 1 and step.constant() == -1:
            x, is_plain = g.Gather(x, g.Range(size - 1, -1, -1), axis=axis), False
        elif not is_natural(step):
            back = g.cast(step < 0, "int64")
            start = g.Min(g.Max(from_front(first, size), 0), size - back)
            stop = g.Min(g.Max(from_front(last, size), -back), size - back)
            x, is_plain = g.Gather(x, g.Range(start, stop, step), axis=axis), False
        elif _is_in_order(first, last, size, has_last=not is_sized_by_data(x, axis)):
            rows.append((first, last, axis, step))
        else:
            start = first if is_natural(first) else g.Max(from_front(first, size), 0)
            stop = last if last.constant() == _BEYOND else g.Max(from_front(last, size), start)
            rows.append((start, stop, axis, step))
            is_plain = False
    if is_plain:
        return None
    return site.settled(x, *map(list, zip(*rows, strict=True))) if rows else x


def _is_in_order(first: Value, last: Value, size: Value, has_last: bool) -> bool:
    """Whether that is so on every run."""

    def counted(bound: Value) -> Value | None:
        if is_natural(bound):
            return bound
        is_inside = (bound.constant() == -1 and has_last) or is_natural(-1 - bound, bound + size)
        return bound + size if is_inside else None

    start, stop = counted(first), counted(last)
    if start is None or stop is None:
        return False
    return first.constant() == 0 or last.constant() == _BEYOND or is_natural(stop - start)
