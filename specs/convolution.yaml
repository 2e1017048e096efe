conv2d:
  also: [depthwise_conv2d, conv3d]
  inputs: [input, filter]
  attrs: [strides: ints, paddings: ints, padding_algorithm: [EXPLICIT, SAME, VALID], dilations: ints, groups: int,
          data_format: layout]
  let:
    x: channels_first(input, data_format)
    pads: window_pads(x, filter.shape[2:], strides, paddings, padding_algorithm)
    y: >
      Conv(x, filter, strides=strides, group=groups, pads=pads, auto_pad="NOTSET" if pads else "SAME_UPPER",
           dilations=None if padding_algorithm == "SAME" else dilations)
  emit: to_layout(y, data_format)
  examples:
    - {call: "F.conv2d(x, w, stride=2, padding=1)", x: "float32[N, 3, H, W]", w: "weight float32[4, 3, 3, 3]"}
    - {call: "F.conv2d(x, w, padding=[0, 1, 2, 3], dilation=2)", x: "float32[N, 2, H, W]", w: "float32[4, 2, 2, 3]"}
    - {call: "F.conv2d(x, w, stride=2, padding='SAME')", x: "float32[N, 3, H, W]", w: "float32[4, 3, 4, 3]"}
    - {call: "F.conv2d(x, w, padding='SAME', dilation=2)", x: "float32[N, 3, H, W]", w: "float32[4, 3, 3, 3]"}
    - {call: "F.conv2d(x, w, padding='VALID', groups=2)", x: "float32[N, 4, H, W]", w: "float32[6, 2, 3, 3]"}
    - {call: "F.conv2d(x, w, data_format='NHWC')", x: "float32[N, H, W, 3]", w: "float32[4, 3, 2, 3]"}
    - {call: "F.conv2d(x, w, groups=3)", x: "float32[N, 3, H, W]", w: "float32[3, 1, 3, 3]"}
    - {call: "F.conv3d(x, w, padding=[1, 0, 2])", x: "float32[N, 2, 4, H, W]", w: "float32[3, 2, 2, 3, 3]"}

conv2d_transpose:
  also: [depthwise_conv2d_transpose]
  inputs: [x, filter, output_size: ints]
  attrs: [strides: ints, paddings: ints, output_padding: ints, padding_algorithm: [EXPLICIT, VALID], groups: int,
          dilations: ints, data_format: layout]
  lower:
    - when: output_size
      refuse: an explicit output size
    - let:
        image: channels_first(x, data_format)
        y: >
          ConvTranspose(image, filter, strides=strides, dilations=dilations, group=groups,
                        pads=window_pads(image, filter.shape[2:], strides, paddings, padding_algorithm),
                        output_padding=output_padding or None)
      emit: to_layout(y, data_format)
  examples:
    - {call: "F.conv2d_transpose(x, w, stride=2, padding=1)", x: "float32[N, 3, H, W]", w: "float32[3, 4, 3, 3]"}
    - {call: "F.conv2d_transpose(x, w, stride=2, groups=3)", x: "float32[N, 3, H, W]", w: "float32[3, 1, 3, 3]"}
