# The first version of interpolation has one scale, which only sets the output's size.
legacy.bilinear_interp:
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional scalar]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: float, interp_method: str,
          align_corners: bool, align_mode: int]
  let:
    spatial: sizes(x)[1:-1] if is_channels_last(data_format) else sizes(x)[2:]
    factor: cast(scale, "float32") if scale_tensor is None else scale_tensor
    is_whole: not size_tensor and not out_size and scale_tensor is None and scale > 0 and scale == int(scale)
    extents: >
      None if is_whole else size_tensor or out_size or (
        [out_d, out_h, out_w][-len(spatial):] if scale_tensor is None and scale <= 0
        else entries(cast(cast(spatial, "float32") * factor, "int64")))
  emit: >
    pd.bilinear_interp(x, extents, None, None, data_format=data_format, out_d=0, out_h=0, out_w=0,
                       scale=[scale] * len(spatial) if is_whole else [], interp_method=interp_method,
                       align_corners=align_corners, align_mode=align_mode)
  examples:
    - {call: "op('bilinear_interp', X=x, scale=1.6, align_corners=False)", x: "float32[N, 2, H, W]"}
    - {call: "op('bilinear_interp', X=x, out_h=5, out_w=12)", x: "float32[N, 2, H, W]"}
    - call: op("bilinear_interp", X=x, OutSize=s, scale=2.0, align_corners=False, align_mode=0, data_layout="NHWC")
      x: float32[N, H, W, 2]
      s: int32[2] = [4, 11]
    - {call: "op('nearest_interp', X=x, scale=2.0, interp_method='nearest')", x: "float32[N, 2, H, W]"}
    - call: op("nearest_interp", X=x, Scale=s, interp_method="nearest", align_corners=False)
      x: float32[N, 2, H, W]
      s: float32[1] = [1.5]
    - {call: "op('bicubic_interp', X=x, scale=1.5, interp_method='bicubic')", x: "float32[N, 2, H, W]"}
    - {call: "op('trilinear_interp', X=x, scale=2.0, interp_method='trilinear')", x: "float32[N, 1, 3, H, W]"}
    - {call: "op('linear_interp', X=x, out_w=5, interp_method='linear')", x: "float32[N, 2, W]"}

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

# Files from before Paddle 3 give the width in bits, not the bounds.
legacy.quantize_linear:
  inputs: [x, scale, zero_point, in_accum: unused, in_state: unused]
  attrs: &linear [quant_axis: int, bit_length: int, qmax: int, round_type: int, is_test: bool, only_observer: bool]
  let: &bounds
    high: qmax or 2 ** (bit_length - 1) - 1
  emit: >
    pd.quantize_linear(x, scale, zero_point, None, None, quant_axis=quant_axis, bit_length=bit_length, qmin=-high - 1,
                       qmax=high, round_type=round_type, is_test=is_test, only_observer=only_observer)
  examples:
    - call: op("quantize_linear", ["Y"], X=x, Scale=s, ZeroPoint=z, quant_axis=-1, bit_length=8)
      x: float32[N, 5]
      s: weight float32[1] = [1.5]
      z: weight float32[1] = [0]

legacy.dequantize_linear:
  inputs: [x, scale, zero_point, in_accum: unused, in_state: unused]
  attrs: *linear
  let: *bounds
  emit: >
    pd.dequantize_linear(x, scale, zero_point, None, None, quant_axis=quant_axis, bit_length=bit_length, qmin=-high - 1,
                         qmax=high, round_type=round_type, is_test=is_test, only_observer=only_observer)
  examples:
    - call: op("dequantize_linear", ["Y"], X=w, Scale=s, ZeroPoint=z, quant_axis=1, bit_length=8) + x
      x: float32[N, 3]
      w: weight float32[1, 3] = [-127, 5, 90]
      s: weight float32[3] in 1..2
      z: weight float32[3] = [0]
