# What ops meant in Paddle 1, and ops that it alone has. tests/paddle1 holds them against 1.8.5.
define:
  # Whether a pool's windows lie within padding that is the same on both sides, or do not count it.
  is_unchanged(x, kernel, strides, paddings, algorithm, ceil_mode, divides_by_window):
    - when: not divides_by_window or not is_static(kernel)
      emit: "True"
    - let:
        before, declared: window_pads(x, kernel, strides, paddings, algorithm)
        after: trailing_pads(x, kernel, strides, before, declared, ceil_mode)
      emit: is_static(before, after) and all(tail <= head for head, tail in zip(before, after))

  whole_window_mean(x, kernel, strides, paddings, algorithm, ceil_mode):
    let:
      before, declared: window_pads(x, kernel, strides, paddings, algorithm)
      after: trailing_pads(x, kernel, strides, before, declared, ceil_mode)
    emit: AveragePool(pad_spatial(x, before, after), kernel_shape=kernel, strides=strides)

  anywhere(found): at_rank(pd.any(found, axis=[], keepdim=False), 1)

legacy.whole_window_pool2d:
  inputs: [x, kernel_size: sizes]
  attrs: [strides: ints, paddings: ints, ceil_mode: bool, exclusive: bool, data_format: layout,
          pooling_type: [max, avg], global_pooling: bool, adaptive: bool, padding_algorithm: [EXPLICIT, SAME, VALID]]
  let: &pooled
    image: channels_first(x, data_format)
    divides: pooling_type == "avg" and not (exclusive or global_pooling or adaptive)
  lower:
    - &whole
      when: not is_unchanged(image, kernel_size, strides, paddings, padding_algorithm, ceil_mode, divides)
      emit: >
        to_layout(whole_window_mean(image, kernel_size, strides, paddings, padding_algorithm, ceil_mode), data_format)
    - emit: >
        pd.pool2d(x, kernel_size, strides=strides, paddings=paddings, ceil_mode=ceil_mode, exclusive=exclusive,
                  data_format=data_format, pooling_type=pooling_type, global_pooling=global_pooling, adaptive=adaptive,
                  padding_algorithm=padding_algorithm)

legacy.whole_window_pool3d:
  inputs: [x]
  attrs: [kernel_size: ints, strides: ints, paddings: ints, ceil_mode: bool, exclusive: bool, data_format: layout,
          pooling_type: [max, avg], global_pooling: bool, adaptive: bool, padding_algorithm: [EXPLICIT, SAME, VALID]]
  let: *pooled
  lower:
    - *whole
    - emit: >
        pd.pool3d(x, kernel_size=kernel_size, strides=strides, paddings=paddings, ceil_mode=ceil_mode,
                  exclusive=exclusive, data_format=data_format, pooling_type=pooling_type,
                  global_pooling=global_pooling, adaptive=adaptive, padding_algorithm=padding_algorithm)

legacy.leaky_maximum:
  inputs: [x]
  attrs: [negative_slope: float]
  emit: pd.leaky_relu(x, negative_slope=negative_slope) if negative_slope <= 1 else Max(x, x * negative_slope)

legacy.doubling_shrink:
  inputs: [x]
  attrs: [threshold: float]
  emit: Where(Abs(x) <= threshold, 0, x) if threshold >= 0 else Where(Abs(x) < -threshold, x * 2, x)

legacy.two_sided_mish:
  inputs: [x]
  attrs: [lambda: float]
  lower:
    - when: lambda_ >= 20 or lambda_ <= 0
      emit: pd.mish(x, lambda_=max(lambda_, 20.0))
    - emit: x * Tanh(Where(x > lambda_, x, Where(x < -lambda_, Exp(x), Softplus(x))))

legacy.summed_elu:
  inputs: [x]
  attrs: [alpha: float]
  emit: pd.elu(x, alpha=alpha) if alpha >= 0 else Relu(x) + Min((Exp(x) - 1) * alpha, 0)

legacy.strict_squeeze:
  inputs: [x, axis: sizes]
  pattern: squeezing.drop_sure_ones

legacy.square_yolo_box:
  inputs: [x, img_size]
  attrs: [anchors: ints, class_num: int, conf_thresh: float, downsample_ratio: int, clip_bbox: bool, scale_x_y: float,
          iou_aware: bool, iou_aware_factor: float]
  misrecorded: the file records float32 for the scores of a float64 map
  pattern: yolo.on_square_grid

legacy.isnan:
  inputs: [x]
  misrecorded: &declared the file declares the input's dtype
  emit: anywhere(pd.isnan(x))

legacy.isinf:
  inputs: [x]
  misrecorded: *declared
  emit: anywhere(pd.isinf(x))

legacy.isfinite:
  inputs: [x]
  misrecorded: *declared
  emit: ~anywhere(~pd.isfinite(x))

legacy.linspace:
  inputs: [start: scalar, stop: scalar, number: size]
  emit: pd.linspace(start, stop, number, dtype=start.dtype)

legacy.crop:
  inputs: [x, y, offsets: sizes]
  emit: pd.crop(x, sizes(y), offsets)

legacy.unpool:
  inputs: [x, indices]
  attrs: [ksize: ints, strides: ints, paddings: ints]
  emit: pd.unpool(x, indices, [-1, -1], ksize=ksize, strides=strides, padding=paddings, data_format="NCHW")

legacy.gaussian_random_batch_size_like:
  inputs: [input]
  attrs: [shape: ints, input_dim_idx: int, output_dim_idx: int, mean: float, std: float, seed: int, dtype: dtype]
  let:
    extents: "[size(input, input_dim_idx) if axis == output_dim_idx else extent for axis, extent in enumerate(shape)]"
  emit: pd.gaussian(extents, mean=mean, std=std, seed=seed, dtype=dtype)

legacy.sampling_id:
  inputs: [x]
  attrs: [min: float, max: float, seed: int]
  expects: x.rank == 2
  let:
    drawn: pd.uniform([size(x, 0), 1], min, max, seed=seed, dtype=x.dtype)
    passed: CumSum(narrow(x, 1, 0, -1), 1) <= drawn
  misrecorded: the file declares the input's dtype
  emit: ReduceSum(cast(passed, "int64"), [1], keepdims=False)

legacy.inplace_abn:
  inputs: [x, mean, variance, scale, bias]
  attrs: [is_test: bool, epsilon: float, data_layout: layout, use_global_stats: bool, alpha: float,
          activation: ["", identity, leaky_relu, elu]]
  skip: {"momentum, use_sync_bn, trainable_statistics": concerns training}
  let:
    y: >
      pd.batch_norm(x, mean, variance, scale, bias, is_test=is_test, momentum=0.9, epsilon=epsilon,
                    data_format=data_layout, use_global_stats=use_global_stats, trainable_statistics=False)
  lower:
    - when: activation == "leaky_relu"
      emit: Max(y, y * alpha)
    - emit: pd.elu(y, alpha=alpha) if activation == "elu" else y

# Spatial pyramid pooling: level n has 2^n by 2^n windows.
legacy.spp:
  inputs: [x]
  attrs: [pyramid_height: int, pooling_type: [max, avg]]
  expects: x.rank == 4 and 0 < pyramid_height < 16
  lower:
    - when: not is_static(sizes(x)[2:])
      refuse: its windows depend on the image's size, which --input-shape must fix
    - let:
        kernels: "[[ceil_div(extent, 2 ** level) for extent in sizes(x)[2:]] for level in range(pyramid_height)]"
        pads: >
          [[(width * 2 ** level - extent + 1) // 2 for width, extent in zip(kernel, sizes(x)[2:])]
           for level, kernel in enumerate(kernels)]
        pooled: >
          [pd.pool2d(x, kernel, strides=kernel, paddings=pad, ceil_mode=False, exclusive=True, data_format="NCHW",
                     pooling_type=pooling_type, global_pooling=False, adaptive=False, padding_algorithm="EXPLICIT")
           for kernel, pad in zip(kernels, pads)]
      emit: >
        Concat(*[Flatten(Slice(y, [0, 0], [2 ** level] * 2, [2, 3]), axis=1) for level, y in enumerate(pooled)], axis=1)

legacy.squared_l2_distance:
  inputs: [x, y]
  let:
    difference: Flatten(x, axis=1) - Flatten(y, axis=1)
  emit: ReduceSum(difference * difference, [1]), difference

# The circular convolution of a Neural Turing Machine.
legacy.conv_shift:
  inputs: [x, y]
  expects: x.rank == y.rank == 2
  let:
    width, reach: size(x, 1), size(y, 1)
    places: (unsqueeze(iota(width), [1]) + iota(reach) + (width - (reach - 1) // 2)) % width
  emit: ReduceSum(Gather(x, places, axis=1) * unsqueeze(y, [1]), [2], keepdims=False)
