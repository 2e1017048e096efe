"""CenterPoint's heads to 3D boxes. Each task has one map for each head, of one scene."""

from __future__ import annotations

from ..graph import Value
from ..helpers.arithmetic import max, min
from ..helpers.shapes import narrow, reshape, size, sizes, swap_axes, unsqueeze
from ..helpers.values import full, iota, like
from ..paddle.rules.builder import RuleBuilder
from .rotated_boxes import survivors


def postprocess(
    g: RuleBuilder,
    hm: list[Value],
    reg: list[Value],
    height: list[Value],
    dim: list[Value],
    vel: list[Value],
    rot: list[Value],
    *,
    voxel_size: list[float],
    point_cloud_range: list[float],
    post_center_range: list[float],
    num_classes: list[int],
    down_ratio: int,
    score_threshold: float,
    nms_iou_threshold: float,
    nms_pre_max_size: int,
    nms_post_max_size: int,
    with_velocity: bool,
) -> tuple[Value, ...]:
    """Return the boxes, scores and labels of all tasks. A task that finds nothing gives zeros and a score of -1."""
    found = []
    for task, first_label in enumerate(num_classes[: len(hm)]):
        chances, offsets, heights = g.Sigmoid(_rows(hm[task])), _rows(reg[task]), _rows(height[task])
        scores = g.ReduceMax(chances, [1], keepdims=0)
        # As in Paddle3D, the range is held against the offsets, before they become positions.
        raw = g.Concat(offsets, heights, axis=1)
        is_within = g.cast((raw >= post_center_range[:3]) & (raw <= post_center_range[3:]), "int32")
        cells = g.Reshape(g.NonZero((scores > score_threshold) & (g.ReduceMin(is_within, [1], keepdims=0) > 0)), [-1])
        best, order = g.several("TopK", g.Gather(scores, cells), [min(size(cells, 0), nms_pre_max_size)])
        cells = g.Gather(cells, order)

        width = size(hm[task], 3)
        grid = like(g, g.Concat(unsqueeze(cells % width, [1]), unsqueeze(cells / width, [1]), axis=1), offsets)
        centres = (g.Gather(offsets, cells) + grid) * down_ratio * voxel_size[:2] + point_cloud_range[:2]
        extents, turns = g.Exp(g.Gather(_rows(dim[task]), cells)), g.Gather(_rows(rot[task]), cells)
        angles = g.paddle("atan2", narrow(turns, 1, 0, 1), narrow(turns, 1, 1, 2))
        speeds = [g.Gather(_rows(vel[task]), cells)] if with_velocity else []
        boxes = g.Concat(centres, g.Gather(heights, cells), extents, *speeds, angles, axis=1)
        labels = g.Gather(g.ArgMax(chances, axis=1, keepdims=0), cells) + first_label

        outlines = g.Concat(centres, narrow(extents, 1, 0, 2), -angles, axis=1)
        kept = survivors(g, outlines, nms_iou_threshold, nms_post_max_size)
        found.append([_kept_or(g, part, kept, filler) for part, filler in ((boxes, 0), (best, -1), (labels, 0))])
    return tuple(g.Concat(*parts, axis=0) for parts in zip(*found, strict=True))


def _rows(head: Value) -> Value:
    """[1, channels, height, width] to one row for each cell."""
    _, channels, height, width = sizes(head)
    return swap_axes(reshape(head, [channels, height * width]), 0, 1)


def _kept_or(g: RuleBuilder, rows: Value, kept: Value, filler: int) -> Value:
    extended = g.Concat(g.Gather(rows, kept), full(g, [1, *sizes(rows)[1:]], filler, rows.dtype), axis=0)
    return g.Gather(extended, iota(g, max(size(kept, 0), 1)))
