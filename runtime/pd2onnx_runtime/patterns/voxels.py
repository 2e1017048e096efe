"""Sort a cloud of points into the cells of a grid, without a loop or a scatter."""

from __future__ import annotations

import numpy as np

from ..base.errors import Refusal
from ..graph import Builder, Value
from ..helpers.shapes import narrow, size, unsqueeze
from ..helpers.values import full, iota


def voxelize(
    g: Builder,
    points: Value,
    *,
    voxel_size: list[float],
    point_cloud_range: list[float],
    max_num_points_in_voxel: int,
    max_voxels: int,
) -> tuple[Value, Value, Value, Value]:
    """Return each voxel's first points, its [z, y, x] and its number of points, and the number of voxels.

    Voxels are in the order of their first points, and zeros fill what is left.
    """
    extents = _grid_extents(voxel_size, point_cloud_range)
    cells = g.Floor((narrow(points, 1, 0, 3) - point_cloud_range[:3]) / voxel_size)
    is_inside = g.ReduceMin(g.cast((cells >= 0) & (cells < extents), "int32"), [1], keepdims=0) > 0
    inside = g.Reshape(g.NonZero(is_inside), [-1])
    x, y, z = (g.cast(g.Gather(g.Gather(cells, axis, axis=1), inside), "int64") for axis in range(3))
    _, firsts, owners, counts = g.several("Unique", (z * extents[1] + y) * extents[0] + x, outputs=4, sorted=0)

    # With the points in order of their voxels, those of each voxel are one run. Behind them stands a row of zeros.
    total = size(inside, 0)
    order = g.several("TopK", owners * total + iota(g, total), [total], largest=0)[1]
    rows = _with_zeros(g, g.Gather(points, g.Gather(inside, order)), 1)
    starts, lengths = (_resized(g, part, max_voxels) for part in (g.CumSum(counts, 0, exclusive=1), counts))
    slots = iota(g, max_num_points_in_voxel)
    voxels = g.Gather(rows, g.Where(slots < unsqueeze(lengths, [1]), unsqueeze(starts, [1]) + slots, total))

    places = g.Concat(*(unsqueeze(g.Gather(axis, firsts), [1]) for axis in (z, y, x)), axis=1)
    numbers = g.Min(lengths, max_num_points_in_voxel), g.Min(g.Shape(counts), max_voxels)
    return (
        voxels,
        g.cast(_resized(g, places, max_voxels), "int32"),
        g.cast(numbers[0], "int32"),
        g.cast(numbers[1], "int32"),
    )


def _grid_extents(voxel_size: list[float], bounds: list[float]) -> list[int]:
    with np.errstate(all="ignore"):
        low, high = np.array(bounds, np.float32).reshape(2, 3)
        extents = np.floor(((high - low) / np.array(voxel_size, np.float32)).astype(np.float64) + 0.5)
    if not ((extents >= 1) & (extents <= 1 << 20)).all():
        raise Refusal(f"its range and voxel size give a grid of {extents.tolist()} cells")
    return [int(extent) for extent in extents]


def _with_zeros(g: Builder, x: Value, count: int) -> Value:
    return g.Concat(x, full(g, [count, *(size(x, axis) for axis in range(1, x.rank))], 0, x.dtype), axis=0)


def _resized(g: Builder, x: Value, count: int) -> Value:
    return g.Gather(_with_zeros(g, x, 1), g.Min(iota(g, count), size(x, 0)))
