prior_box:
  inputs: [input, image]
  attrs: [min_sizes: floats, max_sizes: floats, aspect_ratios: floats, variances: floats, flip: bool, clip: bool,
          step_w: float, step_h: float, offset: float, min_max_aspect_ratios_order: bool]
  expects: all(0 < number < inf for number in min_sizes + max_sizes + aspect_ratios)
  pattern: anchors.prior_boxes
  examples:
    - call: paddle.vision.ops.prior_box(x, i, [2.0, 4.0], [5.0, 9.0], [2.0, 0.5, 1.0, 3.0], flip=True, clip=True)
      x: float32[N, 1, D, K]
      i: float32[N, 3, H, W]
    - call: |
        paddle.vision.ops.prior_box(x, i, [2.0], [5.0], [2.0, 0.5], steps=[3.0, 2.0], offset=0.25,
                                    min_max_aspect_ratios_order=True)
      x: float64[1, 1, D, K]
      i: float64[1, 3, H, W]
      tolerance: 1.0e-6
    - {call: "paddle.vision.ops.prior_box(x, i, [3.0])", x: "float32[1, 1, 2, 3]", i: "float32[1, 3, 8, 9]"}

anchor_generator:
  inputs: [input]
  attrs: [anchor_sizes: floats, aspect_ratios: floats, variances: floats, stride: floats, offset: float]
  expects: len(stride) == 2 and all(1e-9 < number < 1e9 for number in stride + aspect_ratios)
  pattern: anchors.anchors
  examples:
    - call: paddle._C_ops.anchor_generator(x, [32.0, 64.0], [0.5, 1.0, 2.0], [0.1, 0.1, 0.2, 0.2], [16.0, 8.0], 0.5)
      x: float32[N, 1, D, K]

box_coder:
  inputs: [prior_box, prior_box_var: optional, target_box]
  attrs: [code_type: [encode_center_size, decode_center_size], box_normalized: bool, axis: [0, 1], variance: floats]
  let:
    per_row: "[1] if axis == 1 and code_type == 'decode_center_size' else []"
    priors: unsqueeze(prior_box, per_row)
    extent: box_extent(priors, not box_normalized)
    center: box_start(priors) + extent / 2
    weights: (variance or None) if prior_box_var is None else unsqueeze(prior_box_var, per_row)
  lower:
    - when: code_type == "encode_center_size"
      let:
        targets: unsqueeze(target_box, [1])
        shift: ((box_start(targets) + box_end(targets)) / 2 - center) / extent
        codes: Concat(shift, Log(Abs(box_extent(targets, not box_normalized) / extent)), axis=2)
      emit: codes if weights is None else codes / weights
    - when: target_box.rank == 3
      let:
        deltas: target_box if weights is None else target_box * weights
        middle: box_start(deltas) * extent + center
        half: Exp(box_end(deltas)) * extent / 2
      emit: Concat(middle - half, middle + half if box_normalized else middle + half - 1, axis=2)
    - refuse: the codes to decode must have rank 3
  examples:
    - call: "[paddle.vision.ops.box_coder(p, var, t, box_normalized=var is v) for var in (v, [0.1, 0.1, 0.2, 0.2])]"
      p: float32[H, 4]
      v: float32[H, 4] in 0.1..1
      t: float32[N, 4]
    - call: |
        [paddle.vision.ops.box_coder(p, var, t, 'decode_center_size', var is v) for var in (v, [0.1, 0.1, 0.2, 0.2])]
      p: float32[H, 4]
      v: float32[H, 4] in 0.1..1
      t: float32[N, H, 4]
    - call: "[paddle._C_ops.box_coder(p, var, t, 'decode_center_size', False, 1, []) for var in (v, None)]"
      p: float64[N, 4]
      v: float64[N, 4] in 0.1..1
      t: float64[N, H, 4]

yolo_box:
  inputs: [x, img_size]
  attrs: [anchors: ints, class_num: int, conf_thresh: float, downsample_ratio: int, clip_bbox: bool, scale_x_y: float,
          iou_aware: bool, iou_aware_factor: float]
  misrecorded: the file records float32 for the scores of a float64 map
  pattern: yolo.boxes_and_scores
  examples:
    - call: paddle.vision.ops.yolo_box(x, i, [10, 13, 16, 30], 2, 0.4, 8)
      x: float32[N, 14, D, K]
      i: int32[N, 2] in 20..60
    - call: paddle.vision.ops.yolo_box(x, i, [10, 13, 16, 30], 1, 0.3, 16, False, None, 1.2, True, 0.4)
      x: float64[N, 14, D, K]
      i: int32[N, 2] in 20..60
      tolerance: 1.0e-6

bipartite_match:
  inputs: [dist_mat]
  attrs: [match_type: [bipartite, per_prediction], dist_threshold: float]
  expects: dist_mat.rank == 2
  pattern: matching.bipartite
  limits: The matrix is that of one image.
  examples:
    - call: "[paddle._C_ops.bipartite_match(x, kind, 0.5) for kind in ('bipartite', 'per_prediction')]"
      x: float32[H, W] in -2..1
    - {call: "paddle._C_ops.bipartite_match(x, 'per_prediction', 0.5)", x: "float32[2, 5] = [1, 1, 0, 0.6, 0.2]"}

refused:
  it finds each box's image from a LoD, which only the legacy format declares: [box_clip]
  only Paddle's TensorRT pass makes it, from yolo_box; convert the model as it was exported:
    [yolo_box_head, yolo_box_post]
  it is a training loss, and Paddle's kernel reads out of bounds for true boxes outside the image: [yolo_loss]
