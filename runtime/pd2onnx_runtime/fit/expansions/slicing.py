"""`Slice` through `Gather`."""

from __future__ import annotations

from ...graph import Value
from ...graph.sizes import as_sizes, size_of
from ...helpers.positions import from_front
from ...onnx_ops.axes import known_vector
from ..site import FitSite
from . import Results


def strided_slice(
    site: FitSite, x: Value, starts: Value, ends: Value, axes: Value | None = None, steps: Value | None = None
) -> Results:
    """Opset 9 takes constant bounds, and no steps."""
    if starts.is_constant and ends.is_constant and (steps is None or all(step == 1 for step in as_sizes(steps))):
        return None if steps is None else site.settled(x, starts, ends, axes)
    return gathered(site, x, starts, ends, axes, steps)


def gathered(
    site: FitSite, x: Value, starts: Value, ends: Value, axes: Value | None = None, steps: Value | None = None
) -> Value:
    g, firsts = site.g, as_sizes(starts)
    strides = [1] * len(firsts) if steps is None else as_sizes(steps)
    sliced = range(len(firsts)) if axes is None else known_vector(axes, "the axes")
    for axis, first, last, stride in zip(sliced, firsts, as_sizes(ends), strides, strict=True):
        size = g.tensor(size_of(x, axis))
        backwards = g.cast(g.tensor(stride) < 0, "int64")
        start = g.Min(g.Max(from_front(g.tensor(first), size), 0), size - backwards)
        stop = g.Min(g.Max(from_front(g.tensor(last), size), -backwards), size - backwards)
        x = g.Gather(x, g.Range(start, stop, stride), axis=axis)
    return x
