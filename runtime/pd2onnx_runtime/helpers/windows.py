"""The geometry of windows that slide over the spatial axes of a channels-first tensor."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.errors import Refusal
from ..graph import Size, Value
from ..graph.sizes import settle, sizes_of
from .arithmetic import max

Taps = tuple[Value, Value]  # the indices and weights of old cells, a row for each new cell


def window_pads(
    x: Value, kernel: Sequence[Size], strides: Sequence[int], paddings: Sequence[int], algorithm: str
) -> tuple[list[Size], list[Size]]:
    """Paddle's paddings as two lists of sizes: before and after each spatial axis."""
    count = len(kernel)
    if len(strides) != count or x.rank != count + 2 or min(strides, default=0) < 1:
        raise Refusal(f"the strides {list(strides)} and a window of {count} axes do not fit a tensor of rank {x.rank}")
    if algorithm == "VALID":
        return [0] * count, [0] * count
    if algorithm == "SAME":
        totals = [_same_padding(*axis) for axis in zip(sizes_of(x)[2:], kernel, strides, strict=True)]
        return [total // 2 for total in totals], [total - total // 2 for total in totals]
    if len(paddings) == count:
        return list(paddings), list(paddings)
    if len(paddings) == 2 * count:  # top, bottom, left, right
        return list(paddings[::2]), list(paddings[1::2])
    raise Refusal(f"{len(paddings)} paddings do not fit {count} spatial axes")


def _same_padding(extent: Size, width: Size, stride: int) -> Size:
    if width == 1:
        return 0
    last_start = (extent + (stride - 1)) // stride * stride - stride
    return settle(max(settle(last_start + width - extent), 0))


def window_count(room: Size, stride: int) -> Size:
    """How many windows fit, if the first leaves `room` cells. As in Paddle, a slight overhang still counts as one."""
    if isinstance(room, int):
        return (room // stride if room >= 0 else -(-room // stride)) + 1
    return settle(room / stride + 1)


def trailing_pads(
    x: Value,
    reaches: Sequence[Size],
    strides: Sequence[int],
    before: Sequence[Size],
    after: Sequence[Size],
    ceil_mode: bool = False,
) -> list[Size]:
    """The padding behind each spatial axis within which exactly Paddle's windows fit, without ONNX's ceil mode."""
    pads = []
    for extent, reach, stride, head, tail in zip(x.shape[2:], reaches, strides, before, after, strict=True):
        pad = tail + (stride - 1) if ceil_mode else tail
        if isinstance(extent, int) and isinstance(reach, int):
            count = window_count(extent + head + pad - reach, stride)
            pad = max((count - 1) * stride + reach - extent - head, tail)
        pads.append(pad)
    return pads


def pad_spatial(x: Value, before: Sequence[Size], after: Sequence[Size], value: float = 0) -> Value:
    """Pad the spatial axes with a number. A negative amount crops."""
    if all(amount == 0 for amount in (*before, *after)):
        return x
    return x.builder.Pad(x, [0, 0, *before, 0, 0, *after], value or None)


def take_spatial(x: Value, indices: Sequence[Value | None]) -> Value:
    """Index each spatial axis with its own tensor, whose axes take its place. None keeps an axis."""
    for axis, chosen in reversed(list(enumerate(indices, 2))):
        x = x if chosen is None else x.builder.Gather(x, chosen, axis=axis)
    return x


def blend_spatial(x: Value, taps: Sequence[Taps]) -> Value:
    """Make each new cell a weighted sum of old ones. Each spatial axis has its own taps."""
    g = x.builder
    for axis, (indices, weights) in enumerate(taps, 2):
        trailing = list(range(2, x.rank - axis + 1))
        factors = g.cast(g.Unsqueeze(weights, trailing) if trailing else weights, x.dtype)
        x = g.ReduceSum(g.Gather(x, indices, axis=axis) * factors, [axis + 1], keepdims=0)
    return x
