define:
  coordinates(method, align_corners, align_mode):
    - when: align_corners
      emit: "'align_corners'"
    - when: method == "nearest" or (align_mode == 1 and method != "bicubic")
      emit: "'asymmetric'"
    - emit: "'pytorch_half_pixel'"

  resize(x, scales, extents, method, align_corners, align_mode): >
    Resize(x, None, scales, None if extents is None else sizes(x)[:2] + extents,
           mode="nearest" if method == "nearest" else "cubic" if method == "bicubic" else "linear",
           coordinate_transformation_mode=coordinates(method, align_corners, align_mode),
           nearest_mode=None if method != "nearest" else "round_prefer_ceil" if align_corners else "floor")

bilinear_interp:
  also: [nearest_interp]
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: floats,
          interp_method: [nearest, bilinear], align_corners: bool, align_mode: [0, 1]]
  let:
    image: channels_first(x, data_format)
    count: x.rank - 2
    is_scaled: not size_tensor and not out_size and (scale_tensor is not None or len(scale) > 0)
    factors: None if not is_scaled else cast(scale if scale_tensor is None else flatten(scale_tensor), "float32")
    scales: None if factors is None else Concat([1.0, 1.0], expand(factors, [count]), axis=0)
    extents: None if is_scaled else size_tensor or out_size or [out_d, out_h, out_w][-count:]
  emit: to_layout(resize(image, scales, extents, interp_method, align_corners, align_mode), data_format)
  examples:
    - {call: "F.interpolate(x, scale_factor=2)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [4, 13], mode='bilinear', align_corners=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, scale_factor=[1.3, 0.6], mode='bilinear')", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [1, 5], mode='bilinear', align_mode=1, data_format='NHWC')", x: "float32[N, H, W, 2]"}
    - {call: "F.interpolate(x, s, mode='bilinear')", x: "float32[N, 2, H, W]", s: "int32[2] = [5, 11]"}

grid_sample:
  inputs: [x, grid]
  attrs: [mode: [bilinear, nearest], padding_mode: [zeros, border, reflection], align_corners: bool]
  emit: >
    GridSample(x, grid, mode="linear" if mode == "bilinear" else mode, padding_mode=padding_mode,
               align_corners=align_corners)
  examples:
    - {call: "F.grid_sample(x, grid)", x: "float32[N, 2, H, W]", grid: "float32[N, 3, 4, 2] in -1.2..1.2"}

pad3d:
  inputs: [x, paddings: sizes]
  attrs: [mode: [constant, reflect, replicate], pad_value: float, data_format: layout]
  let:
    left, right, top, bottom, front, back: paddings
    pads: >
      [0, front, top, left, 0, 0, back, bottom, right, 0] if is_channels_last(data_format)
      else [0, 0, front, top, left, 0, 0, back, bottom, right]
  lower:
    - when: mode == "constant"
      emit: Pad(x, pads, like(pad_value, x))
    - emit: Pad(x, pads, mode="edge" if mode == "replicate" else mode)
  examples:
    - {call: "F.pad(x, [1, 2, 0, 1], value=-2.5)", x: "float32[N, 2, H, W]"}
    - {call: "F.pad(x, [1, 2, 0, 1], mode='reflect', data_format='NHWC')", x: "float32[N, H, W, 2]"}
