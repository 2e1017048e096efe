# The C++ ops of PaddleDetection, PaddleSeg and Paddle3D. tests/custom_ops holds each against a plain implementation.
define:
  are_rows(boxes, width): boxes.rank == 2 and is_float(boxes) and (boxes.shape[1] == width or not is_static(size(boxes, 1)))

  # What one level adds, as [batch * heads, channels, queries].
  sampled_level(maps, grids, weights, level, start, height, width):
    let:
      image: reshape(narrow(maps, 2, start, start + height * width), [*sizes(maps)[:2], height, width])
      samples: >
        pd.grid_sample(image, Gather(grids, level, axis=2), mode="bilinear", padding_mode="zeros", align_corners=False)
    emit: ReduceSum(samples * unsqueeze(Gather(weights, level, axis=2), [1]), [3], keepdims=0)

  by_head(x): reshape(swap_axes(x, 1, 2), [size(x, 0) * size(x, 2), size(x, 1), *sizes(x)[3:]])

  deformable_attention(value, shapes, starts, locations, weights):
    - when: value.rank != 4 or locations.rank != 6 or weights.rank != 5 or not (is_integer(shapes) and is_integer(starts))
      refuse: its operands are not those of multi-scale deformable attention
    - when: not any([is_static(size(locations, 3)), is_static(size(shapes, 0))])
      refuse: the number of levels must be known at conversion time
    - let:
        levels: size(locations, 3) if is_static(size(locations, 3)) else size(shapes, 0)
        extents, firsts: entries(reshape(shapes, [2 * levels])), entries(reshape(starts, [levels]))
        maps, grids, shares: swap_axes(by_head(value), 1, 2), by_head(locations * 2 - 1), by_head(weights)
        total: >
          sum([sampled_level(maps, grids, shares, level, firsts[level], extents[2 * level], extents[2 * level + 1])
               for level in range(levels)])
      emit: swap_axes(reshape(total, [size(value, 0), size(value, 2) * size(value, 3), size(locations, 1)]), 1, 2)

custom_op.ms_deformable_attn:
  inputs: [value, spatial_shapes, level_index, sampling_locations, attention_weights]
  emit: deformable_attention(value, spatial_shapes, level_index, sampling_locations, attention_weights)

# Paddle3D has the locations and weights first; ports of the original op have them last.
custom_op.ms_deform_attn:
  inputs: [value, a, b, c, d]
  skip: {im2col_step: it only sizes the kernel's batches}
  emit: deformable_attention(value, c, d, a, b) if is_float(a) else deformable_attention(value, a, b, c, d)

custom_op.rbox_iou:
  inputs: [rbox1, rbox2]
  expects: are_rows(rbox1, 5) and are_rows(rbox2, 5)
  pattern: rotated_boxes.all_pairs

custom_op.matched_rbox_iou:
  inputs: [rbox1, rbox2]
  expects: are_rows(rbox1, 5) and are_rows(rbox2, 5)
  pattern: rotated_boxes.matched

custom_op.nms_rotated:
  inputs: [boxes, scores]
  attrs: [threshold: float]
  expects: are_rows(boxes, 5) and scores.rank == 1
  pattern: rotated_boxes.by_score

custom_op.nms_gpu:
  inputs: [boxes]
  attrs: [nms_overlap_thresh: float]
  limits: overlaps are exact, where Paddle3D takes a corner within 0.01 of a box to be inside it
  expects: are_rows(boxes, 7)
  pattern: rotated_boxes.seen_from_above

custom_op.hard_voxelize:
  inputs: [points]
  attrs: [voxel_size: floats, point_cloud_range: floats, max_num_points_in_voxel: int, max_voxels: int]
  expects: >
    points.rank == 2 and is_float(points) and len(voxel_size) == 3 and len(point_cloud_range) == 6
    and max_num_points_in_voxel > 0 and max_voxels > 0
  pattern: voxels.voxelize

custom_op.bev_pool_v2:  # each interval of the ranks is summed into the cell of its first member
  inputs: [depth, feat, ranks_depth, ranks_feat, ranks_bev, interval_lengths, interval_starts]
  attrs: [_bev_feat_shape: floats]
  expects: bev_feat_shape_ and all(extent > 0 for extent in bev_feat_shape_)
  let:
    shape: "[int(extent) for extent in bev_feat_shape_]"
    lengths, starts: cast(interval_lengths, "int64"), cast(interval_starts, "int64")
    owners: pd.repeat_interleave_with_tensor_index(iota(size(lengths, 0)), lengths, axis=0)
    members: iota(size(owners, 0)) + Gather(starts - CumSum(lengths, 0, exclusive=1), owners)
    features: Gather(as_matrix(feat, feat.rank - 1), Gather(ranks_feat, members))
    weighted: features * unsqueeze(Gather(flatten(depth), Gather(ranks_depth, members)), [1])
    blank: full([prod(shape[:-1]), shape[-1]], 0, feat.dtype)
  emit: reshape(pd.index_add(blank, Gather(Gather(ranks_bev, starts), owners), weighted, axis=0), shape)

custom_op.centerpoint_postprocess:
  inputs: [hm: list, reg: list, height: list, dim: list, vel: list, rot: list]
  attrs: [voxel_size: floats, point_cloud_range: floats, post_center_range: floats, num_classes: ints, down_ratio: int,
          score_threshold: float, nms_iou_threshold: float, nms_pre_max_size: int, nms_post_max_size: int,
          with_velocity: bool]
  limits: overlaps are exact, where Paddle3D takes a corner within 0.01 of a box to be inside it
  expects: >
    0 < len(hm) <= len(num_classes) and len(post_center_range) == 6 and len(voxel_size) > 1 and len(point_cloud_range) > 1
    and nms_pre_max_size > 0 and nms_post_max_size > 0
    and all(len(heads) == len(hm) and all(head.rank == 4 for head in heads)
            for heads in [hm, reg, height, dim, rot, *([vel] if with_velocity else [])])
  pattern: centerpoint.postprocess
