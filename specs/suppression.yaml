nms:
  inputs: [x]
  attrs: [threshold: float]
  let:
    count: size(x, 0)
    # A box that ends before it starts overlaps nothing, where NonMaxSuppression would turn it around.
    boxes: cast(Concat(box_start(x), Max(box_start(x), box_end(x)), axis=1), "float32")
    order: cast(-iota(count), "float32")
    kept: Gather(NonMaxSuppression(at_rank(boxes, 3), at_rank(order, 3), [count], [min(threshold, 1.0)]), 2, axis=1)
  lower:
    - when: threshold < 0
      refuse: the threshold is negative
    - when: x.dtype == "float64"
      warn: overlaps are measured in float32
      emit: kept
    - emit: kept
  examples:
    - call: paddle.vision.ops.nms(paddle.concat([p, p + s], 1), 0.2)
      p: float32[L, 2] in 0..1
      s: float32[L, 2] in -0.3..1.5
    - {call: "paddle.vision.ops.nms(x, 0.0)", x: "float32[5, 4] = [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 2, 2, 2, 0, 3, 2]"}
    - {call: "paddle.vision.ops.nms(x, 0.3)", x: "float32[Z, 4]"}
    - {call: "paddle.vision.ops.nms(x, 0.3)", x: "float64[3, 4] = [0, 0, 1, 1]", warns: float32}

multiclass_nms3:
  inputs: [bboxes, scores, rois_num: optional]
  attrs: [score_threshold: float, nms_top_k: int, keep_top_k: int, nms_threshold: float, normalized: bool,
          nms_eta: float, background_label: int]
  expects: bboxes.rank == 3 and scores.rank in (2, 3)
  pattern: multiclass_nms.select
  limits: Rectangles only.
  examples:
    - call: paddle._C_ops.multiclass_nms3(paddle.concat([p, p + s], -1), c, None, 0.3, 5, 6, 0.4, True, 1.0, -1)
      p: float32[N, H, 2] in 0..1
      s: float32[N, H, 2] in 0.3..1
      c: float32[N, 3, H] in 0..1
    - call: paddle._C_ops.multiclass_nms3(paddle.concat([p, p + s], -1), c, None, 0.1, -1, -1, 0.9, False, 0.7, 0)
      p: float64[N, H, 2] in 0..5
      s: float64[N, H, 2] in 5..10
      c: float64[N, 3, H] in 0..1
    - call: paddle._C_ops.multiclass_nms3(paddle.concat([p, p + s], -1), c, n, 0.2, 3, 4, 0.3, True, 1.0, 1)
      p: float32[9, C, 2] in 0..1
      s: float32[9, C, 2] in 0.5..1
      c: float32[9, C] in 0..1
      n: int32[3] = [4, 0, 5]
    - call: "[paddle._C_ops.multiclass_nms3(b, c, None, 0.5, 5, 6, 0.6, True, eta, -1) for eta in (1.0, 0.9)]"
      b: float32[N, H, 4]
      c: float32[N, 2, H] in 0..0.4
    - call: paddle._C_ops.multiclass_nms3(b, c, None, 0.5, 5, 6, 0.4, True, 1.0, -1)
      b: float32[N, Z, 4]
      c: float32[N, 2, Z] in 0..1
    - call: paddle._C_ops.multiclass_nms3(b, c, None, 0.5, 5, 6, 0.4, True, 1.0, -1)
      b: float32[1, 3, 8]
      c: float32[1, 2, 3]
      refused: polygons

matrix_nms:
  inputs: [bboxes, scores]
  attrs: [score_threshold: float, nms_top_k: int, keep_top_k: int, post_threshold: float, use_gaussian: bool,
          gaussian_sigma: float, background_label: int, normalized: bool]
  expects: bboxes.rank == scores.rank == 3
  pattern: matrix_nms.select
  limits: Equal scores keep the order of the boxes; Paddle leaves it open.
  examples:
    - call: paddle.vision.ops.matrix_nms(paddle.concat([p, p + s], -1), c, 0.2, 0.1, 5, 6, return_index=True)
      p: float32[N, H, 2] in 0..1
      s: float32[N, H, 2] in 0.3..1
      c: float32[N, 3, H] in 0..1
    - call: paddle.vision.ops.matrix_nms(b, c, 0.1, 0.2, -1, -1, True, 1.5, -1, False, True)
      b: float64[N, H, 4]
      c: float64[N, C, H] in 0..1
    - call: paddle.vision.ops.matrix_nms(b, c, 0.5, 0.2, 4, 4, return_index=True)
      b: float32[N, H, 4]
      c: float32[N, 2, H] in 0..0.4

generate_proposals:
  inputs: [scores, bbox_deltas, im_shape, anchors, variances]
  attrs: [pre_nms_top_n: int, post_nms_top_n: int, nms_thresh: float, min_size: float, eta: float, pixel_offset: bool]
  misrecorded: the counts are int32, whatever the file says
  expects: scores.rank == bbox_deltas.rank == 4
  pattern: proposals.generate
  limits: Equal scores keep the order of the anchors; Paddle leaves it open.
  examples:
    - call: |
        anchors = paddle.concat([p, p + s], -1)
        [paddle.vision.ops.generate_proposals(c, d, i, anchors, v, *options, return_rois_num=True) for options in
         [(20, 8, 0.5, 2.0, 1.0, False), (-1, 0, 0.3, 0.1, 1.0, True), (0, 9, 0.8, 4.0, 0.8, True), (0, 3, 0.0, 5.0)]]
      c: float32[N, 2, D, 3]
      d: float32[N, 8, D, 3]
      i: float32[N, 2] in 15..30
      p: float32[D, 3, 2, 2] in 0..20
      s: float32[D, 3, 2, 2] in 4..12
      v: float32[D, 3, 2, 4] in 0.1..0.6
    - call: paddle.vision.ops.generate_proposals(c, d, i, a, a * 0 + 0.1, 5, 3, min_size=4.0, return_rois_num=True)
      c: float32[3, 1, 2, 2]
      d: float32[3, 4, 2, 2]
      i: float32[3, 2] = [20, 20, 2, 2, 9, 30]
      a: float32[2, 2, 1, 4] = [0, 0, 8, 8, 5, 3, 15, 12]
