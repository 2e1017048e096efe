define:
  is_one_image(bboxes, scores): (lengths_of(bboxes) if scores.rank == 2 else scores).shape[0] == 1

legacy.multiclass_nms:
  inputs: [bboxes: maybe sequences, scores]
  attrs: &nms [score_threshold: float, nms_top_k: int, keep_top_k: int, nms_threshold: float, normalized: bool,
               nms_eta: float, background_label: int]
  limits: &lod the LoD that tells the images' rows apart is an output only if --outputs asks for it
  lower:
    - when: is_one_image(bboxes, scores)
      pattern: multiclass_nms.select_or_mark
    - warn: &merged the rows of all images follow one another, without the LoD that tells them apart
      pattern: multiclass_nms.select_or_mark
  examples:
    - call: &nms_call >
        op("multiclass_nms", BBoxes=paddle.concat([p, p + 0.4], -1), Scores=c, score_threshold=0.5, nms_top_k=5,
           keep_top_k=6)
      p: float32[1, H, 2] in 0..1
      c: float32[1, 3, H] in 0..1
    - {call: *nms_call, p: "float32[2, H, 2] in 0..1", c: "float32[2, 3, H] in 0..0.4", warns: LoD}

legacy.multiclass_nms2:
  inputs: [bboxes: maybe sequences, scores]
  attrs: *nms
  limits: *lod
  lower:
    - when: is_one_image(bboxes, scores)
      pattern: multiclass_nms.select_with_lengths
    - warn: *merged
      pattern: multiclass_nms.select_with_lengths
  examples:
    - call: >
        op("multiclass_nms2", ["Out", "Index"], BBoxes=paddle.concat([p, p + 0.4], -1), Scores=c, score_threshold=0.5,
           nms_top_k=5, keep_top_k=6)
      p: float32[1, H, 2] in 0..1
      c: float32[1, 3, H] in 0..1

legacy.density_prior_box:
  inputs: [input, image]
  attrs: [fixed_sizes: floats, fixed_ratios: floats, densities: ints, variances: floats, step_w: float, step_h: float,
          offset: float, clip: bool, flatten_to_2d: bool]
  pattern: anchors.dense_prior_boxes
  examples:
    - call: |
        op("density_prior_box", ["Boxes", "Variances"], Input=x, Image=i, fixed_sizes=[4.0, 9.0], densities=[2, 1],
           fixed_ratios=[1.0, 2.0], variances=[0.1, 0.1, 0.2, 0.2], flatten_to_2d=True)
      x: float32[N, 1, D, K]
      i: float32[N, 3, ?22, ?30]

legacy.iou_similarity:
  inputs: [x, y]
  attrs: [box_normalized: bool]
  expects: x.rank == y.rank == 2
  let:
    rows: unsqueeze(x, [1])
    meeting: Concat(max(box_start(rows), box_start(y)), min(box_end(rows), box_end(y)), axis=2)
    shared: ReduceProd(max(box_extent(meeting, not box_normalized), 0), [-1], keepdims=False)
    first, second: "[ReduceProd(box_extent(boxes, not box_normalized), [-1], keepdims=False) for boxes in (rows, y)]"
  emit: shared / (first + second - shared + 1.0e-10)
  examples:
    - call: "[op('iou_similarity', X=x, Y=y, box_normalized=normalized) for normalized in (True, False)]"
      x: float32[H, 4] in 0..4
      y: float32[W, 4] in 0..4

legacy.polygon_box_transform:
  inputs: [input]
  expects: input.rank == 4
  let:
    channel, row, column: "[along(iota(size(input, axis)), axis, 4) for axis in (1, 2, 3)]"
  emit: like(Where(Equal(channel % 2, 0), column, row) * 4, input) - input
  examples:
    - {call: "op('polygon_box_transform', ['Output'], Input=x)", x: "float32[N, 4, H, W]"}
