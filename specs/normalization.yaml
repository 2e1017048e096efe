define:
  or_filled(parameter, shape, value, x): full(shape, value, x.dtype) if parameter is None else like(parameter, x)

batch_norm:
  inputs: [x, mean, variance, scale: optional, bias: optional]
  attrs: [is_test: bool, epsilon: float, data_format: layout, use_global_stats: bool, trainable_statistics: bool]
  skip: {momentum: only updates the running statistics}
  in_place: none
  lower:
    - when: not use_global_stats and (trainable_statistics or not is_test)
      refuse: it normalizes with the batch's own statistics; call eval() before exporting
    - let:
        gamma: or_filled(scale, sizes(mean), 1, x)
        beta: or_filled(bias, sizes(mean), 0, x)
        y: BatchNormalization(channels_first(x, data_format), gamma, beta, like(mean, x), like(variance, x), epsilon=epsilon)
      emit: to_layout(y, data_format), mean, variance
  examples:
    - call: F.batch_norm(x, m, v, w, b, epsilon=1e-3)
      x: float32[N, 3, H, W]
      m: weight float32[3]
      v: weight float32[3] in 0.5..2
      w: weight float32[3]
      b: weight float32[3]
    - {call: "F.batch_norm(x, m, v, data_format='NHWC')", x: "float32[N, H, W, 3]", m: "float32[3]", v: "float32[3] in 1..2"}

layer_norm:
  inputs: [x, scale: optional, bias: optional]
  attrs: [epsilon: float, begin_norm_axis: int]
  let:  # Paddle stores the scale and the bias flat
    shape: sizes(x)[begin_norm_axis:]
    gamma: reshape(or_filled(scale, shape, 1, x), shape)
    beta: None if bias is None else reshape(like(bias, x), shape)
  emit: LayerNormalization(x, gamma, beta, axis=axis_in(x, begin_norm_axis) - x.rank, epsilon=epsilon)
  examples:
    - {call: "F.layer_norm(x, [4], w, b)", x: "float32[N, H, 4]", w: "weight float32[4]", b: "weight float32[4]"}
    - {call: "F.layer_norm(x, [3, 4], w, epsilon=1e-3)", x: "float32[N, 3, 4]", w: "float32[12]"}
    - {call: "F.layer_norm(x, [4])", x: "float64[N, 4]"}

dropout:
  inputs: [x, seed_tensor: unused, p: float]
  attrs: [mode: [downgrade_in_infer, upscale_in_train]]
  require: {is_test: true}
  skip: {"seed, fix_seed": nothing is random at inference}
  emit: x if mode == "upscale_in_train" or p == 0 else x * (1 - p)
  examples:
    - {call: "F.dropout(x, 0.3, training=False, mode='downscale_in_infer')", x: "float32[N, 4]"}
    - {call: "F.dropout(x, 0.3, training=False) * 2", x: "float32[N, 4]"}
