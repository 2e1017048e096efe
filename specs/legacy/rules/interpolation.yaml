define:
  sizes_or_scales(x, layout, given, scale_tensor, fixed, scale): {pattern: legacy_resizing.sizes_or_scales}
  raised_scales(x, layout, given, scale_tensor, scale): {pattern: legacy_resizing.raised_scales}

legacy.bilinear_interp:
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional scalar]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: float, align_corners: bool,
          interp_method: [nearest, linear, bilinear, bicubic, trilinear], align_mode: [0, 1]]
  expects: scale < inf
  let:
    extents, scales: >
      sizes_or_scales(x, data_format, size_tensor or out_size, scale_tensor, [out_d, out_h, out_w], scale)
  emit: >
    resize_op(x, data_format, extents, None, None, [0, 0, 0], scales, interp_method, align_corners, align_mode, True)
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

legacy.bilinear_interp_v2:
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: floats, align_corners: bool,
          interp_method: [nearest, linear, bilinear, bicubic, trilinear], align_mode: [0, 1]]
  let:
    raised: raised_scales(x, data_format, size_tensor or out_size, scale_tensor, scale)
  emit: >
    resize_op(x, data_format, out_size, size_tensor, raised, [out_d, out_h, out_w], scale, interp_method, align_corners,
              align_mode, True)
  examples:
    - {call: "F.interpolate(x, scale_factor=[1.3, 0.7], mode='bilinear')", x: "float32[N, 1, ?10, ?90]"}
    - {call: "F.interpolate(x, scale_factor=2), F.interpolate(x, scale_factor=0.7)", x: "float32[N, 1, 10, 20]"}
    - {call: "F.interpolate(x, [1], mode='linear', data_format='NCW')", x: "float32[N, 2, W]"}
    - call: |
        [F.interpolate(x, [1, 9, 1], None, 'trilinear', corners, mode, 'NCDHW')
         for corners, mode in [(False, 0), (False, 1), (True, 0)]]
      x: float32[N, 2, D, H, W]
    - {call: "F.interpolate(x, scale_factor=0.3, mode='trilinear', data_format='NCDHW')", x: "float32[N, 2, D, H, W]"}
