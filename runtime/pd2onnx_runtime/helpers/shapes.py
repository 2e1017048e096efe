"""Sizes, axes and reshaping."""

from __future__ import annotations

from collections.abc import Sequence

from ..base import checked
from ..base.dims import is_made_of_sizes
from ..base.errors import Refusal
from ..graph import Operand, Size, Value
from ..graph.sizes import as_scalar, as_sizes, reshape_to, size_of, sizes_of, symbol_of
from ..onnx_ops.axes import check_axis


def size(x: Value, axis: int) -> Size:
    """The size of one axis: an int if it is static, else an int64 scalar."""
    return size_of(x, axis)


def sizes(x: Value) -> list[Size]:
    """The sizes of all axes."""
    return sizes_of(x)


def entries(x: Value) -> list[Size]:
    """The elements of a short integer tensor, as sizes."""
    return as_sizes(x)


def is_static(*values: object) -> bool:
    """Whether all of these sizes, or lists of them, are Python numbers."""
    return all(is_static(*v) if isinstance(v, list | tuple) else isinstance(v, int | float) for v in values)


def is_size(value: Size) -> bool:
    """Whether an integer is computed from tensors' sizes alone, and so is no code such as -1."""
    return value >= 0 if isinstance(value, int) else is_made_of_sizes(symbol_of(value))


def same_size(a: Size, b: Size) -> bool:
    """Whether two sizes are known to be equal on every run."""
    return symbol_of(a) == symbol_of(b)


def axis_in(x: Value | int, axis: int) -> int:
    """An axis of a tensor, or of a rank, counted from the front. As in Paddle, rank 0 accepts 0 and -1."""
    return check_axis(axis, max(x if isinstance(x, int) else x.rank, 1))


def axes_in(x: Value | int, axes: Sequence[int]) -> list[int]:
    """`axis_in` for each of several axes."""
    return [axis_in(x, axis) for axis in axes]


def reshape(x: Value, shape: Sequence[Size]) -> Value:
    """Reshape to a list of sizes, of which one may be -1. Unlike in `Reshape`, 0 means zero."""
    return reshape_to(x, shape)


def scalar(x: Value) -> Value:
    """A tensor of one element, at rank 0."""
    return as_scalar(x)


def flatten(x: Value) -> Value:
    """All elements, at rank 1."""
    return reshape_to(x, [-1])


def squeeze(x: Value, axes: Sequence[int]) -> Value:
    """Drop these axes, of size 1. No axes drop nothing."""
    return x.builder.Squeeze(x, sorted(axes_in(x, axes))) if axes else x


def unsqueeze(x: Value, axes: Sequence[int]) -> Value:
    """Add axes of size 1, at these positions of the result."""
    return x.builder.Unsqueeze(x, sorted(axes_in(x.rank + len(axes), axes))) if axes else x


def at_rank(x: Value, rank: int) -> Value:
    """Add leading axes of size 1, up to a rank."""
    return unsqueeze(x, checked.range(rank - x.rank))


def along(x: Value, axis: int, rank: int) -> Value:
    """Shape a vector so that it broadcasts along one axis of a tensor of the given rank."""
    return unsqueeze(x, checked.range(1, rank - axis_in(rank, axis)))


def transpose(x: Value, perm: Sequence[int]) -> Value:
    """Permute the axes, which may be negative."""
    order = axes_in(x, perm)
    return x if order == list(range(x.rank)) else x.builder.Transpose(x, perm=order)


def move_axis(x: Value, source: int, destination: int) -> Value:
    """Move one axis, and keep the order of the others."""
    order = list(range(x.rank))
    if order:
        order.insert(axis_in(x, destination), order.pop(axis_in(x, source)))
    return transpose(x, order)


def swap_axes(x: Value, first: int, second: int) -> Value:
    """Exchange two axes."""
    swaps = {axis_in(x, first): second, axis_in(x, second): first}
    return transpose(x, [swaps.get(axis, axis) for axis in range(x.rank)])


def expand(x: Value, shape: Sequence[Size]) -> Value:
    """Broadcast to a list of sizes."""
    return x if tuple(map(symbol_of, shape)) == x.shape else x.builder.Expand(x, list(shape))


def narrow(x: Value, axis: int, start: Size, end: Size | None = None) -> Value:
    """`x[start:end]` along one axis."""
    stop: Operand = 2**63 - 1 if end is None else end
    return x.builder.Slice(x, [start], [stop], [axis_in(x, axis)])


def flip(x: Value, axes: Sequence[int]) -> Value:
    """Reverse the order of the elements along these axes."""
    count = len(axes)
    if not count or not x.rank:
        return x
    return x.builder.Slice(x, [-1] * count, [-(2**63)] * count, axes_in(x, axes), [-1] * count)


def is_channels_last(layout: str) -> bool:
    """Whether a `data_format` such as NHWC has the channels at the end."""
    return layout.endswith("C")


def channels_first(x: Value, layout: str) -> Value:
    """Bring a tensor from the given `data_format` into ONNX's order."""
    if x.rank < 2:
        raise Refusal(f"a tensor of rank {x.rank} has no channel axis")
    return move_axis(x, -1, 1) if is_channels_last(layout) else x


def to_layout(x: Value, layout: str) -> Value:
    """Undo `channels_first`."""
    return move_axis(x, 1, -1) if is_channels_last(layout) else x
