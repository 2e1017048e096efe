define:
  antialiased(x, axes, is_cubic, align_corners): {pattern: resizing.antialiased}

bilinear_interp:
  also: [nearest_interp, linear_interp, bicubic_interp, trilinear_interp]
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: floats, align_corners: bool,
          interp_method: [nearest, linear, bilinear, bicubic, trilinear], align_mode: [0, 1]]
  limits: &geometry >
    refused: the sizes or scales do not fit the rank of the input; refused: the output sizes must be positive;
    refused: both a size and a scale
  emit: >
    resize_op(x, data_format, out_size, size_tensor, scale_tensor, [out_d, out_h, out_w], scale, interp_method,
              align_corners, align_mode, x.rank == 4)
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
  limits: *geometry
  let:
    image: channels_first(x, data_format)
    axes: resized_axes(image, out_size, size_tensor, scale_tensor, [out_d, out_h, out_w], scale)
  lower:
    - when: not is_float(x)
      refuse: Paddle filters integers in fixed point
    - emit: to_layout(antialiased(image, axes, interp_method == "bicubic", align_corners), data_format)
  examples:
    - {call: "F.interpolate(x, [3, 13], mode='bilinear', antialias=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, scale_factor=0.4, mode='bicubic', antialias=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.interpolate(x, [3, 4], mode='bilinear', antialias=True)", x: "uint8[N, 2, H, W]", refused: fixed point}
