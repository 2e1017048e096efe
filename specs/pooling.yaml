define:
  whole_pool(x, pooling_type): GlobalMaxPool(x) if pooling_type == "max" else GlobalAveragePool(x)

  adaptive_pool(x, bins, pooling_type):
    - when: all(count == 1 for count in bins)
      emit: whole_pool(x, pooling_type)
    - when: is_static(sizes(x)[2:]) and all(extent % count == 0 for extent, count in zip(sizes(x)[2:], bins))
      let:
        kernel: "[extent // count for extent, count in zip(sizes(x)[2:], bins)]"
      emit: window_pool(x, kernel, kernel, [0] * 2 * len(bins), False, True, pooling_type)
    - refuse: adaptive pooling on uneven or dynamic sizes

  window_pool(x, kernel, strides, pads, ceil_mode, exclusive, pooling_type):
    let:
      auto_pad: "'NOTSET' if pads else 'SAME_UPPER'"
    lower:
      - when: pooling_type == "max"
        emit: MaxPool(x, kernel_shape=kernel, strides=strides, pads=pads, auto_pad=auto_pad, ceil_mode=ceil_mode)
      - emit: >
          AveragePool(x, kernel_shape=kernel, strides=strides, pads=pads, auto_pad=auto_pad, ceil_mode=ceil_mode,
                      count_include_pad=not exclusive)

pool2d:
  inputs: [x, kernel_size: ints]
  attrs: [strides: ints, paddings: ints, ceil_mode: bool, exclusive: bool, data_format: layout,
          pooling_type: [max, avg], global_pooling: bool, adaptive: bool, padding_algorithm: [EXPLICIT, SAME, VALID]]
  let:
    image: channels_first(x, data_format)
  lower:
    - when: global_pooling
      emit: to_layout(whole_pool(image, pooling_type), data_format)
    - when: adaptive
      emit: to_layout(adaptive_pool(image, kernel_size, pooling_type), data_format)
    - let:
        pads: window_pads(image, kernel_size, strides, paddings, padding_algorithm)
      emit: to_layout(window_pool(image, kernel_size, strides, pads, ceil_mode, exclusive, pooling_type), data_format)
  examples:
    - {call: "F.max_pool2d(x, 3, 2, 1)", x: "float32[N, 2, H, W]"}
    - {call: "F.max_pool2d(x, 2, 2, ceil_mode=True)", x: "float32[N, 2, H, W]"}
    - {call: "F.max_pool2d(x, 2, 1, 'SAME')", x: "float32[N, 2, H, W]"}
    - {call: "F.avg_pool2d(x, 3, 2, 1, exclusive=False)", x: "float32[N, 2, H, W]"}
    - {call: "F.avg_pool2d(x, 3, 2, [0, 1, 2, 0], data_format='NHWC')", x: "float32[N, H, W, 2]"}
    - {call: "F.adaptive_avg_pool2d(x, 1)", x: "float32[N, 2, H, W]"}
    - {call: "F.adaptive_avg_pool2d(x, [2, 3])", x: "float32[N, 2, 4, 9]"}
