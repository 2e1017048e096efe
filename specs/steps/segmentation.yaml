# PaddleSeg's steps, and those of its matting models, under Deploy.
# PaddleX, whose files have a model_name, reads Resize in its own way.
define:
  rescaled(x, new, old, is_bytes): resized(x, scaled_sides(x, new, old), "linear", is_bytes)
  limited(x, side, least, most, is_bytes):
    - when: least is None and most is None
      emit: x
    - let: {lowered: "side if most is None else min(side, most)"}
      emit: rescaled(x, lowered if least is None else max(lowered, least), side, is_bytes)
  labels_of_source(labels, share, source):
    - when: source is None
      emit: labels
    - emit: resized(trimmed(labels, share), source, "nearest", False)

steps:
  segmentation.LoadImages:
    inputs: [image]
    attrs: [to_rgb: bool]
    defaults: {to_rgb: true}
    outputs: [image, is_bytes]
    emit: (image if to_rgb else swapped(image), True)

  segmentation.Resize:
    inputs: [image, is_bytes, fixed, model_name]
    attrs: [target_size: sides, keep_ratio: bool, size_divisor: side,
            interp: [nearest, linear, cubic, bicubic, area, lanczos4]]
    defaults: {target_size: 512, keep_ratio: null, size_divisor: null, interp: linear}
    require: {random_interp: false}
    outputs: [image]
    let:
      method: interp[2:] if interp == "bicubic" else interp[:7]
      keeps: bool(model_name) if keep_ratio is None else keep_ratio
      divisor: size_divisor or (32 if model_name else None)
    lower:
      - when: keeps and None not in fixed
        emit: resized(image, fixed, method, is_bytes)
      - let: {sides: "sides_within(image, target_size) if keeps else target_size[::-1]"}
        emit: resized(image, [multiple_up(side, divisor) for side in sides], method, is_bytes)

  segmentation.ResizeByLong:
    inputs: [image, is_bytes]
    attrs: [long_size: side]
    outputs: [image]
    emit: rescaled(image, long_size, long_side(image), is_bytes)

  segmentation.ResizeByShort:
    inputs: [image, is_bytes]
    attrs: [short_size: side, max_size: float]
    defaults: {max_size: 1e10}
    outputs: [image]
    lower:
      - when: not 0 < max_size < 1e6
        emit: rescaled(image, short_size, short_side(image), is_bytes)
      - let: {side: "min(short_size, max(int(max_size) * short_side(image) // long_side(image), 1))"}
        emit: rescaled(image, side, short_side(image), is_bytes)

  segmentation.LimitLong:
    inputs: [image, is_bytes]
    attrs: [min_long: side, max_long: side]
    defaults: {min_long: null, max_long: null}
    outputs: [image]
    emit: limited(image, long_side(image), min_long, max_long, is_bytes)

  segmentation.LimitShort:
    inputs: [image, is_bytes]
    attrs: [min_short: side, max_short: side]
    defaults: {min_short: null, max_short: null}
    outputs: [image]
    emit: limited(image, short_side(image), min_short, max_short, is_bytes)

  segmentation.ResizeToIntMult:
    inputs: [image, is_bytes]
    attrs: [mult_int: side]
    defaults: {mult_int: 32}
    outputs: [image]
    emit: resized(image, [max(side // mult_int, 1) * mult_int for side in sizes(image)[2:]], "linear", is_bytes)

  segmentation.Padding:
    inputs: [image, share]
    attrs: [target_size: sides, im_padding_value: channels]
    defaults: {im_padding_value: 127.5}
    skip: {label_padding_value: it concerns the labels}
    outputs: [image, share]
    emit: with_share(padded_to(image, target_size[::-1], im_padding_value), image, share)

  segmentation.Normalize:
    inputs: [image]
    attrs: [mean: channels, std: channels]
    defaults: {mean: 0.5, std: 0.5}
    outputs: [image, is_bytes]
    emit: (normalized(image, 1 / 255, mean, std), False)

  # No file lists the steps below. This one is for a model of a fixed size whose file has no Resize.
  segmentation.FitToModel:
    inputs: [image, is_bytes, fixed]
    outputs: [image]
    emit: resized(image, [new or old for old, new in zip(sizes(image)[2:], fixed)], "linear", is_bytes)

  # A model may give both labels and scores; the scores give the finer outline.
  segmentation.Mask:
    inputs: [results, share, source: optional]
    outputs: [mask]
    let:
      maps: "[x for x in results if x.rank == 4 and is_float(x)]"
      labels: "[x for x in results if x.rank in (3, 4) and is_integer(x)]"
    lower:
      - when: maps and maps[0].shape[1] == 1
        emit: squeeze(maps_of_source(maps[0], share, source), [1])
      - when: maps and maps[0].shape[1] == 2
        let: {lead: "narrow(maps[0], 1, 1, 2) - narrow(maps[0], 1, 0, 1)"}
        emit: cast(squeeze(maps_of_source(lead, share, source), [1]) > 0, "int32")
      - when: maps
        emit: cast(ArgMax(maps_of_source(maps[0], share, source), axis=1, keepdims=0), "int32")
      - when: labels
        let:
          x: cast(labels[0], "int32")
          plane: unsqueeze(x, [1]) if x.rank == 3 else x if x.shape[1] == 1 else move_axis(x, 3, 1)
        emit: squeeze(labels_of_source(plane, share, source), [1])
      - refuse: the model gives neither scores [N, classes, H, W] nor labels [N, H, W]
