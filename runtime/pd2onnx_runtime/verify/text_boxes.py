"""Boxes around the regions of a text detector's mask, as DBPostProcess draws them."""

from __future__ import annotations

import numpy as np

from ..base.dtypes import Array

_LEAST_SIDE, _LEAST_GROWN_SIDE = 3, 5
_Point = tuple[int, int]


def text_boxes(mask: Array, unclip_ratio: float) -> Array:
    """Return [boxes, 4, 2]: x and y of each corner, clockwise from the top left. The boxes go from top to bottom."""
    boxes = []
    for points in _regions(mask):
        centre, axes, sides = _least_rectangle(np.array(_hull(points), float))
        if sides.min() < _LEAST_SIDE:
            continue
        grown = sides + sides.prod() * unclip_ratio / sides.sum()  # by area * ratio / perimeter, on every side
        if grown.min() >= _LEAST_GROWN_SIDE:
            corners = centre + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * grown / 2 @ axes
            boxes.append(np.clip(np.round(_from_top_left(corners)), 0, mask.shape[::-1]))
    return np.array(sorted(boxes, key=lambda box: (box[0, 1], box[0, 0])), int).reshape(-1, 4, 2)


def _regions(mask: Array) -> list[list[_Point]]:
    """Give the ends of the horizontal runs of each region. Pixels that touch at a corner are joined."""
    edges = np.diff(np.pad(mask != 0, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    rows, starts = (part.tolist() for part in np.nonzero(edges == 1))
    ends = np.nonzero(edges == -1)[1].tolist()
    parents = list(range(len(rows)))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    first = 0  # the first run that may touch this one from above
    for run, (row, start, end) in enumerate(zip(rows, starts, ends, strict=True)):
        while (rows[first], ends[first]) < (row - 1, start):
            first += 1
        above = first
        while rows[above] == row - 1 and starts[above] <= end:
            parents[root(above)] = root(run)
            above += 1
    regions: dict[int, list[_Point]] = {}
    for run, row in enumerate(rows):
        regions.setdefault(root(run), []).extend([(starts[run], row), (ends[run] - 1, row)])
    return list(regions.values())


def _hull(points: list[_Point]) -> list[_Point]:
    ordered, hull = sorted(set(points)), list[_Point]()
    for sweep in (ordered, ordered[::-1]):
        side: list[_Point] = []
        for x, y in sweep:
            while len(side) > 1:
                (x0, y0), (x1, y1) = side[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                side.pop()
            side.append((x, y))
        hull += side[:-1]
    return hull or ordered


def _least_rectangle(hull: Array) -> tuple[Array, Array, Array]:
    """One of its sides lies along an edge of the hull. Return its centre, its two directions and its sides."""
    dx, dy = (np.roll(hull, -1, axis=0) - hull).T
    angles = np.arctan2(dy, dx)
    frames = np.array([[np.cos(angles), np.sin(angles)], [-np.sin(angles), np.cos(angles)]]).transpose(2, 0, 1)
    projected = frames @ hull.T
    low, high = projected.min(axis=2), projected.max(axis=2)
    best = (high - low).prod(axis=1).argmin()
    return (low[best] + high[best]) / 2 @ frames[best], frames[best], high[best] - low[best]


def _from_top_left(corners: Array) -> Array:
    left = np.argsort(corners[:, 0], kind="stable")[:2]
    return np.roll(corners, -left[corners[left, 1].argmin()], axis=0)
