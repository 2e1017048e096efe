define:
  filled(x, before, after, value): >
    x if all(pad == 0 for pad in before + after) else Pad(x, before + after, like(value, x))

  # Paddle crops last, so the border may repeat cells that are cropped.
  extended(x, before, after, mode):
    let:
      grown: Pad(x, [max(pad, 0) for pad in before + after], mode=mode)
    emit: filled(grown, [min(pad, 0) for pad in before], [min(pad, 0) for pad in after], 0)

  wrapped(x, before, after):
    - when: is_static(before, after, sizes(x)[2:]) and all(0 <= min(axis[1:]) and max(axis[1:]) <= axis[0]
                                                           for axis in zip(sizes(x)[2:], before, after))
      emit: Pad(x, [0, 0, *before, 0, 0, *after], mode="wrap")
    - emit: >
        take_spatial(x, [None if head == 0 and tail == 0 else (iota(head + extent + tail) - head) % extent
                         for extent, head, tail in zip(sizes(x)[2:], before, after)])

  all_axes(pads, layout): "[0, *pads, 0] if is_channels_last(layout) else [0, 0, *pads]"

  padded_volume(x, paddings, mode, value, layout):
    - when: len(paddings) != 6 or x.rank != 5
      refuse: it needs six paddings and a tensor of rank 5
    - let:  # Paddle lists the last axis first
        before: paddings[4::-2]
        after: paddings[5::-2]
      lower:
        - when: mode == "constant"
          emit: filled(x, all_axes(before, layout), all_axes(after, layout), value)
        - when: mode == "circular"
          emit: to_layout(wrapped(channels_first(x, layout), before, after), layout)
        - emit: extended(x, all_axes(before, layout), all_axes(after, layout), "edge" if mode == "replicate" else mode)

pad:
  inputs: [x, pad_value: scalar]
  attrs: [paddings: ints]
  emit: filled(x, paddings[::2], paddings[1::2], pad_value)
  complex: >
    complex_of(filled(real(x), paddings[::2], paddings[1::2], real(pad_value)),
               filled(imag(x), paddings[::2], paddings[1::2], imag(pad_value)))
  examples:
    - {call: "F.pad(x, [1, 0, 2, 3], value=-inf)", x: "float32[N, H]"}
    - {call: "F.pad(x, [1, 2], value=7)", x: "int64[Z]"}
    - {call: "F.pad(x, [0, 1, 2, 0], value=v)", x: "float32[N, 3]", v: "float32[1]"}
    - {call: "F.pad(x, [1, 0, 0, 2], value=1.5)", x: "complex64[N, 3]"}

pad3d:
  inputs: [x, paddings: sizes]
  attrs: [mode: [constant, reflect, replicate, circular], pad_value: float, data_format: layout]
  emit: padded_volume(x, paddings, mode, pad_value, data_format)
  complex: >
    complex_of(padded_volume(real(x), paddings, mode, pad_value, data_format),
               padded_volume(imag(x), paddings, mode, 0, data_format))
  examples:
    - {call: "F.pad(x, [1, 2, 0, -1], value=-2.5)", x: "float32[N, 2, H, W]"}
    - {call: "F.pad(x, [1, 2, 0, 1], mode='reflect', data_format='NHWC')", x: "float32[N, H, W, 2]"}
    - {call: "F.pad(x, [4, -4, 0, 1], mode='reflect')", x: "float32[N, 2, H, W]"}
    - {call: "F.pad(x, [1, 2, 0, 1, 3, -1], mode='replicate')", x: "int32[N, 2, D, H, W]"}
    - {call: "F.pad(x, [1, 2, 3, 0], mode='circular', data_format='NHWC')", x: "float32[N, H, W, 2]"}
    - {call: "F.pad(x, [1, 2, 3, 0], mode='circular')", x: "float32[N, 2, 4, 5]", sizes: {N: [2, 0]}}
    - {call: "F.pad(x, [13, -2], mode='circular')", x: "float32[N, 2, W]"}
    - call: "[F.pad(x, p, mode) for mode in ('constant', 'reflect', 'replicate', 'circular')]"
      x: float32[N, 2, H, W]
      p: int32[4] = [2, -1, 0, 3]
      warns: keeps each squeezed axis
    - {call: "F.pad(x, [1, 2], value=3.0)", x: "complex64[N, 2, W]"}
    - {call: "F.pad(x, [0, 2, 0, 0], mode='circular')", x: "float32[N, 2, H, W]"}
