"""Add overlapping frames into one signal, without a scatter."""

from __future__ import annotations

from ..base import checked
from ..graph import Builder, Value
from ..helpers.arithmetic import ceil_div
from ..helpers.shapes import move_axis, narrow, reshape, sizes, swap_axes, transpose


def add_frames(g: Builder, x: Value, *, hop_length: int, axis: int) -> Value:
    """Each frame starts one hop after the one before."""
    frames = transpose(x, [*range(2, x.rank), 0, 1]) if axis == 0 else swap_axes(x, -1, -2)
    batch = sizes(frames)[:-2]
    count, length = checked.exactly(2, sizes(frames)[-2:])
    hops = ceil_div(length, hop_length)

    # Row r holds the r-th hop of every frame, and then zeros.
    padded = g.Pad(frames, [0] * (2 * x.rank - 2) + [hops, hops * hop_length - length])
    rows = swap_axes(reshape(padded, [*batch, count + hops, hops, hop_length]), -2, -3)

    # Read with rows that are one hop shorter, row r moves r hops to the right.
    width = (count + hops - 1) * hop_length
    joined = narrow(reshape(rows, [*batch, hops * (width + hop_length)]), -1, 0, hops * width)
    total = g.ReduceSum(reshape(joined, [*batch, hops, width]), [x.rank - 2], keepdims=False)
    return move_axis(narrow(total, -1, 0, (count - 1) * hop_length + length), -1, axis)
