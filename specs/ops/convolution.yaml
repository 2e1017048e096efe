define:
  # SAME padding turns the dilation off.
  dilations_for(algorithm, dilations): "[1] * len(dilations) if algorithm == 'SAME' else dilations"

  convolve(x, filter, bias, strides, paddings, algorithm, dilations, groups):
    let:
      kernel: sizes(filter)[2:]
      spacing: dilations_for(algorithm, dilations)
      before, declared: window_pads(x, kernel, strides, paddings, algorithm)
      reaches: "[(width - 1) * gap + 1 for width, gap in zip(kernel, spacing)]"
      after: trailing_pads(x, reaches, strides, before, declared)
    lower:
      - when: is_static(before, after)
        emit: Conv(x, filter, bias, strides=strides, pads=before + after, dilations=spacing, group=groups)
      - when: is_static(kernel) and all(width >= stride for width, stride in zip(kernel, strides))
        emit: Conv(x, filter, bias, strides=strides, auto_pad="SAME_UPPER", group=groups)
      - emit: Conv(pad_spatial(x, before, after), filter, bias, strides=strides, group=groups)

  convolve_transposed(x, filter, output_size, strides, paddings, output_padding, algorithm, dilations, groups):
    let:
      kernel: sizes(filter)[2:]
      spacing: dilations_for(algorithm, dilations)
      before, after: window_pads(x, kernel, strides, paddings, algorithm)
      natural: >
        [(extent - 1) * stride + (width - 1) * gap + 1 - head - tail
         for extent, stride, width, gap, head, tail in zip(sizes(x)[2:], strides, kernel, spacing, before, after)]
      extra: >
        [asked - extent for asked, extent in zip(output_size, natural)] if output_size
        else output_padding or [0] * len(kernel)
    lower:
      - when: is_static(before, after, extra) and all(0 <= cells < stride for cells, stride in zip(extra, strides))
        emit: >
          ConvTranspose(x, filter, strides=strides, dilations=spacing, group=groups, pads=before + after,
                        output_padding=extra if any(extra) else None)
      - let:
          uncropped: ConvTranspose(x, filter, strides=strides, dilations=spacing, group=groups)
          grown: pad_spatial(uncropped, [0] * len(kernel), [max(cells - tail, 0) for cells, tail in zip(extra, after)])
          ends: "[head + extent + cells for head, extent, cells in zip(before, natural, extra)]"
        emit: Slice(grown, before, ends, list(range(2, x.rank)))

conv2d:
  also: [depthwise_conv2d, conv3d]
  inputs: [input, filter]
  attrs: [strides: ints, paddings: ints, padding_algorithm: [EXPLICIT, SAME, VALID], dilations: ints, groups: int,
          data_format: layout]
  limits: a run stops with an error if a dynamic size, with its padding, is smaller than the kernel
  let:
    image: channels_first(input, data_format)
  emit: to_layout(convolve(image, filter, None, strides, paddings, padding_algorithm, dilations, groups), data_format)
  examples:
    - {call: "F.conv2d(x, w, stride=2, padding=1)", x: "float32[N, 3, H, W]", w: "weight float32[4, 3, 3, 3]"}
    - {call: "F.conv2d(x, w, padding=[0, 1, 2, 3], dilation=2)", x: "float32[N, 2, H, W]", w: "float32[4, 2, 2, 3]"}
    - {call: "F.conv2d(x, w, stride=2, padding='SAME')", x: "float32[N, 3, H, W]", w: "float32[4, 3, 4, 3]"}
    - {call: "F.conv2d(x, w, stride=5, padding='SAME')", x: "float32[N, 3, H, W]", w: "float32[4, 3, 2, 3]"}
    - {call: "F.conv2d(x, w, padding='SAME', dilation=2)", x: "float32[N, 3, H, W]", w: "float32[4, 3, 3, 3]"}
    - {call: "F.conv2d(x, w, padding='VALID', groups=2)", x: "float32[N, 4, H, W]", w: "float32[6, 2, K, 3]"}
    - {call: "F.conv2d(x, w, data_format='NHWC')", x: "float32[Z, H, W, 3]", w: "float32[4, 3, 2, 3]"}
    - {call: "F.conv2d(x, w, stride=2)", x: "float32[N, 2, 2, 4]", w: "float32[2, 2, 3, 3]"}  # the window overhangs
    - {call: "F.conv2d(x, w, groups=3)", x: "float32[N, 3, H, W]", w: "float32[3, 1, 3, 3]"}
    - {call: "F.conv3d(x, w, padding=[1, 0, 2])", x: "float32[N, 2, 4, H, W]", w: "float32[3, 2, 2, 3, 3]"}
    - call: "[F.conv2d(x, w, stride=stride, padding='SAME', groups=2) for stride in (2, 5)]"
      x: float32[N, 4, H, W]
      w: float32[6, 2, 3, 3]

depthwise_conv2d_bias:
  also: [depthwise_conv3d_bias]
  inputs: [input, filter, bias: optional]
  attrs: [strides: ints, paddings: ints, padding_algorithm: [EXPLICIT, SAME, VALID], dilations: ints, groups: int,
          data_format: layout]
  let:
    image: channels_first(input, data_format)
  emit: to_layout(convolve(image, filter, bias, strides, paddings, padding_algorithm, dilations, groups), data_format)
  examples:  # only a GPU runs these
    - call: |
        raw_op('depthwise_conv2d_bias', [x, w, b], [x], strides=[1, 1], paddings=[1, 1], padding_algorithm='EXPLICIT',
               groups=3, dilations=[1, 1], data_format='NCHW')
      expect: F.conv2d(*map(paddle.to_tensor, (x, w, b)), padding=1, groups=3).numpy()
      x: float32[N, 3, H, W]
      w: float32[3, 1, 3, 3]
      b: float32[3]
    - call: |
        raw_op('depthwise_conv3d_bias', [x, w, None], [x], strides=[1] * 3, paddings=[0] * 3, padding_algorithm='SAME',
               groups=2, dilations=[1] * 3, data_format='NCDHW')
      expect: F.conv3d(*map(paddle.to_tensor, (x, w)), padding='SAME', groups=2).numpy()
      x: float32[N, 2, D, H, W]
      w: float32[2, 1, 2, 3, 3]

conv2d_transpose:
  also: [depthwise_conv2d_transpose]
  inputs: [x, filter, output_size: sizes]
  attrs: [strides: ints, paddings: ints, output_padding: ints, padding_algorithm: [EXPLICIT, SAME, VALID], groups: int,
          dilations: ints, data_format: layout]
  limits: a run stops with an error if the padding leaves nothing of a dynamic size
  let:
    y: >
      convolve_transposed(channels_first(x, data_format), filter, output_size, strides, paddings, output_padding,
                          padding_algorithm, dilations, groups)
  emit: to_layout(y, data_format)
  examples:
    - {call: "F.conv2d_transpose(x, w, stride=2, padding=1)", x: "float32[N, 3, H, W]", w: "float32[3, 4, 3, 3]"}
    - {call: "F.conv2d_transpose(x, w, stride=2, groups=3)", x: "float32[N, 3, H, W]", w: "float32[3, 1, 3, 3]"}
    - {call: "F.conv2d_transpose(x, w, stride=2, padding='SAME')", x: "float32[N, 3, H, W]", w: "float32[3, 2, 3, 4]"}
    - call: F.conv2d_transpose(x, w, None, 3, [0, 1, 2, 0], [2, 1], dilation=2, data_format='NHWC')
      x: float32[N, H, W, 3]
      w: float32[3, 2, 3, 2]
    - call: F.conv2d_transpose(x, w, stride=2, output_size=[10, 11])
      x: float32[N, 3, ?4, ?5]
      w: float32[3, 2, 3, 3]
    - call: F.conv2d_transpose(x, w, stride=2, padding=1, output_size=s)
      x: float32[N, 3, 4, 5]
      w: float32[3, 2, 3, 3]
      s: int32[2] = [8, 9]
    - call: F.conv2d_transpose(x, w, stride=2, groups=2, dilation=2, output_size=s)
      x: float32[N, 4, 4, 5]
      w: float32[4, 2, 3, 3]
      s: int32[2] = [12, 13]

conv2d_transpose_bias:
  inputs: [x, filter, bias: optional, output_size: sizes]
  attrs: [strides: ints, paddings: ints, output_padding: ints, padding_algorithm: [EXPLICIT, SAME, VALID], groups: int,
          dilations: ints, data_format: layout]
  let:
    y: >
      convolve_transposed(channels_first(x, data_format), filter, output_size, strides, paddings, output_padding,
                          padding_algorithm, dilations, groups)
  emit: to_layout(y if bias is None else y + along(bias, 1, y.rank), data_format)
  examples:  # only oneDNN runs this
    - call: >
        F.conv2d_transpose(x, w, b, 2) if paddle.in_dynamic_mode()
        else paddle._C_ops.conv2d_transpose_bias(x, w, b, [2, 2], [0, 0], [], [], 'EXPLICIT', 1, [1, 1], 'NCHW')
      x: float32[N, 3, H, W]
      w: float32[3, 2, 3, 3]
      b: float32[2]
      reference: eager

conv3d_transpose:
  inputs: [x, filter]
  attrs: [strides: ints, paddings: ints, output_padding: ints, output_size: ints,
          padding_algorithm: [EXPLICIT, SAME, VALID], groups: int, dilations: ints, data_format: layout]
  let:
    y: >
      convolve_transposed(channels_first(x, data_format), filter, output_size, strides, paddings, output_padding,
                          padding_algorithm, dilations, groups)
  emit: to_layout(y, data_format)
  examples:
    - {call: "F.conv3d_transpose(x, w, None, 2, 1, 1)", x: "float32[N, 2, D, 3, W]", w: "float32[2, 3, 3, 2, 3]"}
    - call: F.conv3d_transpose(x, w, stride=2, output_size=[6, 7, 9], data_format='NDHWC')
      x: float32[N, 2, 3, ?4, 2]
      w: float32[2, 3, 3, 3, 3]

row_conv:  # each feature looks ahead in time, with a filter of its own
  inputs: [x, filter]
  lower:
    - when: x.rank != 3 or not is_static(sizes(filter))
      refuse: it needs an input of shape [batch, time, features] and a filter of a static shape
    - let:
        steps, features: sizes(filter)
        y: Conv(swap_axes(x, 1, 2), unsqueeze(swap_axes(filter, 0, 1), [1]), pads=[0, steps - 1], group=features)
      emit: swap_axes(y, 1, 2)
  examples:
    - call: |
        raw_op('row_conv', [x, w], [x])
      x: float32[N, T, 4]
      w: float32[3, 4]
