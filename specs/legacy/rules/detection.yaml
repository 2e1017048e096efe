legacy.multiclass_nms:
  inputs: [bboxes, scores]
  attrs: &nms [score_threshold: float, nms_top_k: int, keep_top_k: int, nms_threshold: float, normalized: bool,
               nms_eta: float, background_label: int]
  limits: &lod the LoD that tells the images' rows apart is not an output
  let:  # with nothing found, the result is [[-1]]
    found: >
      pd.multiclass_nms3(bboxes, scores, None, score_threshold=score_threshold, nms_top_k=nms_top_k,
                         keep_top_k=keep_top_k, nms_threshold=nms_threshold, normalized=normalized, nms_eta=nms_eta,
                         background_label=background_label)
    rows, columns: sizes(found)
    padded: Concat(found, full([1, columns], -1, found.dtype), axis=0)
    result: Slice(padded, [0, 0], [max(rows, 1), choose(equal(rows, 0), 1, columns)])
  lower:
    - when: scores.shape[0] == 1
      emit: result
    - warn: &merged the rows of all images follow one another, without the LoD that tells them apart
      emit: result
  examples:
    - call: &nms_call >
        op("multiclass_nms", BBoxes=paddle.concat([p, p + 0.4], -1), Scores=c, score_threshold=0.5, nms_top_k=5,
           keep_top_k=6)
      p: float32[1, H, 2] in 0..1
      c: float32[1, 3, H] in 0..1
    - {call: *nms_call, p: "float32[2, H, 2] in 0..1", c: "float32[2, 3, H] in 0..0.4", warns: LoD}

legacy.multiclass_nms2:
  inputs: [bboxes, scores]
  attrs: *nms
  limits: *lod
  let:
    found, index: >
      pd.multiclass_nms3(bboxes, scores, None, score_threshold=score_threshold, nms_top_k=nms_top_k,
                         keep_top_k=keep_top_k, nms_threshold=nms_threshold, normalized=normalized, nms_eta=nms_eta,
                         background_label=background_label, outputs=2)
  lower:
    - when: scores.shape[0] == 1
      emit: found, index
    - warn: *merged
      emit: found, index
  examples:
    - call: >
        op("multiclass_nms2", ["Out", "Index"], BBoxes=paddle.concat([p, p + 0.4], -1), Scores=c, score_threshold=0.5,
           nms_top_k=5, keep_top_k=6)
      p: float32[1, H, 2] in 0..1
      c: float32[1, 3, H] in 0..1
