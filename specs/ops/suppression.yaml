nms:
  inputs: [x]
  attrs: [threshold: float]
  lower:
    - when: threshold < 0
      refuse: the threshold is negative
    - when: x.dtype == "float64"
      warn: overlaps are measured in float32
      pattern: ordered_nms.select
    - pattern: ordered_nms.select
  examples:
    - call: paddle.vision.ops.nms(paddle.concat([p, p + s], 1), 0.2)
      p: float32[L, 2] in 0..1
      s: float32[L, 2] in -0.3..1.5
      opset: 10
    - call: paddle.vision.ops.nms(x, 0.0)
      x: float32[5, 4] = [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 2, 2, 2, 0, 3, 2]
      opset: 10
    - {call: "paddle.vision.ops.nms(x, 0.3)", x: "float32[Z, 4]", opset: 10}
    - {call: "paddle.vision.ops.nms(x, 0.3)", x: "float64[3, 4] = [0, 0, 1, 1]", warns: float32, opset: 10}

multiclass_nms3:
  inputs: [bboxes, scores, rois_num: optional]
  attrs: [score_threshold: float, nms_top_k: int, keep_top_k: int, nms_threshold: float, normalized: bool,
          nms_eta: float, background_label: int]
  expects: bboxes.rank == 3 and scores.rank in (2, 3)
  lower:
    - when: not is_static(size(bboxes, -1)) or size(bboxes, -1) == 4
      pattern: multiclass_nms.select
    - when: size(bboxes, -1) in [8, 16, 24, 32] and scores.rank == 3
      warn: a polygon that crosses itself overlaps others differently than in Paddle; rotated rectangles never do
      pattern: multiclass_nms.select
    - refuse: the boxes are neither rectangles nor polygons of 4, 8, 12 or 16 corners that all classes share
  examples:
    - call: paddle._C_ops.multiclass_nms3(paddle.concat([p, p + s], -1), c, None, 0.3, 5, 6, 0.4, True, 1.0, -1)
      p: float32[N, H, 2] in 0..1
      s: float32[N, H, 2] in 0.3..1
      c: float32[N, 3, H] in 0..1
      opset: 11
    - call: paddle._C_ops.multiclass_nms3(paddle.concat([p, p + s], -1), c, None, 0.1, -1, -1, 0.9, False, 0.7, 0)
      p: float64[N, H, 2] in 0..5
      s: float64[N, H, 2] in 5..10
      c: float64[N, 3, H] in 0..1
      opset: 10
    - call: paddle._C_ops.multiclass_nms3(paddle.concat([p, p + s], -1), c, n, 0.2, 3, 4, 0.3, True, 1.0, 1)
      p: float32[9, C, 2] in 0..1
      s: float32[9, C, 2] in 0.5..1
      c: float32[9, C] in 0..1
      n: int32[3] = [4, 0, 5]
      opset: 11
    - call: "[paddle._C_ops.multiclass_nms3(b, c, None, 0.5, 5, 6, 0.6, True, eta, -1) for eta in (1.0, 0.9)]"
      b: float32[N, H, 4]
      c: float32[N, 2, H] in 0..0.4
      opset: 11
    - call: paddle._C_ops.multiclass_nms3(b, c, None, 0.5, 5, 6, 0.4, True, 1.0, -1)
      b: float32[N, Z, 4]
      c: float32[N, 2, Z] in 0..1
      opset: 11
    - call: |
        turn = a + way.sign() * paddle.arange(4, dtype="float32") * (np.pi / 2)
        b = (p + r * paddle.stack([turn.cos(), turn.sin()], -1)).flatten(2)
        [paddle._C_ops.multiclass_nms3(b, c, None, 0.1, -1, -1, most, False, 1.0, -1) for most in (0.0, 0.1, 0.3)]
      p: float32[N, 40, 1, 2] in 500..540
      r: float32[N, 40, 4, 1] in 2..15
      a: float32[N, 40, 1] in 0..6
      way: float32[N, 40, 1]
      c: float32[N, 2, 40] in 0..1
      warns: crosses itself
    - call: |
        hook = paddle.to_tensor([[0, 0], [2, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4], [0, 2]], "float32")
        paddle._C_ops.multiclass_nms3((hook + p.floor()).flatten(2), c, None, 0.2, 9, 12, 0.15, True, 1.0, 0)
      p: float32[N, L, 1, 2] in 0..3
      c: float32[N, 3, L] in 0..1
      warns: crosses itself
      opset: 10
    - call: paddle._C_ops.multiclass_nms3(b, c, n, 0.5, 5, 6, 0.4, True, 1.0, -1)
      b: float32[3, 2, 8]
      c: float32[3, 2] in 0..0.4
      n: int32[1] = [3]
      refused: neither rectangles nor polygons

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
      opset: 10
    - call: paddle.vision.ops.matrix_nms(b, c, 0.1, 0.2, -1, -1, True, 1.5, -1, False, True)
      b: float64[N, H, 4]
      c: float64[N, C, H] in 0..1
      opset: 10
    - call: paddle.vision.ops.matrix_nms(b, c, 0.5, 0.2, 4, 4, return_index=True)
      b: float32[N, H, 4]
      c: float32[N, 2, H] in 0..0.4
      opset: 10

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
      opset: 11
    - call: paddle.vision.ops.generate_proposals(c, d, i, a, a * 0 + 0.1, 5, 3, min_size=4.0, return_rois_num=True)
      c: float32[3, 1, 2, 2]
      d: float32[3, 4, 2, 2]
      i: float32[3, 2] = [20, 20, 2, 2, 9, 30]
      a: float32[2, 2, 1, 4] = [0, 0, 8, 8, 5, 3, 15, 12]
      opset: 10
    - call: paddle.vision.ops.generate_proposals(c, d, i, a, a, return_rois_num=True)
      c: float32[1, 1, 2, 2]
      d: float32[1, 4, 2, 2]
      i: float32[1, 2]
      a: float32[1, 2, 1, 4]
      refused: fewer anchors
