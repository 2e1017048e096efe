# PaddleDetection's steps, under Preprocess. Those called static are of its releases for static graphs.
# PaddleX, whose files have a model_name, reads some of them in its own way.
define:
  method_of(interp): ("nearest", "linear", "cubic", "area", "lanczos")[interp]
  as_row(numbers): unsqueeze(cast(numbers, "float32"), [0])
  stretched(x, sides, interp, is_bytes):
    (resized(x, sides, method_of(interp), is_bytes), as_row(sides), as_row(sides) / as_row(sizes(x)[2:]))
  # The short side becomes `least`, unless the long one would then exceed `most`.
  scaled_within(x, least, most, interp, is_bytes):
    let:
      is_long: quotient_to_even(long_side(x) * least, short_side(x)) > most
      new, old: (choose(is_long, most, least), choose(is_long, long_side(x), short_side(x)))
      sides: scaled_sides(x, new, old)
      result: resampled(x, sides, [old, old], [new, new], method_of(interp), is_bytes)
    emit: (result, as_row(sides), as_row([new, new]) / as_row([old, old]))

  # Sample an axis linearly, with the two centres at the same place. Beyond its ends, they repeat.
  about_centre(x, axis, count, step):
    let:
      last: cast(size(x, axis) - 1, "float32")
      places: Min(Relu((cast(iota(count), "float32") - count / 2) * step + (last + 1) / 2), last)
      low, high: "[Gather(x, cast(each, 'int64'), axis=axis) for each in (Floor(places), Ceil(places))]"
    emit: low + (high - low) * along(places - Floor(places), axis, 4)

  # One level of PicoDet's head: the boxes and scores of its best 1000 cells.
  level(scores, bins, stride, columns):
    let:
      batch, count, classes: sizes(scores)
      cells: TopK(ReduceMax(scores, [2], keepdims=0), [min(count, 1000)], axis=1)[1]
      chosen: cells + unsqueeze(iota(batch) * count, [1])
      shares: Softmax(Gather(reshape(bins, [-1, 4, size(bins, 2) // 4]), chosen), axis=3)
      reach: ReduceSum(shares * cast(iota(size(shares, 3)), "float32"), [3], keepdims=0)
      x, y: "[unsqueeze(cast(each, 'float32') + 0.5, [2]) for each in (cells % columns, cells / columns)]"
    emit: ((Concat(x, y, x, y, axis=2) + reach * [-1, -1, 1, 1]) * stride, Gather(reshape(scores, [-1, classes]), chosen))
  best_of_each_class(boxes, scores, least_score, most_overlap, most_candidates, most_kept):
    pattern: class_survivors.select
  as_corners(heights_and_widths): unsqueeze(Gather(heights_and_widths, [1, 0, 1, 0], axis=1), [1])

  column(rows, index): Gather(rows, index, axis=1)
  # The oldest NMS op says with [[-1]] that it found nothing.
  whole_rows(rows):
    - when: is_static(size(rows, 1))
      emit: rows
    - emit: reshape(narrow(Pad(rows, [0, 0, 0, 5], -1), 1, 0, 6), [-1, 6])
  # [N, rows]: 1 where a row belongs to a picture.
  owners(counts, length):
    let:
      ends: unsqueeze(CumSum(cast(counts, "float32"), 0), [1])
      places: cast(iota(length), "float32")
    emit: cast((places < ends) & (places >= ends - unsqueeze(cast(counts, "float32"), [1])), "float32")
  clipped(rows, source):
    let: {corners: 'Min(Relu(narrow(rows, 1, 2, 6)), cast(source[::-1] * 2, "float32"))'}
    emit: Concat(narrow(rows, 1, 0, 2), corners, *([] if rows.shape[1] == 6 else [narrow(rows, 1, 6)]), axis=1)
  # PaddleX drops empty boxes, and beside other boxes an `image` that is nearly the whole page.
  worth_showing(rows, keep, own, source, names):
    let:
      across, down: (column(rows, 4) - column(rows, 2), column(rows, 5) - column(rows, 3))
      has_area: (across > 0) & (down > 0)
    lower:
      - when: names is None or "image" not in names
        emit: keep & has_area
      - let:
          tall, wide: "[cast(side, 'float32') for side in source]"
          is_image: Equal(column(rows, 0), [i for i, name in enumerate(names) if name == "image"][0])
          is_page: is_image & (across * down > Where(wide > tall, 0.82, 0.93) * tall * wide)
          others: ReduceSum(own * ReduceSum(own * cast(keep & ~is_page, "float32"), [1]), [0], keepdims=0)
        emit: keep & has_area & ~(is_page & (others > 0))
  kept_rows(x, keep, pads_rows):
    - when: pads_rows
      emit: squeeze(kept_first(unsqueeze(x, [0]), unsqueeze(keep, [0])), [0])
    - emit: Compress(x, keep, axis=0)

steps:
  detection.Resize:
    also: [detection.ResizeOp]
    inputs: [image, is_bytes, model_name]
    attrs: [target_size: sides, keep_ratio: bool, interp: [0, 1, 2, 3, 4]]
    defaults: {keep_ratio: null, interp: null}
    skip: {image_shape: it repeats the model's own shape}
    outputs: [image, im_shape, scale_factor]
    let: {method: (2 if model_name else 1) if interp is None else interp}
    lower:
      - when: keep_ratio is False or (model_name and not keep_ratio)
        emit: stretched(image, target_size, method, is_bytes)
      - when: model_name
        emit: stretched(image, sides_within(image, target_size), method, is_bytes)
      - emit: scaled_within(image, min(target_size), max(target_size), method, is_bytes)

  detection.LetterBoxResize:
    inputs: [image, is_bytes]
    attrs: [target_size: sides]
    outputs: [image, im_shape, scale_factor]
    let:
      rows, columns: target_size
      by_rows: scaled_sides(image, rows, height(image))
      sides: "[min(a, b) for a, b in zip(by_rows, scaled_sides(image, columns, width(image)))]"
      room: "[max(whole - side, 0) for whole, side in zip(target_size, sides)]"
      framed: >
        bordered(resized(image, sides, "area", is_bytes), [each // 2 for each in room],
        [each - each // 2 for each in room], [128 if is_bytes else 127.5] * 3)
      factor: Min(ratio(rows, height(image)), ratio(columns, width(image)))
    emit: (reshape(framed, [*sizes(image)[:2], *target_size]), as_row(sides), factor * as_row([1, 1]))

  # CenterNet's: the picture, as BGR, in the middle of a black canvas.
  detection.WarpAffine:
    inputs: [image, is_bytes, model_name]
    attrs: [keep_res: bool, input_h: side, input_w: side]
    defaults: {keep_res: null, input_h: 512, input_w: 512}
    require: {pad: 31}
    skip: {"scale, shift, down_ratio": it concerns training}
    outputs: [image]
    lower:
      - when: keep_res or (keep_res is None and model_name)
        let:
          rooms: "[32 - side % 32 for side in sizes(image)[2:]]"
          before: "[(side // 32 + 1) * 16 - side // 2 for side in sizes(image)[2:]]"
        emit: bordered(swapped(image), before, [room - part for room, part in zip(rooms, before)], [0] * 3)
      - let:
          step: ratio(long_side(image), input_w)
          framed: bordered(swapped(image), [1, 1], [1, 1], [0] * 3)
        emit: as_bytes(about_centre(about_centre(framed, 2, input_h, step), 3, input_w, step), "linear", is_bytes)

  detection.NormalizeImage:
    also: [detection.NormalizeImageOp, static.Normalize]
    inputs: [image, model_name]
    attrs: [mean: channels, std: channels, is_scale: bool, norm_type: [mean_std, none]]
    defaults: {mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225], is_scale: true, norm_type: mean_std}
    skip: {is_channel_first: the mean and the deviation go by channel in either layout}
    outputs: [image, is_bytes]
    let: {scale: 1 / 255 if is_scale else 1}
    lower:
      - when: norm_type == "none" and not model_name
        emit: (normalized(image, scale, [0] * 3, [1] * 3), False)
      - emit: (normalized(image, scale, mean, std), False)

  detection.Permute:
    also: [detection.PermuteOp, static.Permute]
    inputs: [image]
    attrs: [to_bgr: bool]
    defaults: {to_bgr: false}
    require: {channel_first: true}
    outputs: [image]
    emit: swapped(image) if to_bgr else image

  detection.PadStride:
    also: [static.PadStride]
    inputs: [image]
    attrs: [stride: int]
    defaults: {stride: 32}
    outputs: [image]
    lower:
      - when: stride <= 0
        emit: image
      - emit: bordered(image, [0, 0], [multiple_up(side, stride) - side for side in sizes(image)[2:]], [0] * 3)

  detection.Pad:
    inputs: [image, model_name]
    attrs: [size: sides, fill_value: channels]
    defaults: {fill_value: null}
    require: {pad_mode: 0}
    outputs: [image]
    emit: padded_to(image, size, fill_value or [127.5 if model_name else 114] * 3)

  static.Resize:
    inputs: [image, is_bytes]
    attrs: [target_size: side, max_size: int, interp: [0, 1, 2, 3, 4], image_shape: sides]
    defaults: {max_size: 0, interp: 1, image_shape: null}
    skip: {"use_cv2, resize_box": the predictor does not read it}
    outputs: [image, im_shape, scale_factor]
    expects: max_size >= 0
    lower:
      - when: max_size == 0
        emit: stretched(image, [target_size] * 2, interp, is_bytes)
      - let:
          x, sides, factors: scaled_within(image, target_size, max_size, interp, is_bytes)
        emit: (padded_to(x, [max_size] * 2, [0] * 3) if image_shape else x, sides, factors)

  # No file lists the steps below: the predictors take them by themselves.
  static.Sizes:
    inputs: [image, source, scale_factor]
    outputs: [im_size, im_info, im_shape]
    emit: (as_row(source), Concat(as_row(sizes(image)[2:]), narrow(scale_factor, 1, 1), axis=1), as_row([*source, 1]))

  static.FractionsToPixels:
    inputs: [results, source]
    outputs: [results]
    emit: "[whole_rows(results[0]) * cast([1, 1] + source[::-1] * 2, 'float32')]"

  detection.BoxesToSource:
    also: [static.BoxesToSource]
    inputs: [results, scale_factor]
    outputs: [results]
    let: {factors: "Concat(as_row([1, 1]), squeeze(as_corners(scale_factor), [1]), axis=1)"}
    lower:
      - when: results[0].rank != 2 or (is_static(size(results[0], 1)) and size(results[0], 1) != 6)
        refuse: the model's first output is not rows of class, score and box
      - emit: "[whole_rows(results[0]) / factors, *results[1:]]"

  detection.PicoDetPostProcess:
    inputs: [results, image, im_shape, scale_factor]
    attrs: [fpn_stride: ints, nms_threshold: float]
    outputs: [results]
    expects: min(fpn_stride) > 0
    let:
      count: len(fpn_stride)
      cells: "[ceil_div(height(image), stride) * ceil_div(width(image), stride) for stride in fpn_stride]"
    lower:
      - when: any(x.rank != 3 or is_static(size(x, 1), n) and size(x, 1) != n for x, n in zip(results, cells * 2))
        refuse: the model's outputs are not the scores, and then the boxes, of a grid for each fpn_stride
      - let:
          levels: >
            [level(scores, bins, stride, ceil_div(width(image), stride))
            for scores, bins, stride in zip(results[:count], results[count:], fpn_stride)]
          boxes, scores: "[Concat(*[each[i] for each in levels], axis=1) for i in (0, 1)]"
          table: best_of_each_class(boxes, swap_axes(scores, 1, 2), 0.4, nms_threshold, 200, 100)
          corners: Min(Relu(narrow(table, 2, 2)), as_corners(im_shape)) / as_corners(scale_factor)
          rows: reshape(Concat(narrow(table, 2, 0, 2), corners, axis=2), [-1, 6])
        emit: "[rows, full([size(table, 0)], size(table, 1), 'int32')]"

  detection.FilterBoxes:
    also: [static.FilterBoxes]
    inputs: [results, source: optional, names: optional, model_name, pads_rows]
    attrs: [draw_threshold: float]
    defaults: {draw_threshold: 0.5}
    require: {layout_nms: false, layout_unclip_ratio: 1, layout_merge_bboxes_mode: union}
    outputs: [boxes, counts, masks]
    let:
      tables: "[x for x in results if x.rank == 2 and is_float(x) and (not is_static(size(x, 1)) or size(x, 1) >= 6)]"
      counters: "[x for x in results if x.rank == 1 and is_integer(x)]"
      masks: "[x for x in results if x.rank == 3]"
    lower:
      - when: len(tables) != 1 or (len(counters) != 1 and len(results) > 1)
        refuse: the model's outputs are not rows of class, score and box, with a count for each picture
      - let:
          found: whole_rows(tables[0])
          own: owners(counters[0] if counters else cast([size(found, 0)], "int64"), size(found, 0))
          is_sure: (column(found, 1) > draw_threshold) & (column(found, 0) > -1)
          is_tidied: model_name != "" and source is not None and size(found, 1) <= 8  # 10 columns are polygons
          rows: clipped(found, source) if is_tidied else found
          keep: worth_showing(rows, is_sure, own, source, names) if is_tidied else is_sure
          counts: cast(ReduceSum(own * cast(keep, "float32"), [1], keepdims=0), "int32")
        emit: (kept_rows(rows, keep, pads_rows), counts, kept_rows(masks[0], keep, pads_rows) if masks else None)
