# Boxes here are a centre and an extent, as fractions of the image.
define:
  area_of(extent): Gather(extent, 0, axis=-1) * Gather(extent, 1, axis=-1)

  overlap(center, extent, other_center, other_extent):
    let:
      start: Max(center - extent / 2, other_center - other_extent / 2)
      shared: area_of(Relu(Min(center + extent / 2, other_center + other_extent / 2) - start))
    emit: shared / (area_of(extent) + area_of(other_extent) - shared)

  cross_entropy(logit, target): Relu(logit) - logit * target + Log(1 + Exp(-Abs(logit)))

  total(x): ReduceSum(x, [x.rank - 1], keepdims=0)

yolo_loss:
  inputs: [x, gt_box, gt_label, gt_score: optional]
  attrs: [anchors: ints, anchor_mask: ints, class_num: int, ignore_thresh: float, downsample_ratio: int,
          use_label_smooth: bool, scale_x_y: float]
  let:
    batch, height, width, kinds: size(x, 0), size(x, 2), size(x, 3), len(anchor_mask)
    count: kinds * height * width
    by_kind: reshape(x, [batch, kinds, 5 + class_num, height * width])
    fields: reshape(swap_axes(by_kind, 2, 3), [batch, count, 5 + class_num])
    # Paddle accepts square maps only.
    side: like(height, x)
    priors: reshape(like(anchors, x), [-1, 2]) / (side * downsample_ratio)
    true_center: box_start(gt_box)
    is_real: ReduceMin(box_end(gt_box), [2], keepdims=0) >= 1e-6
    true_extent: Where(unsqueeze(is_real, [2]), box_end(gt_box), 1)
    weight: full_like(gt_label, 1, x.dtype) if gt_score is None else gt_score

    # A prediction that overlaps some true box well is not counted as background.
    places: iota(count)
    corner: like(Concat(unsqueeze(places % width, [1]), unsqueeze(places / width % height, [1]), axis=1), x)
    center: (corner + Sigmoid(box_start(fields)) * scale_x_y - (scale_x_y - 1) / 2) / side
    extent: Exp(box_end(fields)) * Gather(Gather(priors, anchor_mask), places / (height * width))
    overlaps: >
      overlap(unsqueeze(center, [1]), unsqueeze(extent, [1]), unsqueeze(true_center, [2]), unsqueeze(true_extent, [2]))
    is_ignored: ReduceMax(Where(unsqueeze(is_real, [2]), overlaps, 0), [1], keepdims=0) > ignore_thresh

    # Each true box is the target of the anchor most like it in its cell, if that anchor belongs to this scale.
    anchor: ArgMax(overlap(0, unsqueeze(true_extent, [2]), 0, priors), axis=2, keepdims=0)
    kind_of_anchor: >
      [([kind for kind, own in enumerate(anchor_mask) if own == index] + [-1])[0] for index in range(len(anchors) // 2)]
    kind: Where(is_real, Gather(kind_of_anchor, anchor), -1)
    cell: cast(true_center * side, "int64")
    place: Where(kind < 0, 0, (kind * height + Gather(cell, 1, axis=2)) * width + Gather(cell, 0, axis=2))
    chosen: Gather(reshape(fields, [batch * count, 5 + class_num]), place + unsqueeze(iota(batch) * count, [1]))
    location: >
      total(cross_entropy(box_start(chosen), true_center * side - like(cell, x))
            + Abs(box_end(chosen) - Log(true_extent / Gather(priors, anchor))))
    smoothing: min(1 / class_num, 1 / 40) if use_label_smooth else 0.0
    is_label: Equal(unsqueeze(cast(gt_label, "int64"), [2]), iota(class_num))
    labels: total(cross_entropy(narrow(chosen, 2, 5), Where(is_label, like(1 - smoothing, x), smoothing)))
    box_loss: total(Where(kind < 0, 0, (location * (2 - area_of(true_extent)) + labels) * weight))

    # Of several true boxes with one target, the last counts.
    claims: Equal(unsqueeze(place, [2]), places) & unsqueeze(kind >= 0, [2])
    last: ReduceMax(Where(claims, unsqueeze(iota(size(gt_box, 1)), [1]), -1), [1], keepdims=0)
    target: Where(last < 0, -like(is_ignored, x), GatherElements(weight, last, axis=1))
    logit: Gather(fields, 4, axis=2)
    background: Where(target > -0.5, cross_entropy(logit, 0), 0)
  emit: >
    (box_loss + total(Where(target > 1e-5, cross_entropy(logit, 1) * target, background)),
     reshape(target, [batch, kinds, height, width]), cast(kind, "int32"))
  misrecorded: the matches are int32, whatever the file says
  examples:
    - call: paddle.vision.ops.yolo_loss(x, b, c, [10, 13, 16, 30, 4, 5], [1, 0], 2, 0.3, 8)
      x: float32[N, 14, D, D]
      b: float32[N, H, 4] in 0..0.9
      c: int32[N, H] in 0..2
    - call: paddle.vision.ops.yolo_loss(x, F.relu(b), c, [3, 4, 9, 6], [1], 3, 0.2, 8, s, False, None, 1.2)
      x: float64[N, 8, 3, 3]
      b: float64[N, L, 4] in -0.2..0.9
      c: int32[N, L] in 0..3
      s: float64[N, L] in 0..1
      tolerance: 1.0e-6
