"""What each custom op computes, one element at a time."""

import itertools
import math

import numpy as np


def deformable_attention(value, shapes, starts, locations, weights):
    batch, queries, heads = weights.shape[:3]
    result = np.zeros((batch, queries, heads, value.shape[3]))
    for n, q, head, level, point in np.ndindex(weights.shape):
        height, width = shapes[level]
        x, y = locations[n, q, head, level, point] * [width, height] - 0.5
        for row, column in itertools.product(range(height), range(width)):
            share = max(0, 1 - abs(y - row)) * max(0, 1 - abs(x - column)) * weights[n, q, head, level, point]
            result[n, q, head] += share * value[n, starts[level] + row * width + column, head]
    return result.reshape(batch, queries, heads * value.shape[3]).astype(value.dtype)


def _corners(x, y, width, height, angle):
    turn = complex(math.cos(angle), math.sin(angle))
    return [complex(x, y) + turn * complex(i * width, j * height) / 2 for i, j in ((1, 1), (-1, 1), (-1, -1), (1, -1))]


def _edges(outline):
    return zip(outline, outline[1:] + outline[:1], strict=True)


def overlap(a, b, least_side=1e-2):
    """Cut one outline by each edge of the other."""
    a, b = ([float(number) for number in box] for box in (a, b))
    if min(*a[2:4], *b[2:4]) < least_side:
        return 0.0
    outline = _corners(*a)
    for start, end in _edges(_corners(*b)):
        kept = []
        for p, q in _edges(outline):
            side_p, side_q = (((end - start).conjugate() * (point - start)).imag for point in (p, q))
            kept += [p] * (side_p >= 0)
            if side_p * side_q < 0:
                kept.append(p + (q - p) * side_p / (side_p - side_q))
        outline = kept
    shared = abs(sum((p.conjugate() * q).imag for p, q in _edges(outline))) / 2
    return shared / (a[2] * a[3] + b[2] * b[3] - shared)


def survivors(boxes, threshold, least_side=0):
    kept = []
    for place, box in enumerate(boxes):
        if not any(overlap(boxes[other], box, least_side) > threshold for other in kept):
            kept.append(place)
    return np.array(kept, "int64")


def nms_rotated(boxes, scores, threshold):
    order = np.argsort(-scores, kind="stable")
    return order[survivors(boxes[order], threshold, 1e-2)]


def nms_gpu(boxes, nms_overlap_thresh):
    kept = survivors(boxes[:, [0, 1, 3, 4, 6]], nms_overlap_thresh)
    return np.pad(kept, (0, len(boxes) - len(kept))), np.array([len(kept)])


def hard_voxelize(points, voxel_size, point_cloud_range, max_num_points_in_voxel, max_voxels):
    low, high = np.float32(point_cloud_range).reshape(2, 3)
    voxels = np.zeros((max_voxels, max_num_points_in_voxel, points.shape[1]), "float32")
    places, counts, numbers = np.zeros((max_voxels, 3), "int32"), np.zeros(max_voxels, "int32"), {}
    for point in points:
        cell = np.floor((point[:3] - low) / np.float32(voxel_size))
        if not ((cell >= 0) & (cell < np.round((high - low) / voxel_size))).all():
            continue
        number = numbers.setdefault(tuple(cell), len(numbers))
        if number < max_voxels and counts[number] < max_num_points_in_voxel:
            voxels[number, counts[number]], places[number] = point, cell[::-1]
            counts[number] += 1
    return voxels, places, counts, np.int32([min(len(numbers), max_voxels)])


def bev_pool(depth, feat, ranks_depth, ranks_feat, ranks_bev, lengths, starts, shape):
    result = np.zeros(shape, "float32")
    cells, rows = result.reshape(-1, shape[-1]), feat.reshape(-1, shape[-1])
    for start, length in zip(starts, lengths, strict=True):
        members = range(start, start + length)
        cells[ranks_bev[start]] = sum(depth.flat[ranks_depth[i]] * rows[ranks_feat[i]] for i in members)
    return result


def centerpoint(heads, attrs):
    found = []
    for task, (hm, reg, height, dim, vel, rot) in enumerate(zip(*heads, strict=True)):
        rows = []
        for y, x in np.ndindex(hm.shape[2:]):
            at = np.s_[0, :, y, x]
            chances, raw = 1 / (1 + np.exp(-hm[at])), np.concatenate([reg[at], height[at]])
            low, high = np.reshape(attrs["post_center_range"], (2, 3))
            if chances.max() > attrs["score_threshold"] and (raw >= low).all() and (raw <= high).all():
                centre = (reg[at] + [x, y]) * attrs["down_ratio"] * attrs["voxel_size"][:2]
                speed = vel[at] if attrs["with_velocity"] else []
                box = [*centre + attrs["point_cloud_range"][:2], *height[at], *np.exp(dim[at]), *speed]
                rows.append(
                    ([*box, math.atan2(*rot[at])], chances.max(), chances.argmax() + attrs["num_classes"][task])
                )
        rows = sorted(rows, key=lambda row: -row[1])[: attrs["nms_pre_max_size"]]
        outlines = [[box[0], box[1], box[4], box[3], -box[-1] - math.pi / 2] for box, _, _ in rows]
        kept = survivors(outlines, attrs["nms_iou_threshold"])[: attrs["nms_post_max_size"]]
        found += [rows[place] for place in kept] or [([0] * (9 if attrs["with_velocity"] else 7), -1, 0)]
    return [np.array(part, dtype) for part, dtype in zip(zip(*found, strict=True), ("f4", "f4", "i8"), strict=True)]
