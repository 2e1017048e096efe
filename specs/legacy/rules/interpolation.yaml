define:
  spatial_sizes(x, data_format): sizes(x)[1:-1] if is_channels_last(data_format) else sizes(x)[2:]
  scaled(spatial, factors): cast(cast(spatial, "float32") * cast(factors, "float32"), "int64")

# The first version of interpolation has one scale, which only sets the output's size.
legacy.bilinear_interp:
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional scalar]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: float, interp_method: str,
          align_corners: bool, align_mode: int]
  expects: scale < inf
  let:
    spatial: spatial_sizes(x, data_format)
    factor: cast(scale, "float32") if scale_tensor is None else scale_tensor
    is_whole: not size_tensor and not out_size and scale_tensor is None and scale > 0 and scale == int(scale)
    extents: >
      None if is_whole else size_tensor or out_size or (
        [out_d, out_h, out_w][-len(spatial):] if scale_tensor is None and scale <= 0
        else entries(scaled(spatial, factor)))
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

# Paddle 2 multiplies sizes by scales in float32, where 10 * 1.3 is 13; the current op uses float64, and gets 12.
legacy.bilinear_interp_v2:
  inputs: [x, out_size: optional sizes, size_tensor: optional sizes, scale_tensor: optional]
  attrs: [data_format: layout, out_d: int, out_h: int, out_w: int, scale: floats, interp_method: str,
          align_corners: bool, align_mode: int]
  let:
    given: scale if scale_tensor is None else known(flatten(scale_tensor))
    is_exact: size_tensor or out_size or (given is not None and all(s <= 0 or s * 256 % 1 == 0 for s in given))
    spatial: spatial_sizes(x, data_format)
    factors: None if is_exact else cast(scale if scale_tensor is None else flatten(scale_tensor), "float64")
    raised: >
      scale_tensor if is_exact
      else Max(factors, (cast(scaled(spatial, factors), "float64") + 1e-9) / cast(spatial, "float64"))
  emit: >
    pd.bilinear_interp(x, out_size, size_tensor, raised, data_format=data_format, out_d=out_d, out_h=out_h, out_w=out_w,
                       scale=scale, interp_method=interp_method, align_corners=align_corners, align_mode=align_mode)
  examples:
    - {call: "F.interpolate(x, scale_factor=[1.3, 0.7], mode='bilinear')", x: "float32[N, 1, ?10, ?90]"}
    - {call: "F.interpolate(x, scale_factor=2), F.interpolate(x, scale_factor=0.7)", x: "float32[N, 1, 10, 20]"}
