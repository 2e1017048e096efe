# PaddleOCR's steps, under PreProcess and PostProcess.
define:
  limited_sides(x, limit, kind):
    - when: kind == "min"
      emit: "[side * max(limit, short_side(x)) // short_side(x) for side in sizes(x)[2:]]"
    - emit: "[side * (min(limit, long_side(x)) if kind == 'max' else limit) // long_side(x) for side in sizes(x)[2:]]"
  at_most(sides, limit): "[side * min(limit, max(sides)) // max(sides) for side in sides]"
  centred(x): normalized(x, 1 / 255, [0.5] * 3, [0.5] * 3)
  line_on_canvas(x, rows, canvas, is_bytes):
    let:
      columns: min(quotient_up(rows * width(x), height(x)), canvas)
      line: centred(resized(x, [rows, columns], "linear", is_bytes))
    emit: bordered(line, [0, 0], [0, canvas - columns], [0] * 3)

steps:
  DecodeImage:
    inputs: [image]
    attrs: [img_mode: [RGB, BGR], to_rgb: bool]
    defaults: {img_mode: RGB, to_rgb: true}
    require: {channel_first: false}
    skip: {"to_np, backend, ignore_orientation": the pixels are decoded already}
    outputs: [image]
    emit: image if img_mode == "RGB" and to_rgb else swapped(image)

  KeepKeys:
    also: [DetLabelEncode, MultiLabelEncode, CTCLabelEncode, ClsLabelEncode, TableLabelEncode, TableBoxEncode,
           SavePreLabel]
    skip: {"*": it handles labels and leaves the picture alone}

  DetResizeForTest:
    inputs: [image, is_bytes, share, fixed, model_name]
    attrs: [image_shape: sides, keep_ratio: bool, limit_side_len: side, resize_long: side,
            limit_type: [min, max, resize_long], max_side_limit: side]
    defaults: {image_shape: null, keep_ratio: false, limit_side_len: null, resize_long: null, limit_type: null,
               max_side_limit: 4000}
    outputs: [image, share]
    let:
      is_tiny: 63 // max(height(image) + width(image), 32)  # 1 below 64
      x, new_share: >
        with_share(bordered(image, [0, 0], [max(32 - side, 0) * is_tiny for side in sizes(image)[2:]], [0] * 3),
        image, share)
      only_shrinks: model_name[:8] in ("PP-OCRv3", "PP-OCRv4", "PP-OCRv5", "PP-OCRv6", "") and "seal" not in model_name
      kind: limit_type or ("max" if only_shrinks and not limit_side_len else "min")
      limit: limit_side_len or resize_long or (960 if kind == "max" else 736)
    lower:
      - when: None not in fixed
        emit: (resized(x, fixed, "linear", is_bytes), new_share)
      - when: image_shape is not None
        let:
          columns: quotient_up(width(x) * image_shape[0], height(x) * 32) * 32 if keep_ratio else image_shape[1]
        emit: (resized(x, [image_shape[0], columns], "linear", is_bytes), new_share)
      - let:
          limited: limited_sides(x, limit, kind)
          sides: limited if kind != "min" and limit <= max_side_limit else at_most(limited, max_side_limit)
        emit: (resized(x, [max(quotient_to_even(side, 32), 1) * 32 for side in sides], "linear", is_bytes), new_share)

  RecResizeImg:
    inputs: [image, is_bytes, fixed]
    attrs: [image_shape: ints]
    skip: {"infer_mode, eval_mode, padding, character_dict_path": the predictors do not read it}
    outputs: [image, is_bytes]
    expects: len(image_shape) == 3 and image_shape[0] == 3 and min(image_shape) > 0
    let:
      rows, least: image_shape[1:]
      canvas: fixed[1] or min(max(rows * width(image) // height(image), least), 3200)
    emit: (line_on_canvas(image, rows, canvas, is_bytes), False)

  ClsResizeImg:
    also: [SVTRRecResizeImg]
    inputs: [image, is_bytes]
    attrs: [image_shape: ints, padding: bool]
    defaults: {padding: true}
    outputs: [image, is_bytes]
    expects: len(image_shape) == 3 and image_shape[0] == 3 and min(image_shape) > 0
    lower:
      - when: padding
        emit: (line_on_canvas(image, image_shape[1], image_shape[2], is_bytes), False)
      - emit: (centred(resized(image, image_shape[1:], "linear", is_bytes)), False)

  ResizeTableImage:
    inputs: [image, is_bytes]
    attrs: [max_len: side]
    defaults: {max_len: 488}
    skip: {"resize_bboxes, infer_mode": it concerns the labels}
    outputs: [image]
    emit: resized(image, scaled_sides(image, max_len, long_side(image)), "linear", is_bytes)

  PaddingTableImage:
    inputs: [image, share]
    attrs: [size: sides, pad_value: channels]
    defaults: {size: 488, pad_value: 0}
    outputs: [image, share]
    emit: with_share(padded_to(image, size[:1] * 2, pad_value), image, share)

  DBPostProcess:
    also: [DistillationDBPostProcess]
    inputs: [results, share, source: optional]
    attrs: [thresh: float]
    defaults: {thresh: 0.3}
    require: {use_dilation: false}
    skip:
      box_thresh, max_candidates, unclip_ratio, score_mode, box_type: it concerns the boxes around the mask's regions
      model_name, key: it chooses among the results of training
    outputs: [mask]
    lower:
      - when: results[0].rank != 4
        refuse: the model's first output is no map of [N, 1, H, W]
      - emit: cast(squeeze(maps_of_source(floating(narrow(results[0], 1, 0, 1)), share, source), [1]) > thresh, "int32")

  # Class 0 is the blank. A model that was trained without the space has one class fewer.
  CTCLabelDecode:
    also: [DistillationCTCLabelDecode]
    inputs: [results, names]
    skip:
      character_dict_path, use_space_char: the dictionary is in the file or comes with --labels
      model_name, key, multi_head: it chooses among the results of training
    outputs: [characters, scores, names]
    let: {x: "results[0]"}
    lower:
      - when: x.rank != 3
        refuse: the model's first output is not [N, steps, classes]
      - when: x.shape[2] not in (len(names) + 1, len(names) + 2)
        refuse: the dictionary must have a line for each class of the model but the blank and the space
      - let:
          best: ArgMax(x, axis=2, keepdims=0)
          keep: (best > 0) & ~Equal(best, narrow(Pad(best, [0, 1, 0, 0]), 1, 0, size(best, 1)))
        emit: >
          (kept_first(best - 1, keep), mean_of_kept(ReduceMax(x, [2], keepdims=0), keep),
          (names + [" "])[:x.shape[2] - 1])

  # Class 0 starts the table, and the last one ends it.
  TableLabelDecode:
    inputs: [results, names, source, model_name]
    attrs: [merge_no_span_structure: bool]
    defaults: {merge_no_span_structure: false}
    skip: {character_dict_path: the dictionary is in the file or comes with --labels}
    outputs: [tokens, boxes, scores, names]
    let:
      merged: "[name for name in names if name != '<td>'] + ['<td></td>'] * ('<td></td>' not in names)"
      words: merged if merge_no_span_structure else names
      end: len(words) + 1
      structures: "[x for x in results if x.rank == 3 and x.shape[2] == end + 1]"
      corners: "[x for x in results if x.rank == 3 and x.shape[2] in (4, 8) and x not in structures[-1:]]"
    lower:
      - when: not structures
        refuse: no output of the model has a class for each token of the dictionary, and for the start and the end
      - let:
          x: structures[-1]
          best: ArgMax(x, axis=2, keepdims=0)
          is_over: CumSum(cast(Equal(best, end) & (iota(size(x, 1)) > 0), "float32"), 1) > 0
          keep: ~is_over & (best > 0) & (best < end)
          opens_cell: "[False] + [word in ('<td>', '<td', '<td></td>') for word in words] + [False]"
          is_cell: unsqueeze(Gather(cast(opens_cell, "float32"), best) > 0, [2])
          scales: source[::-1] if model_name == "SLANet" else [max(source)] * 2
          boxes: >
            [Floor(reshape(each, [*sizes(x)[:2], each.shape[2]]) * cast(scales * (each.shape[2] // 2), "float32"))
            for each in corners[:1]]
        emit: >
          (kept_first(best - 1, keep), kept_first(Where(is_cell, boxes[0], -1), keep) if boxes else None,
          mean_of_kept(ReduceMax(x, [2], keepdims=0), keep), words)
