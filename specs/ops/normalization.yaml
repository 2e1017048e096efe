define:
  or_filled(parameter, shape, value, x): full(shape, value, x.dtype) if parameter is None else like(parameter, x)
  is_vector(parameter): parameter is None or parameter.rank == 1

  # A half-precision input may come with float32 parameters, and is then normalized in float32.
  beside(x, parameter): x if parameter is None or parameter.dtype != "float32" else widened(x)
  widened(x): cast(x, "float32") if x.dtype in ("float16", "bfloat16") else x

  mean_over(x, axes): ReduceMean(x, list(axes), keepdims=False)

  variance_over(x, axes):
    let:
      deviation: x - ReduceMean(x, list(axes))
    emit: mean_over(deviation * deviation, axes)

  with_statistics(x, mean, variance, scale, bias, epsilon): >
    BatchNormalization(x, or_filled(scale, sizes(mean), 1, x), or_filled(bias, sizes(mean), 0, x), like(mean, x),
                       like(variance, x), epsilon=epsilon)

  # Paddle stores the scale and the bias flat.
  layer_normalized(x, scale, bias, axis, epsilon):
    let:
      wide: beside(x, bias if scale is None else scale)
      shape: sizes(x)[axis:]
      gamma: reshape(or_filled(scale, shape, 1, wide), shape)
      beta: None if bias is None else reshape(like(bias, wide), shape)
    emit: like(LayerNormalization(wide, gamma, beta, axis=axis - x.rank, epsilon=epsilon), x)

  rms_normalized(x, scale, axis, epsilon):
    let:
      wide: beside(x, scale)
      gamma: reshape(or_filled(scale, sizes(x)[axis:], 1, wide), sizes(x)[axis:])
    emit: RMSNormalization(wide, gamma, axis=axis - x.rank, epsilon=epsilon)

  # The fused ops give their statistics flat or in the input's shape, and their result in either operand's dtype.
  as_recorded(y, index): cast(flatten(y) if recorded_rank(index) == 1 else y, recorded_dtype(index) or y.dtype)

  inverse_rms(x, axis, epsilon): 1 / Sqrt(mean_over(widened(x) * widened(x), range(axis, x.rank)) + epsilon)

batch_norm:
  also: [sync_batch_norm]
  inputs: [x, mean, variance, scale: optional, bias: optional]
  attrs: [is_test: bool, momentum: float, epsilon: float, data_format: layout, use_global_stats: bool,
          trainable_statistics: bool]
  in_place: none
  limits: the running statistics are not kept from one run to the next
  let:
    image: beside(channels_first(x, data_format), mean)
  lower:
    - when: use_global_stats or (is_test and not trainable_statistics)
      let:
        normalized: with_statistics(image, mean, variance, scale, bias, epsilon)
      emit: to_layout(like(normalized, x), data_format), mean, variance
    - let:
        axes: "[0, *range(2, x.rank)]"
        own_mean: like(mean_over(image, axes), mean)
        own_variance: like(variance_over(image, axes), variance)
        normalized: with_statistics(image, own_mean, own_variance, scale, bias, epsilon)
        is_alone: equal(prod(size(image, axis) for axis in axes), 1)  # Paddle leaves a single sample as it is
      emit: >
        to_layout(like(choose(is_alone, image, normalized), x), data_format),
        mean * momentum + own_mean * (1 - momentum), variance * momentum + own_variance * (1 - momentum),
        own_mean, 1 / Sqrt(own_variance + epsilon)
  examples:
    - call: F.batch_norm(x, m, v, w, b, epsilon=1e-3)
      x: float32[N, 3, H, W]
      m: weight float32[3]
      v: weight float32[3] in 0.5..2
      w: weight float32[3]
      b: weight float32[3]
    - call: F.batch_norm(x, m, v, data_format='NHWC')
      x: float32[N, H, W, 3]
      m: float32[3]
      v: float32[3] in 1..2
    - {call: "F.batch_norm(x, m, v, m, v, training=True)", x: "float32[M, 3]", m: "float32[3]", v: "float32[3] in 1..2"}
    - call: paddle._C_ops.batch_norm(x, m, v, None, None, True, 0.9, 1e-5, 'NHWC', False, True)[:5:3]
      x: float32[N, W, 3]
      m: float32[3]
      v: float32[3] in 1..2
    - call: |  # only a GPU runs half precision and the synchronized op
        raw_op('sync_batch_norm_', [x, m, v, v, m], [x, m, v, m, v, m], is_test=True, momentum=0.9, epsilon=1e-5,
               data_format='NHWC', use_global_stats=False, trainable_statistics=False)[0]
      expect: ((x - m) / np.sqrt(v + 1e-5) * v + m).astype('float16')
      x: float16[N, W, 3]
      m: float32[3]
      v: float32[3] in 1..2
    - call: paddle._C_ops.batch_norm(x, m * 2, v * 2, None, None, False, 0.75, 1e-5, 'NCHW', False, False)[:5]
      training: true
      x: float32[N, 3, W]
      m: float32[3]
      v: float32[3] in 1..2
    - call: |  # float16 does not hold these statistics
        raw_op('batch_norm', [x, m, v, None, None], [x, m, v, m, v, m], is_test=True, momentum=0.9, epsilon=1e-5,
               data_format='NCHW', use_global_stats=False, trainable_statistics=False)[0]
      expect: ((x - m) / np.sqrt(v + 1e-5)).astype('float16')
      x: float16[N, 2] = [2048, 60000]
      m: float32[2] = [2048.75, 0]
      v: float32[2] = [1, 1e9]

layer_norm:
  inputs: [x, scale: optional, bias: optional]
  attrs: [epsilon: float, begin_norm_axis: int]
  let:
    axis: axis_in(x, begin_norm_axis)
  emit: >
    layer_normalized(x, scale, bias, axis, epsilon),
    mean_over(widened(x), range(axis, x.rank)) if wanted(1) else None,
    variance_over(widened(x), range(axis, x.rank)) if wanted(2) else None
  examples:
    - {call: "F.layer_norm(x, [4], w, b)", x: "float32[N, H, 4]", w: "weight float32[4]", b: "weight float32[4]"}
    - {call: "F.layer_norm(x, [3, 4], w, epsilon=1e-3)", x: "float32[N, 3, 4]", w: "float32[12]"}
    - {call: "F.layer_norm(x, [4])", x: "float64[N, 4]"}
    - call: |
        raw_op('layer_norm', [x, None, None], [x, x.sum(-1), x.sum(-1)], epsilon=1e-4, begin_norm_axis=2)
      x: float32[N, H, W]

fast_ln:
  inputs: [x, scale, bias]
  attrs: [epsilon: float]
  emit: >
    as_recorded(layer_normalized(x, scale, bias, x.rank - 1, epsilon), 0), as_recorded(mean_over(widened(x), [-1]), 1),
    as_recorded(1 / Sqrt(variance_over(widened(x), [-1]) + epsilon), 2)
  examples:  # only a GPU runs this
    - call: |
        raw_op('fast_ln', [x, w, b], [x, x.sum(-1), x.sum(-1)], epsilon=1e-3)
      expect: |
        mean, inverse = x.mean(-1), (x.var(-1) + 1e-3) ** -0.5
        (x - mean[..., None]) * inverse[..., None] * w + b, mean, inverse
      x: float32[N, H, 4]
      w: float32[4]
      b: float32[4]

group_norm:
  inputs: [x, scale: optional, bias: optional]
  attrs: [epsilon: float, groups: int, data_format: layout]
  expects: groups > 0 and is_vector(scale) and is_vector(bias)
  let:
    image: beside(channels_first(x, data_format), scale)
    channels: size(image, 1)
    y: >
      GroupNormalization(image, or_filled(scale, [channels], 1, image), or_filled(bias, [channels], 0, image),
                         num_groups=groups, epsilon=epsilon)
    rows: reshape(widened(image), [size(x, 0), groups, channels // groups * prod(sizes(image)[2:])])
  emit: to_layout(like(y, x), data_format), mean_over(rows, [2]), variance_over(rows, [2])
  examples:
    - {call: "F.group_norm(x, 2, 1e-3, w, b)", x: "float32[N, 6, H, W]", w: "weight float32[6]", b: "float32[6]"}
    - {call: "F.group_norm(x, 3, data_format='NLC')", x: "float32[N, W, 6]"}
    - {call: "F.group_norm(x, 2, weight=w)", x: "float64[N, 6]", w: "float64[6]"}
    - call: |
        raw_op('group_norm', [x, None, None], [x, x[:, :2, 0], x[:, :2, 0]], epsilon=np.float64(0.1), groups=2,
               data_format='NCHW')
      x: float32[N, 6, W]

instance_norm:
  inputs: [x, scale: optional, bias: optional]
  attrs: [epsilon: float]
  expects: is_vector(scale) and is_vector(bias)
  let:
    image: beside(x if x.rank > 2 else unsqueeze(x, [2]), scale)
    channels: size(x, 1)
    y: >
      InstanceNormalization(image, or_filled(scale, [channels], 1, image), or_filled(bias, [channels], 0, image),
                            epsilon=epsilon)
    axes: range(2, image.rank)
  emit: >
    reshape(like(y, x), sizes(x)), flatten(mean_over(widened(image), axes)),
    flatten(1 / Sqrt(variance_over(widened(image), axes) + epsilon))
  examples:
    - {call: "F.instance_norm(x, weight=w, bias=b)", x: "float32[N, 3, H, W]", w: "weight float32[3]", b: "float32[3]"}
    - {call: "F.instance_norm(x, eps=1e-2)", x: "float32[N, C, W]"}
    - {call: "F.instance_norm(x, weight=w, bias=b)", x: "float32[N, 3]", w: "float32[3]", b: "float32[3]"}
    - call: |
        raw_op('instance_norm', [x, None, None], [x, x.sum(-1).flatten(), x.sum(-1).flatten()], epsilon=0.1)
      x: float32[N, 3, W]

rms_norm:
  inputs: [x, scale: optional]
  attrs: [normalized_shape: ints, epsilon: float]
  let:
    axis: x.rank - max(len(normalized_shape), 1)
  emit: as_recorded(rms_normalized(x, scale, axis, epsilon), 0), as_recorded(inverse_rms(x, axis, epsilon), 1)
  examples:  # only a GPU runs this and the next
    - call: |
        raw_op('rms_norm', [x, w], [x, x.sum([1, 2])], normalized_shape=list(np.int64([3, 4])), epsilon=np.float64(0.1))
      expect: |
        inverse = ((x * x).mean((1, 2)) + 0.1) ** -0.5
        x * inverse[:, None, None] * w, inverse
      x: float32[N, 3, 4]
      w: float32[3, 4]

fused_rms_norm_ext:
  also: [fast_rms_norm]
  inputs: [x, scale]
  attrs: [epsilon: float]
  let:
    axis: x.rank - 1
  emit: as_recorded(rms_normalized(x, scale, axis, epsilon), 0), as_recorded(inverse_rms(x, axis, epsilon), 1)
  examples:
    - call: |
        [raw_op(op, [x, w], [x, x.sum(-1).flatten()], epsilon=0.1) for op in ('fused_rms_norm_ext', 'fast_rms_norm')]
      expect: |
        inverse = ((x * x).mean(-1) + 0.1) ** -0.5
        [x * inverse[..., None] * w, inverse.flatten()] * 2
      x: float32[N, 3, 4]
      w: float32[4]

fused_rms_norm_quant:
  inputs: [x, bias: optional, residual: optional, norm_weight, norm_bias: optional]
  attrs: [epsilon: float, begin_norm_axis: int, quant_scale: float]
  skip: {"quant_round_type, quant_max_bound, quant_min_bound": "apply only to a quantized result, which is refused"}
  lower:
    - when: quant_scale > 0
      refuse: a quantized result
    - let:
        axis: axis_in(x, begin_norm_axis)
        shape: sizes(x)[axis:]
        total: x if residual is None else x + residual if bias is None else x + residual + reshape(bias, shape)
        y: like(rms_normalized(total, norm_weight, axis, epsilon), x)
      emit: >
        y if norm_bias is None else y + reshape(like(norm_bias, x), shape), None if residual is None else total,
        as_recorded(inverse_rms(total, axis, epsilon), 2)
  examples:
    - call: paddle.incubate.nn.functional.fused_rms_norm(x, w, b, 1e-5, 1)[0]
      x: float32[N, 32]
      w: float32[32]
      b: float32[32]
    - call: paddle.incubate.nn.functional.fused_rms_norm(x, w, None, 1e-5, 2, b, r)[:2]
      x: float32[N, H, 32]
      r: float32[N, H, 32]
      w: float32[32]
      b: float32[32]

lrn:  # LRN divides alpha by the window's size, and Paddle does not
  inputs: [x]
  attrs: [n: int, k: float, alpha: float, beta: float, data_format: layout]
  let:
    image: channels_first(x, data_format)
    squares: pad_spatial(unsqueeze(image * image, [1]), [n // 2, 0, 0], [n // 2, 0, 0])
    base: squeeze(AveragePool(squares, kernel_shape=[n, 1, 1]), [1]) * (alpha * n) + k
    y: LRN(image, size=n, bias=k, alpha=alpha * n, beta=beta) if alpha > 0 and beta > 0 else image * base ** -beta
  emit: to_layout(y, data_format), to_layout(base, data_format)
  examples:
    - call: |
        [raw_op('lrn', [x], [x, x], n=5, k=2.0, alpha=0.1, beta=beta, data_format=layout)
         for beta, layout in [(0.75, 'NCHW'), (0.0, 'NHWC')]]
      x: float32[N, 6, H, W]
    - call: raw_op('lrn', [x], [x, x], n=3, k=1.0, alpha=0.5, beta=0.25, data_format='NCHW')
      x: float32[N, 6, H, W]

affine_channel:  # any layout but NCHW counts as channels last
  inputs: [x, scale, bias]
  attrs: [data_layout: layout]
  let:
    axis: 1 if data_layout == "NCHW" else -1
  emit: x * along(scale, axis, x.rank) + along(bias, axis, x.rank)
  examples:
    - call: "[paddle._C_ops.affine_channel(x, w, b, layout) for layout in ('NCHW', 'NHWC', 'AnyLayout')]"
      x: float32[N, 3, H, 3]
      w: float32[3]
      b: float32[3]

spectral_norm:
  inputs: [weight, u, v]
  attrs: [dim: int, power_iters: int, eps: float]
  pattern: spectral_norm.normalize
  examples:
    - {call: "nn.SpectralNorm([3, 4, 2], dim=1, power_iters=3)(x)", x: "float32[?3, 4, 2]"}
    - {call: "nn.SpectralNorm([3, 4], power_iters=12)(x)", x: "float32[3, 4]"}
    - {call: "paddle._C_ops.spectral_norm(x, u, v, 0, 0, 1e-12)", x: "float32[3, 4]", u: "float32[3]", v: "float32[4]"}
