roi_align:
  inputs: [x, boxes, boxes_num: optional]
  attrs: [pooled_height: int, pooled_width: int, spatial_scale: float, sampling_ratio: int, aligned: bool]
  limits: An aligned box without area gives 0 under adaptive sampling, where Paddle divides by zero.
  emit: >
    RoiAlign(x, boxes, box_images(boxes, boxes_num, size(x, 0)), output_height=pooled_height,
             output_width=pooled_width, spatial_scale=spatial_scale, sampling_ratio=max(sampling_ratio, 0),
             coordinate_transformation_mode="half_pixel" if aligned else "output_half_pixel")
  examples:
    - call: |
        [paddle.vision.ops.roi_align(x, paddle.concat([p, p + s], 1), n, (2, 3), 0.5, ratio, aligned)
         for ratio in (-1, 2) for aligned in (False, True)]
      x: float32[?3, 2, H, W]
      p: float32[?6, 2] in -4..12
      s: float32[?6, 2] in 0.2..9
      n: int32[?3] = [2, 0, 4]
    - call: paddle.vision.ops.roi_align(x, b, paddle.shape(b)[:1].astype('int32'), 2, aligned=False)
      x: float32[1, 2, H, W]
      b: float32[Z, 4] in 0..6

roi_pool:
  inputs: [x, boxes, boxes_num: optional]
  attrs: [pooled_height: int, pooled_width: int, spatial_scale: float]
  expects: x.rank == 4 and boxes.rank == 2
  let:
    images: unsqueeze(like(box_images(boxes, boxes_num, size(x, 0)), boxes), [1])
  emit: >
    MaxRoiPool(x, Concat(images, boxes, axis=1), pooled_shape=[pooled_height, pooled_width],
               spatial_scale=spatial_scale)
  examples:
    - call: paddle.vision.ops.roi_pool(x, paddle.concat([p, p + s], 1), n, (2, 3), 0.5)
      x: float32[?3, 2, H, W]
      p: float32[?9, 2] in -4..16
      s: float32[?9, 2] in -2..12
      n: int32[?3] = [4, 0, 5]

psroi_pool:
  inputs: [x, boxes, boxes_num: optional]
  attrs: [pooled_height: int, pooled_width: int, output_channels: int, spatial_scale: float]
  limits: A NaN or an infinity in the feature map reaches every region.
  pattern: regions.position_sensitive_mean
  examples:
    - call: paddle.vision.ops.psroi_pool(x, paddle.concat([p, p + s], 1), n, (2, 3), 0.5)
      x: float32[?3, 12, H, W]
      p: float32[?9, 2] in -4..16
      s: float32[?9, 2] in -2..12
      n: int32[?3] = [4, 0, 5]

distribute_fpn_proposals:
  inputs: [fpn_rois, rois_num: optional]
  attrs: [min_level: int, max_level: int, refer_level: int, refer_scale: int, pixel_offset: bool]
  expects: max(abs(min_level), abs(max_level), abs(refer_level)) < 64
  lower:
    - when: rois_num is None
      refuse: without rois_num it reads the boxes' LoD, which ONNX tensors do not carry
    - pattern: regions.by_level
  examples:  # in eager mode, since the executor hands out no results that have a LoD
    - call: |
        [paddle.vision.ops.distribute_fpn_proposals(paddle.concat([p, p + s], 1), 2, 5, 4, 16, offset, n)
         for offset in (False, True)]
      p: float32[?12, 2] in 0..20
      s: float32[?12, 2] in -3..40
      n: int32[?3] = [5, 1, 6]
      reference: eager
    - call: paddle.vision.ops.distribute_fpn_proposals(b, 2, 5, 4, 224, rois_num=n)
      b: float32[4, 4] = [0, 0, 224, 224, 0, 0, 112, 112, 0, 0, 448, 448, 0, 0, 1, 1]
      n: int32[1] = [3]
      reference: eager

collect_fpn_proposals:
  inputs: [multi_level_rois: list, multi_level_scores: list, multi_level_rois_num: optional list]
  attrs: [post_nms_topn: int]
  limits: Equal scores keep the order of the boxes; Paddle leaves it open.
  lower:
    - when: not multi_level_rois_num
      refuse: without the counts it reads the boxes' LoD, which ONNX tensors do not carry
    - let:
        images: Concat(*[box_images(rois, n) for rois, n in zip(multi_level_rois, multi_level_rois_num)], axis=0)
        scores: Concat(*[flatten(level) for level in multi_level_scores], axis=0)
        count: min(size(scores, 0), post_nms_topn)
        best: TopK(scores, [count])[1]
        kept: Gather(best, TopK(Gather(images, best), [count], largest=0)[1])
      emit: >
        (Gather(Concat(*multi_level_rois, axis=0), kept),
         box_counts(Gather(images, kept), size(multi_level_rois_num[0], 0)))
  examples:
    - call: "[paddle._C_ops.collect_fpn_proposals([a, b], [s, t], [m, n], count) for count in (7, 20)]"
      a: float32[?5, 4]
      b: float32[?6, 4]
      s: float32[?5, 1]
      t: float32[?6, 1]
      m: int32[2] = [3, 2]
      n: int32[2] = [2, 4]
      reference: eager
      opset: 10

deformable_conv:
  inputs: [x, offset, filter, mask: optional]
  attrs: [strides: ints, paddings: ints, dilations: ints, deformable_groups: int, groups: int]
  skip: {im2col_step: it only sets how many images the kernel takes at once}
  expects: offset.rank == x.rank and min(groups, deformable_groups) > 0
  emit: >
    DeformConv(x, filter, offset, None, mask, strides=strides, pads=paddings * 2, dilations=dilations, group=groups,
               offset_group=deformable_groups)
  examples:
    - call: paddle.vision.ops.deform_conv2d(x, o, w, padding=1, mask=m)
      x: float32[N, 2, H, W]
      o: float32[N, 18, H, W]
      m: float32[N, 9, H, W]
      w: weight float32[3, 2, 3, 3]
    - call: paddle.vision.ops.deform_conv2d(x, o, w, None, [2, 1], [0, 2], [1, 2], deformable_groups=2, groups=2)
      x: float32[N, 4, 6, 5]
      o: float32[N, 24, 3, 5]
      w: float32[6, 2, 2, 3]
