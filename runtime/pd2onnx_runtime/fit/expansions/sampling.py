"""Reading an image between its pixels."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...base.dims import static_shape
from ...base.errors import Refusal
from ...graph import Builder, Size, Value
from ...graph.sizes import as_sizes, reshape_to, size_of, sizes_of
from ...helpers.positions import count_of
from ...helpers.shapes import along, expand, move_axis, transpose, unsqueeze
from ...helpers.values import cast, iota
from ..site import FitSite
from ..widening import HALVES


class Image:
    """A batch of images with a border of zeros, as one row of channels for each pixel."""

    def __init__(self, x: Value) -> None:
        g, border = x.builder, [0, *[1] * (x.rank - 2), 0]
        padded = g.Pad(move_axis(x, 1, -1), border * 2)
        self.sizes = sizes_of(x)[2:]
        self.rows = reshape_to(padded, [count_of(sizes_of(padded)[:-1]), size_of(x, 1)])

    def nearest(self, batch: Value, coordinates: Sequence[Value]) -> Value:
        """Read at whole coordinates, which broadcast with the batch indices. The channels become the last axis."""
        g, offsets = batch.builder, batch
        for position, size in zip(coordinates, self.sizes, strict=True):
            inside = g.Where(position > -1, g.Min(position, cast(g, size, position.dtype)), -1)  # NaN is outside
            offsets = offsets * (size + 2) + (g.cast(inside, "int64") + 1)
        return g.Gather(self.rows, offsets)

    def linear(self, batch: Value, coordinates: Sequence[Value]) -> Value:
        g, sides = batch.builder, []
        for position in coordinates:
            below = g.Floor(position)
            sides.append([(below, below + 1 - position), (below + 1, position - below)])
        terms = []
        for corner in itertools.product(*sides):
            weight = math.prod((share for _, share in corner[1:]), start=corner[0][1])
            pixels = self.nearest(batch, [position for position, _ in corner])
            terms.append(pixels * unsqueeze(weight, [-1]))
        return sum(terms[1:], terms[0])


def grid_sample(
    site: FitSite, x: Value, grid: Value, *, align_corners: int, mode: str, padding_mode: str
) -> Value | None:
    g = site.g
    if site.has_kernel and (x.rank == 4 or site.opset >= 20):
        return None
    if mode == "cubic":
        if x.rank == 4 and site.opset >= 16:
            return None
        raise Refusal("GridSample cannot be spelled out in cubic mode")
    dtype = "float32" if x.dtype in HALVES else x.dtype
    image, grid, coordinates = Image(g.cast(x, dtype)), g.cast(grid, dtype), []
    for axis, size in enumerate(image.sizes):
        extent = cast(g, size, dtype)
        unit = g.Gather(grid, x.rank - 3 - axis, axis=x.rank - 1) + 1
        position = unit * ((extent - 1) * 0.5) if align_corners else (unit * extent - 1) * 0.5
        if padding_mode == "reflection":
            position = _reflect(position, extent - 1) if align_corners else _reflect(position + 0.5, extent) - 0.5
        coordinates.append(position if padding_mode == "zeros" else g.Clip(position, 0, extent - 1))
    batch = along(iota(g, size_of(x, 0)), 0, x.rank - 1)
    if mode == "nearest":
        return move_axis(image.nearest(batch, [g.Round(position) for position in coordinates]), -1, 1)
    return move_axis(image.linear(batch, coordinates), -1, 1)


def _reflect(position: Value, span: Value) -> Value:
    g = position.builder
    period = g.Max(span * 2, 1)
    return g.Abs(position - g.Floor(position / period + 0.5) * period)


def affine_grid(site: FitSite, theta: Value, size: Value, *, align_corners: int) -> Value:
    g, (batch, _, *image) = site.g, as_sizes(size)
    rank = len(image)
    axes = [along(_unit_steps(g, n, align_corners, theta.dtype), axis, rank + 1) for axis, n in enumerate(image)]
    columns = [expand(column, [*image, 1]) for column in (*reversed(axes), g.tensor(1, theta.dtype))]
    points = reshape_to(g.Concat(*columns, axis=rank), [count_of(image), rank + 1])
    return reshape_to(points @ transpose(theta, [0, 2, 1]), [batch, *image, rank])


def _unit_steps(g: Builder, count: Size, align_corners: int, dtype: str) -> Value:
    steps, extent = g.cast(iota(g, count), dtype) * 2, cast(g, count, dtype)
    return (steps / g.Max(extent - 1, 1) if align_corners else (steps + 1) / extent) - 1


def deform_conv(
    site: FitSite, x: Value, w: Value, offset: Value, bias: Value | None = None, mask: Value | None = None, **attrs: Any
) -> Value:
    g, rank, kernel = site.g, x.rank - 2, static_shape(w.shape[2:])
    if kernel is None:
        raise Refusal("DeformConv with a kernel of dynamic size cannot be spelled out")
    groups, fields, taps = attrs["group"], attrs["offset_group"], math.prod(kernel)
    (batch, channels, *image), grid = sizes_of(x), sizes_of(offset)[2:]
    shifts = reshape_to(offset, [batch * fields, taps, rank, *grid])
    coordinates = []
    for axis, within in enumerate(np.indices(kernel).reshape(rank, taps)):
        within = within * (attrs["dilations"] or [1] * rank)[axis] - (attrs["pads"] or [0] * rank)[axis]
        corners = along(iota(g, grid[axis]) * (attrs["strides"] or [1] * rank)[axis], axis, rank)
        places = g.cast(corners + within.reshape(taps, *[1] * rank), x.dtype)
        coordinates.append(g.Gather(shifts, axis, axis=2) + places)
    planes = Image(reshape_to(x, [batch * fields, channels // fields, *image]))
    columns = planes.linear(along(iota(g, batch * fields), 0, rank + 2), coordinates)
    if mask is not None:
        columns *= reshape_to(mask, [batch * fields, taps, *grid, 1])
    depth, filters = size_of(w, 1) * taps, size_of(w, 0)
    columns = reshape_to(move_axis(columns, -1, 1), [batch, groups, depth, count_of(grid)])
    result = reshape_to(reshape_to(w, [groups, filters // groups, depth]) @ columns, [batch, filters, *grid])
    return result if bias is None else result + along(bias, 1, x.rank)
