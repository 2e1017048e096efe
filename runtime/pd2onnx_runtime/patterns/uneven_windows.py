"""Pool a channels-first tensor over windows that differ in size, by gathering the members of each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..base import checked
from ..base.errors import Refusal
from ..graph import Builder, Size, Value
from ..helpers.arithmetic import ceil_div, max, min, prod
from ..helpers.shapes import along, narrow, size, sizes, unsqueeze
from ..helpers.values import cast, iota, like
from ..helpers.windows import Taps, blend_spatial, window_count


class _Windows(NamedTuple):
    """Where each window of one axis starts and ends."""

    starts: Value
    ends: Value


def adaptive_mean(g: Builder, x: Value, counts: Sequence[Size]) -> Value:
    """Average over `counts` windows along each spatial axis."""
    axes = checked.zip(sizes(x)[2:], counts)
    return blend_spatial(x, [_averaging_taps(g, _adaptive_windows(g, *axis), x) for axis in axes])


def adaptive_max(g: Builder, x: Value, counts: Sequence[Size]) -> tuple[Value, Value]:
    """The maxima of the same windows, and their places."""
    return _maxima(g, x, [_members(g, _adaptive_windows(g, *axis)) for axis in checked.zip(sizes(x)[2:], counts)])


def fractional_max(g: Builder, x: Value, counts: Sequence[int], kernel: Sequence[int], u: Value) -> tuple[Value, Value]:
    """The maxima and places of windows that the number `u` shifts. With a width of 0, each ends at the next."""
    axes = checked.zip(sizes(x)[2:], counts, kernel)
    return _maxima(
        g, x, [_members(g, _fractional_windows(g, extent, count, width, u)) for extent, count, width in axes]
    )


def clipped_max(
    g: Builder,
    x: Value,
    kernel: Sequence[int],
    strides: Sequence[int],
    before: Sequence[Size],
    after: Sequence[Size],
    empty: float,
) -> tuple[Value, Value]:
    """The maxima and places of sliding windows, cut to the image. One that misses it gives `empty` and -1."""
    axes = [_sliding_windows(g, *axis) for axis in checked.zip(sizes(x)[2:], kernel, strides, before, after)]
    maxima, places = _maxima(g, x, [_members(g, _Windows(starts, max(ends, 1))) for starts, ends in axes])
    cells = prod(along(max(ends - starts, 0), axis, x.rank) for axis, (starts, ends) in enumerate(axes, 2))
    return g.Where(cells > 0, maxima, empty), g.Where(cells > 0, places, -1)


def _adaptive_windows(g: Builder, extent: Size, count: Size) -> _Windows:
    index = iota(g, count)
    return _Windows(index * extent // count, ceil_div((index + 1) * extent, count))


def _sliding_windows(g: Builder, extent: Size, width: int, stride: int, head: Size, tail: Size) -> _Windows:
    starts = iota(g, window_count(extent + head + tail - width, stride)) * stride - head
    return _Windows(max(starts, 0), min(starts + width, extent))


def _fractional_windows(g: Builder, extent: Size, count: int, width: int, u: Value) -> _Windows:
    """Windows start at the steps of a line, which Paddle computes in float32."""
    slope = cast(g, extent - width, "float32") / max(count - 1 if width else count, 1)
    base = extent // count
    leeway = min(cast(g, base + 2, "float32") / slope - 1, cast(g, extent + 1 - base, "float32") / slope - (count - 1))
    shift = u if width else u * leeway
    line = (g.cast(iota(g, count + 1), "float32") + shift) * slope
    steps = g.cast(line, "int64") - g.cast(shift * slope, "int64")
    starts = narrow(steps, 0, 0, count)
    return _Windows(max(starts, 0), min(starts + width if width else narrow(steps, 0, 1), extent))


def _members(g: Builder, windows: _Windows) -> Value:
    """A row of indices for each window. A short window repeats its last index."""
    starts, ends = windows
    indices = unsqueeze(starts, [1]) + iota(g, g.ReduceMax(ends - starts, keepdims=False))
    return g.Min(indices, unsqueeze(ends - 1, [1]))


def _averaging_taps(g: Builder, windows: _Windows, x: Value) -> Taps:
    """The copies of a repeated index share its weight: a weight of zero would turn infinity into NaN."""
    indices = _members(g, windows)
    lengths = unsqueeze(windows.ends - windows.starts, [1])
    copies = g.Where(g.Equal(indices, unsqueeze(windows.ends - 1, [1])), size(indices, 1) - lengths + 1, 1)
    return indices, 1 / like(g, lengths * copies, x)


def _maxima(g: Builder, x: Value, members: Sequence[Value]) -> tuple[Value, Value]:
    """Each window's maximum and its first flat place in the image."""
    places: Value | None = None
    span: Size = 1
    # The last axis goes first, so that a tie is won by the earliest place.
    for axis, indices in reversed(list(enumerate(members, 2))):
        windows = g.Gather(x, indices, axis=axis)
        best = g.ArgMax(windows, axis=axis + 1)
        offsets = unsqueeze(indices, range(2, x.rank - axis + 1)) * span
        rivals = g.Expand(offsets, sizes(windows)) if places is None else g.Gather(places, indices, axis=axis) + offsets
        places = g.Squeeze(g.GatherElements(rivals, best, axis=axis + 1), [axis + 1])
        span = span * size(x, axis)
        x = g.ReduceMax(windows, [axis + 1], keepdims=0)
    if places is None:
        raise Refusal("there is no spatial axis")
    return x, places
