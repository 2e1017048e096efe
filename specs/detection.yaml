multiclass_nms3:
  inputs: [bboxes, scores, rois_num: optional]
  attrs: [score_threshold: float, nms_top_k: int, keep_top_k: int, nms_threshold: float, normalized: bool,
          background_label: int]
  require: {nms_eta: 1.0}
  pattern: multiclass_nms.select
  examples:
    - call: paddle._C_ops.multiclass_nms3(paddle.concat([p, p + s], -1), c, None, 0.3, 5, 6, 0.4, True, 1.0, -1)
      p: float32[N, H, 2] in 0..1
      s: float32[N, H, 2] in 0.3..1
      c: float32[N, 3, H] in 0..1
