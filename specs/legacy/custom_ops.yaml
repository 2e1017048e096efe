# The slots of the ops in specs/ops/custom_ops.yaml, as their C++ definitions name them.
ms_deformable_attn: {op: custom_op.ms_deformable_attn}
ms_deform_attn:
  op: custom_op.ms_deform_attn
  take: {a: sampling_locations | sampling_loc, b: attention_weights | attn_weight, c: spatial_shapes,
         d: level_start_index}
rbox_iou:
  op: custom_op.rbox_iou
  also: [matched_rbox_iou: custom_op.matched_rbox_iou]
  take: {rbox1: RBOX1 | RBox1, rbox2: RBOX2 | RBox2}
nms_rotated: {op: custom_op.nms_rotated}
nms_gpu: {op: custom_op.nms_gpu, outputs: [keep, num_to_keep]}
hard_voxelize:
  op: custom_op.hard_voxelize
  take: {points: POINTS}
  outputs: [VOXELS, COORS, NUM_POINTS_PER_VOXEL, num_voxels]
bev_pool_v2:
  op: custom_op.bev_pool_v2
  take: {depth: _depth, feat: _feat, ranks_depth: _ranks_depth, ranks_feat: _ranks_feat, ranks_bev: _ranks_bev,
         interval_lengths: _interval_lengths, interval_starts: _interval_starts}
centerpoint_postprocess:
  op: custom_op.centerpoint_postprocess
  take: {hm: HM@VECTOR, reg: REG@VECTOR, height: HEIGHT@VECTOR, dim: DIM@VECTOR, vel: VEL@VECTOR, rot: ROT@VECTOR}
  outputs: [BBOXES, SCORES, LABELS]
