# PaddleClas's steps, under PreProcess and PostProcess. PaddleOCR has some of them too.
define:
  class_scores(results, names):
    - when: results[0].rank != 2 or not is_float(results[0]) or not is_static(size(results[0], 1))
      refuse: the model's first output is not [N, classes]
    - when: names is not None and len(names) != size(results[0], 1)
      warn: the number of labels is not that of the model's classes
      emit: results[0]
    - emit: results[0]
  best_classes(x, count): TopK(x, [min(count, size(x, 1))], axis=1)

steps:
  ResizeImage:
    inputs: [image, is_bytes]
    attrs: [size: sides, resize_short: side, backend: [cv2, pil],
            interpolation: [nearest, linear, bilinear, cubic, bicubic, area, lanczos, lanczos4]]
    defaults: {size: null, resize_short: null, backend: cv2, interpolation: linear}
    skip: {return_numpy: it only chooses a container}
    outputs: [image]
    let:
      plain: interpolation[2:] if interpolation[:2] == "bi" else interpolation[:7]
      method: "'pil_' + plain if backend == 'pil' else plain"
    lower:
      - when: method == "pil_area"
        refuse: the backend pil has no interpolation called area
      - when: resize_short is not None
        emit: resized(image, scaled_sides(image, resize_short, short_side(image)), method, is_bytes)
      - when: size is not None
        emit: resized(image, size[::-1], method, is_bytes)
      - refuse: it needs size or resize_short

  CropImage:
    inputs: [image]
    attrs: [size: sides]
    defaults: {size: 224}
    outputs: [image]
    let:
      pairs: list(zip(sizes(image)[2:], size[::-1]))
    lower:
      - when: any(is_static(old) and old < new for old, new in pairs)
        refuse: the picture is smaller than the size that it is cropped to
      - let:
          starts: "[max(old - new, 0) // 2 for old, new in pairs]"
          ends: "[start + new for start, new in zip(starts, size[::-1])]"
        emit: reshape(Slice(image, starts, ends, [2, 3]), [*sizes(image)[:2], *size[::-1]])

  NormalizeImage:
    inputs: [image]
    attrs: [scale: float, mean: channels, std: channels]
    defaults: {scale: 1/255, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
    require: {channel_num: 3, output_fp16: false}
    skip: {order: the mean and the deviation go by channel in either layout}
    outputs: [image, is_bytes]
    emit: (normalized(image, scale, mean, std), False)

  ToCHWImage:
    inputs: [image]
    outputs: [image]
    emit: image

  Topk:
    also: [ClsPostProcess]
    inputs: [results, names: optional]
    attrs: [topk: side]
    defaults: {topk: 1}
    skip: {"class_id_map_file, delimiter": the labels are in the file or come with --labels}
    outputs: [labels, scores]
    let:
      scores, labels: best_classes(class_scores(results, names), topk)
    emit: (labels, scores)

  MultiLabelThreshOutput:
    inputs: [results, names: optional]
    attrs: [threshold: float]
    defaults: {threshold: 0.5}
    skip: {"class_id_map_file, delimiter": the labels are in the file or come with --labels}
    outputs: [labels, scores]
    let:
      scores, labels: best_classes(class_scores(results, names), size(results[0], -1))
    emit: (Where(scores > threshold, labels, -1), scores)

  # Two classes, of which the second must reach the threshold.
  ThreshOutput:
    inputs: [results, names: optional]
    attrs: [threshold: float, label_0: str, label_1: str]
    defaults: {label_0: "0", label_1: "1"}
    outputs: [labels, scores, names]
    let: {x: "class_scores(results, None)"}
    lower:
      - when: size(x, 1) != 2
        refuse: the model has more than two classes
      - let: {score: "narrow(x, 1, 1, 2)"}
        emit: (cast(score >= threshold, "int64"), Where(score >= threshold, score, 1 - score), names or [label_0, label_1])

  NormalizeFeatures:
    inputs: [results]
    outputs: [features]
    emit: results[0] / Sqrt(ReduceSum(results[0] * results[0], [-1]))
