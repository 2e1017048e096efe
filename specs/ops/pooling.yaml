# Paddle's ceil mode keeps a last window that starts beyond the image, and its pads may be as wide as the window.
# ONNX has neither, so such windows slide over an image that is padded beforehand.
define:
  adaptive_mean(x, counts): {pattern: uneven_windows.adaptive_mean}
  adaptive_max(x, counts): {pattern: uneven_windows.adaptive_max}
  fractional_max(x, counts, kernel, u): {pattern: uneven_windows.fractional_max}
  clipped_max(x, kernel, strides, before, after, empty): {pattern: uneven_windows.clipped_max}

  empty_maximum(x): lowest(x) if x.dtype == "float16" else -largest_finite("float32")

  touches_image(kernel, before, after): >
    is_static(before, after) and all(0 <= min(head, tail) and max(head, tail) < width
                                     for width, head, tail in zip(kernel, before, after))

  window_max(x, kernel, strides, before, after):
    - when: touches_image(kernel, before, after)
      emit: MaxPool(x, kernel_shape=kernel, strides=strides, pads=before + after)
    - emit: MaxPool(pad_spatial(x, before, after, empty_maximum(x)), kernel_shape=kernel, strides=strides)

  window_sum(x, kernel, strides, before, after): >
    AveragePool(pad_spatial(x, before, after), kernel_shape=kernel, strides=strides) * prod(kernel)

  # What Paddle divides by along one axis. If padding counts, it is taken to be as wide behind the image as before it.
  divisors(count, extent, width, stride, head, exclusive):
    let:
      starts: iota(count) * stride - head
    emit: min(starts + width, extent) - max(starts, 0) if exclusive else min(starts + width, extent + head) - starts

  window_mean(x, kernel, strides, before, after, exclusive):
    let:
      is_plain: touches_image(kernel, before, after)
    lower:
      - when: is_plain and (exclusive or not any(before))
        emit: AveragePool(x, kernel_shape=kernel, strides=strides, pads=before + after)
      - when: is_plain and all(tail <= head for head, tail in zip(before, after))
        emit: AveragePool(x, kernel_shape=kernel, strides=strides, pads=before + after, count_include_pad=True)
      - let:
          sums: window_sum(x, kernel, strides, before, after)
          axes: zip(sizes(sums)[2:], sizes(x)[2:], kernel, strides, before, [exclusive] * len(kernel))
          cells: prod(along(divisors(*axis), index, x.rank) for index, axis in enumerate(axes, 2))
        emit: sums / like(cells, x)

  window_pool(x, kernel, strides, paddings, algorithm, ceil_mode, exclusive, is_max):
    let:
      before, declared: window_pads(x, kernel, strides, paddings, algorithm)
      is_dense: all(width >= stride for width, stride in zip(kernel, strides))
    lower:
      - when: is_static(before) or not is_dense or not (is_max or exclusive)
        let:
          after: trailing_pads(x, kernel, strides, before, declared, ceil_mode)
        emit: >
          window_max(x, kernel, strides, before, after) if is_max
          else window_mean(x, kernel, strides, before, after, exclusive)
      - when: is_max
        emit: MaxPool(x, kernel_shape=kernel, strides=strides, auto_pad="SAME_UPPER")
      - emit: AveragePool(x, kernel_shape=kernel, strides=strides, auto_pad="SAME_UPPER")

  # The window that cuts each axis into equal parts, or None.
  even_kernel(x, counts):
    - when: is_static(sizes(x)[2:], counts) and all(0 < n <= e and e % n == 0 for e, n in zip(sizes(x)[2:], counts))
      emit: "[extent // count for extent, count in zip(sizes(x)[2:], counts)]"
    - emit: None

  adaptive_pool(x, counts, is_max):
    let:
      kernel: even_kernel(x, counts)
    lower:
      - when: any(is_static(count) and count < 1 for count in counts)
        refuse: the output sizes must be positive
      - when: all(count == 1 for count in counts)
        emit: GlobalMaxPool(x) if is_max else GlobalAveragePool(x)
      - when: kernel
        emit: window_pool(x, kernel, kernel, [], "VALID", False, True, is_max)
      - emit: adaptive_max(x, counts)[0] if is_max else adaptive_mean(x, counts)

  pool(x, kernel, strides, paddings, algorithm, ceil_mode, exclusive, is_max, is_global, adaptive):
    - when: is_global
      emit: adaptive_pool(x, [1] * (x.rank - 2), is_max)
    - when: adaptive
      emit: adaptive_pool(x, kernel, is_max)
    - when: is_static(kernel)
      emit: window_pool(x, kernel, strides, paddings, algorithm, ceil_mode, exclusive, is_max)
    - when: algorithm != "SAME" and not any(paddings) and all(same_size(*pair) for pair in zip(kernel, sizes(x)[2:]))
      emit: adaptive_pool(x, [1] * (x.rank - 2), is_max)
    - refuse: a window whose size is not known until the model runs, unless it is the whole image

  # Paddle counts places within one image, and ONNX within the whole batch.
  window_max_with_places(x, kernel, strides, before, after):
    - when: touches_image(kernel, before, after)
      let:
        maxima, places: MaxPool(x, kernel_shape=kernel, strides=strides, pads=before + after, outputs=2)
      emit: maxima, places % prod(sizes(x)[2:])
    - emit: clipped_max(x, kernel, strides, before, after, empty_maximum(x))

  fractional_pool(x, counts, kernel, u):
    - when: min(counts) < 1
      refuse: the output sizes must be positive
    - let:
        maxima, places: fractional_max(x, counts, kernel, u)
      emit: maxima, cast(places, "int32")

pool2d:
  inputs: [x, kernel_size: sizes]
  attrs: [strides: ints, paddings: ints, ceil_mode: bool, exclusive: bool, data_format: layout,
          pooling_type: [max, avg], global_pooling: bool, adaptive: bool, padding_algorithm: [EXPLICIT, SAME, VALID]]
  limits: a maximum skips NaN, and is minus infinity where Paddle stops at the least finite float32
  let:
    y: >
      pool(channels_first(x, data_format), kernel_size, strides, paddings, padding_algorithm, ceil_mode, exclusive,
           pooling_type == "max", global_pooling, adaptive)
  emit: to_layout(y, data_format)
  examples:
    - {call: "F.max_pool2d(x, 3, 2, 1)", x: "float32[Z, 2, H, W]"}
    - {call: "F.max_pool2d(x, 2, 2, ceil_mode=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.max_pool2d(x, 2, 2, 1, ceil_mode=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.max_pool2d(x, 3, 2, 'SAME'), F.avg_pool2d(x, 3, 2, 'SAME')", x: "float32[N, 2, H, W]"}
    - {call: "F.avg_pool2d(x, 3, 2, 1, exclusive=False)", x: "float32[N, 2, H, W]"}
    - {call: "F.avg_pool2d(x, 3, 2, 1, ceil_mode=True, exclusive=False)", x: "float32[N, 2, H, W]"}
    - {call: "F.avg_pool2d(x, 3, 2, [0, 1, 2, 0], data_format='NHWC')", x: "float32[N, H, W, 2]"}
    - {call: "F.avg_pool2d(x, 4, 4)", x: "float32[N, 2, 3, 9]"}
    - call: paddle._C_ops.pool2d(x, [2, 3], [1, 1], [1, 1], False, True, 'NCHW', 'max', True, False, 'EXPLICIT')
      x: float32[N, 2, H, W]
    - call: |
        whole = paddle.shape(x)[2:]
        paddle._C_ops.pool2d(x, whole, [1, 1], [0, 0], False, True, 'NCHW', 'avg', False, False, 'EXPLICIT')
      x: float32[N, 2, H, W]
    - {call: "F.adaptive_avg_pool2d(x, 1)", x: "float32[N, 2, H, W]"}
    - {call: "F.adaptive_avg_pool2d(x, [2, 3])", x: "float32[N, 2, 4, 9]"}
    - {call: "F.adaptive_avg_pool2d(x, [3, 11])", x: "float32[N, 2, H, W] = [1, 2, inf] + list(range(40))"}
    - {call: "F.adaptive_avg_pool2d(x, paddle.shape(y))", x: "float32[N, 2, H, W]", y: "float32[K, D]"}
    - call: "[F.avg_pool2d(x, [1, 3], [1, 2], [0, 1], True, exclusive) for exclusive in (True, False)]"
      x: float32[N, 2, H, W]
    - call: "[F.avg_pool1d(x, 2, 3, 'SAME', exclusive) for exclusive in (True, False)]"
      x: float32[N, 2, W]
      sizes: {W: [7, 10]}
    - call: F.max_pool2d(x, 2, 5, 'SAME'), F.avg_pool2d(x, 2, 5, 'SAME')
      x: float32[N, 2, H, W]

pool3d:
  inputs: [x]
  attrs: [kernel_size: ints, strides: ints, paddings: ints, ceil_mode: bool, exclusive: bool, data_format: layout,
          pooling_type: [max, avg], global_pooling: bool, adaptive: bool, padding_algorithm: [EXPLICIT, SAME, VALID]]
  let:
    y: >
      pool(channels_first(x, data_format), kernel_size, strides, paddings, padding_algorithm, ceil_mode, exclusive,
           pooling_type == "max", global_pooling, adaptive)
  emit: to_layout(y, data_format)
  examples:
    - {call: "F.max_pool3d(x, [2, 3, 3], 2, [0, 1, 1])", x: "float32[N, 2, D, H, W]"}
    - {call: "F.avg_pool3d(x, 2, 2, ceil_mode=True, data_format='NDHWC')", x: "float32[N, D, H, W, 2]"}
    - {call: "F.adaptive_avg_pool3d(x, [3, 1, 4])", x: "float32[N, 2, D, H, W]"}
    - call: "[F.avg_pool3d(x, 3, 2, 1, ceil_mode=True, exclusive=exclusive) for exclusive in (True, False)]"
      x: float32[N, 2, D, H, W]
    - {call: "F.avg_pool3d(x, 2, 3, 'SAME')", x: "float32[N, 2, D, H, W]"}

lp_pool2d:  # unlike LpPool, it takes no absolute value
  inputs: [x]
  attrs: [kernel_size: ints, strides: ints, paddings: ints, ceil_mode: bool, data_format: layout, norm_type: float,
          padding_algorithm: [EXPLICIT, SAME, VALID]]
  require: {pooling_type: lp, global_pooling: false, adaptive: false}
  skip: {exclusive: nothing is divided by the size of a window}
  let:
    image: channels_first(x, data_format)
    before, declared: window_pads(image, kernel_size, strides, paddings, padding_algorithm)
    after: trailing_pads(image, kernel_size, strides, before, declared, ceil_mode)
  lower:
    - when: norm_type == 0
      refuse: the norm of order 0
    - when: norm_type == inf
      emit: to_layout(window_max(image, kernel_size, strides, before, after), data_format)
    - let:
        sums: window_sum(image ** norm_type, kernel_size, strides, before, after)
      emit: to_layout(sums ** (1 / norm_type), data_format)
  examples:
    - {call: "F.lp_pool2d(x, 2, 3, 2, 1, ceil_mode=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.lp_pool2d(x, 1, 2, data_format='NHWC'), F.lp_pool2d(x, 3, 2)", x: "float32[N, H, W, 2]"}
    - {call: "F.lp_pool2d(x, inf, 2), F.lp_pool2d(x, -1, 2, 2, 1)", x: "float32[N, 2, H, W] in 0.5..2"}
    - {call: "F.lp_pool1d(x, 1.5, 3, 2, 'SAME')", x: "float32[N, 2, W] in 0..2"}

max_pool2d_with_index:
  also: [max_pool3d_with_index]
  inputs: [x]
  attrs: [kernel_size: ints, strides: ints, paddings: ints, global_pooling: bool, adaptive: bool, ceil_mode: bool]
  lower:
    - when: not wanted(1)
      emit: pool(x, kernel_size, strides, paddings, "EXPLICIT", ceil_mode, True, True, global_pooling, adaptive)
    - when: global_pooling or adaptive
      let:
        maxima, places: adaptive_max(x, [1] * (x.rank - 2) if global_pooling else kernel_size)
      emit: maxima, cast(places, "int32")
    - let:
        before, declared: window_pads(x, kernel_size, strides, paddings, "EXPLICIT")
        after: trailing_pads(x, kernel_size, strides, before, declared, ceil_mode)
        maxima, places: window_max_with_places(x, kernel_size, strides, before, after)
      emit: maxima, cast(places, "int32")
  examples:
    - {call: "F.max_pool2d(x.floor(), 3, 2, 1, return_mask=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.max_pool2d(x, 2, 2, 1, return_mask=True, ceil_mode=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.max_pool3d(x, 2, return_mask=True)", x: "float32[N, 2, D, H, W]"}
    - {call: "F.adaptive_max_pool2d(x, 1), F.adaptive_max_pool2d(x, [3, 4])", x: "float32[N, 2, H, W]"}
    - {call: "F.adaptive_max_pool3d(x.floor(), [3, 2, 4], return_mask=True)", x: "float32[N, 2, D, H, W]"}
    - call: paddle._C_ops.max_pool2d_with_index(x, [2, 2], [1, 1], [0, 0], True, False, False)
      x: float32[N, 2, H, W]

max_pool2d_v2:
  inputs: [x]
  attrs: [kernel_size: ints, strides: ints, paddings: ints, data_format: layout, global_pooling: bool, adaptive: bool]
  limits: its second result, which is private to cuDNN, is refused
  let:
    image: channels_first(x, data_format)
    y: pool(image, kernel_size, strides, paddings, "EXPLICIT", False, True, True, global_pooling, adaptive)
  emit: to_layout(y, data_format)
  examples:  # only a GPU runs this
    - call: |
        raw_op('max_pool2d_v2', [x], [x, x.astype('int32')], kernel_size=[3, 3], strides=[1, 1], paddings=[1, 1],
               data_format='NCHW', global_pooling=False, adaptive=False)[0]
      expect: F.max_pool2d(paddle.to_tensor(x), 3, 1, 1).numpy()
      x: float32[N, 2, H, W]

fractional_max_pool2d:
  also: [fractional_max_pool3d]
  inputs: [x]
  attrs: [output_size: ints, kernel_size: ints, random_u: float]
  skip: {return_mask: the places are computed either way}
  expects: x.rank == len(output_size) + 2 > 2
  lower:
    - when: random_u == 0
      warn: its windows are drawn at random, from another generator than Paddle's
      emit: fractional_pool(x, output_size, kernel_size, scalar(RandomUniform(shape=[1])))
    - emit: fractional_pool(x, output_size, kernel_size, cast(random_u, "float32"))
  examples:
    - {call: "F.fractional_max_pool2d(x, [3, 5], random_u=0.3, return_mask=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.fractional_max_pool3d(x, 3, 2, random_u=0.8, return_mask=True)", x: "float32[N, 2, D, H, W]"}
    - {call: "F.fractional_max_pool2d(x, 3)", x: "float32[N, 2, H, W]", check: shape, warns: at random}
