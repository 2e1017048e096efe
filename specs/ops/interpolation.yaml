# Resize serves wherever it is sure to agree with Paddle. Elsewhere the formulas pick and weigh the cells themselves.
define:
  # For each spatial axis: its old size, its new size, and the scale that sets the step (None if the sizes set it).
  geometry(x, out_size, size_tensor, scale_tensor, fixed, scale):
    expects: x.rank > 2
    let:
      olds: sizes(x)[2:]
      given: scale if scale_tensor is None else factors_in(flatten(scale_tensor), len(olds))
      scales: >
        [None] * len(olds) if size_tensor or not given or (is_static(given) and min(given) <= 0)
        else given * len(olds) if len(given) == 1 else given
      news: >
        size_tensor or out_size
        or (fixed[-len(olds):] if scales[0] is None else [scaled(*axis) for axis in zip(olds, scales)])
    lower:
      - when: x.rank not in (3, 4, 5) or len(news) != len(olds) or len(scales) != len(olds)
        refuse: the sizes or scales do not fit the rank of the input
      - when: any(is_static(new) and new < 1 for new in news)
        refuse: the output sizes must be positive
      - when: out_size and scales[0] is not None
        refuse: both a size and a scale
      - emit: list(zip(olds, news, scales))

  factors_in(vector, count): known(vector) or [Gather(expand(vector, [count]), index) for index in range(count)]

  scaled(old, scale):
    expects: not is_static(scale) or scale < 1e9
    lower:
      - when: is_static(old, scale)
        emit: int(old * scale)
      - when: is_static(scale) and scale == int(scale)
        emit: old * int(scale)
      - emit: cast(cast(old, "float64") * cast(scale, "float64"), "int64")

  # How far apart the new cells lie in the old image, in float32 as in Paddle.
  step(old, new, scale, align_corners):
    - when: align_corners
      emit: cast((old - 1) * min(new - 1, 1), "float32") / cast(max(new - 1, 1), "float32")
    - when: scale is None
      emit: cast(old, "float32") / cast(new, "float32")
    - emit: cast(1 / cast(scale, "float64"), "float32")

  # Paddle copies an image whose sizes stay, whatever the scale.
  steps(axes, align_corners):
    let:
      change: sum(abs(new - old) for old, new, _ in axes)
      plain: "[step(old, new, scale, align_corners) for old, new, scale in axes]"
    emit: plain if axes[0][2] is None else [choose(equal(change, 0), cast(1, "float32"), each) for each in plain]

  cells(count): cast(iota(count), "float32")

  resize(x, axes, factors, mode, coordinates):
    - when: x.rank == 3  # engines expect an image
      let:
        image: unsqueeze(x, [2])
      emit: squeeze(resize_image(image, [(1, 1, None), *axes], [1.0, *factors], mode, coordinates), [2])
    - emit: resize_image(x, axes, factors, mode, coordinates)

  resize_image(x, axes, factors, mode, coordinates): >
    Resize(x, None, None if None in factors else [1.0, 1.0, *factors],
           sizes(x)[:2] + [new for _, new, _ in axes] if None in factors else None,
           mode=mode, coordinate_transformation_mode=coordinates, nearest_mode="floor" if mode == "nearest" else None)

  nearest(x, axes, align_corners):
    let:
      found: "[resize_factor(*axis) for axis in axes]"
      factors: "[None] * len(axes) if None in found else found"
      is_exact: all(is_nearest_exact(axis[0], axis[1], factor) for axis, factor in zip(axes, factors))
    lower:
      - when: is_exact and is_float(x) and not align_corners and (axes[0][2] is None or None not in factors)
        emit: resize(x, axes, factors, "nearest", "asymmetric")
      - let:
          positions: "[cells(axis[1]) * each for axis, each in zip(axes, steps(axes, align_corners))]"
          indices: "[cast(position + 0.5 if align_corners else position, 'int64') for position in positions]"
        emit: take_spatial(x, [min(chosen, axis[0] - 1) for chosen, axis in zip(indices, axes)])

  # The weight of a cell at some distance. `a` is the cubic's slope at distance 1, or None for a straight line.
  weight(distance, a):
    - when: a is None
      emit: max(1 - distance, 0)
    - let:
        near: ((a + 2) * distance - (a + 3)) * distance * distance + 1
        far: (((distance - 5) * distance + 8) * distance - 4) * a
      emit: Where(distance < 1, near, Where(distance < 2, far, 0))

  taps(old, new, step, is_cubic, is_centered):
    let:
      raw: (cells(new) + 0.5) * step - 0.5 if is_centered else cells(new) * step
      positions: unsqueeze(raw if is_cubic else max(raw, 0), [1])
      neighbors: Floor(positions) + ([-1, 0, 1, 2] if is_cubic else [0, 1])
    emit: >
      min(max(cast(neighbors, "int64"), 0), old - 1), weight(abs(neighbors - positions), -0.75 if is_cubic else None)

  grows(old, new, factor): new >= old if is_static(old, new) else factor is not None and factor >= 1

  smooth(x, axes, is_cubic, align_corners, align_mode):
    let:
      is_centered: not align_corners and (is_cubic or align_mode == 0)
      factors: "[None if align_corners else resize_factor(*axis) for axis in axes]"
      is_sized: >
        align_corners
        or all(scale is None or (is_static(old, scale) and old * scale == new) for old, new, scale in axes)
      # In an image, though not in a line or a volume, a new axis of one cell has a step of zero.
      is_image: x.rank == 4
      is_growing: all(grows(axis[0], axis[1], resize_factor(*axis)) for axis in axes)
    lower:
      # A cubic Resize that shrinks misplaces that one cell, and ONNX Runtime rejects it next to a transpose.
      - when: (is_sized or None not in factors) and (is_growing or not is_cubic)
        let:
          centered: "'pytorch_half_pixel' if is_image and not is_growing else 'half_pixel'"
          coordinates: "'align_corners' if align_corners else centered if is_centered else 'asymmetric'"
        emit: resize(x, axes, factors, "cubic" if is_cubic else "linear", coordinates)
      - emit: >
          blend_spatial(x, [taps(axis[0], axis[1], each * like(min(axis[1] - 1, 1), each) if is_image else each,
                                 is_cubic, is_centered) for axis, each in zip(axes, steps(axes, align_corners))])

  # When shrinking, the filter widens with the step. Cells outside the image do not count.
  antialiased_taps(old, new, step, is_cubic):
    let:
      stretch: max(step, 1)
      reach: stretch * (2 if is_cubic else 1)
      centers: unsqueeze((cells(new) + 0.5) * step, [1])
      neighbors: max(Floor(centers - reach + 0.5), 0) + cells(cast(Ceil(reach), "int64") * 2 + 1)
      indices: cast(neighbors, "int64")
      weights: Where(indices < old, weight(abs(neighbors - centers + 0.5) / stretch, -0.5 if is_cubic else None), 0)
    emit: min(indices, old - 1), weights / ReduceSum(weights, [1])

bilinear_interp:
  also: [nearest_interp, linear_interp, bicubic_interp, trilinear_interp]
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: floats, align_corners: bool,
          interp_method: [nearest, linear, bilinear, bicubic, trilinear], align_mode: [0, 1]]
  let:
    image: channels_first(x, data_format)
    axes: geometry(image, out_size, size_tensor, scale_tensor, [out_d, out_h, out_w], scale)
  lower:
    - when: all(same_size(old, new) for old, new, _ in axes)
      emit: x
    - when: interp_method == "nearest"
      emit: to_layout(nearest(image, axes, align_corners), data_format)
    - when: is_float(x)
      emit: to_layout(smooth(image, axes, interp_method == "bicubic", align_corners, align_mode), data_format)
    - warn: a blend of integers is truncated, so it may differ from Paddle's by one
      emit: to_layout(like(smooth(floating(image), axes, False, align_corners, align_mode), x), data_format)
  examples:
    - {call: "F.interpolate(x, scale_factor=2), F.interpolate(x, scale_factor=0.5)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [82, 46])", x: "float32[N, 1, ?2, ?14]"}  # 41 * float32(2 / 82) falls short of 1
    - call: paddle._C_ops.nearest_interp(x, None, None, None, 'NCHW', -1, 13, 4, [], 'nearest', True, 1)
      x: float32[N, 2, H, W]
    - {call: "F.interpolate(x, scale_factor=[2, 1.3, 0.7])", x: "int64[N, 2, D, H, W]"}
    - {call: "F.interpolate(x, [4, 13], mode='bilinear', align_corners=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, scale_factor=[1.3, 0.6], mode='bilinear')", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, scale_factor=0.7, mode='bilinear')", x: "float32[N, 1, 90, 3]"}  # 62 rows, not 63
    - {call: "F.interpolate(x, scale_factor=1.05, mode='bilinear')", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [1, 5], mode='bilinear', align_mode=1, data_format='NHWC')", x: "float32[N, H, W, 2]"}
    - {call: "F.interpolate(x, s, mode='bilinear')", x: "float32[N, 2, H, W]", s: "int32[2] = [1, 11]"}
    - {call: "F.interpolate(x, [paddle.shape(x)[3], 4], mode='bilinear')", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, scale_factor=s, mode='bilinear')", x: "float32[N, 2, H, W]", s: "float32[2] = [0.7, 2]"}
    - {call: "F.interpolate(x, [1], mode='linear'), F.interpolate(x, [13], mode='linear')", x: "float32[N, 2, W]"}
    - {call: "F.interpolate(x, scale_factor=2, mode='bicubic')", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [1, 12], mode='bicubic')", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [1, 9, 4], mode='trilinear')", x: "float32[N, 2, D, H, W]"}
    - {call: "F.interpolate(x, scale_factor=2, mode='bilinear')", x: "uint8[N, 2, H, W]", warns: truncated}

interp_antialias:
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: floats, align_corners: bool,
          interp_method: [bilinear, bicubic]]
  skip: {align_mode: the filter is always centered}
  let:
    image: channels_first(x, data_format)
    axes: geometry(image, out_size, size_tensor, scale_tensor, [out_d, out_h, out_w], scale)
  lower:
    - when: not is_float(x)
      refuse: Paddle filters integers in fixed point
    - let:
        filters: >
          [antialiased_taps(axis[0], axis[1], each, interp_method == "bicubic")
           for axis, each in zip(axes, steps(axes, align_corners))]
      emit: to_layout(blend_spatial(image, filters), data_format)
  examples:
    - {call: "F.interpolate(x, [3, 13], mode='bilinear', antialias=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, scale_factor=0.4, mode='bicubic', antialias=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [3, 4], mode='bilinear', antialias=True)", x: "uint8[N, 2, H, W]", refused: fixed point}
