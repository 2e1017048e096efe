# A scale is the magnitude that maps to the highest level, `top`. An axis of None means one scale for all elements.
# round_type 0 rounds halves to even and reaches down to -top - 1; any other rounds them away from zero and
# stops at -top.
define:
  top_level(bit_length):
    expects: 1 <= bit_length <= 64
    emit: 2 ** (bit_length - 1) - 1

  spread(scale, x, axis): scalar(scale) if axis is None else along(flatten(scale), axis, x.rank)

  magnitude(x, axis):
    let:
      others: "[other for other in range(x.rank) if other != axis]"
    lower:
      - when: is_constant(x) and x.dtype == "float32"
        emit: weight_magnitude(x, axis)
      - emit: flatten(ReduceMax(Abs(x), others, keepdims=0) if others else Abs(x))

  # Engines need a positive, constant step.
  suits_engines(scale, top): suits_weights(scale, top) and min(known(flatten(scale))) > 1e-30

  # A weight may also have channels that training has switched off, which get the least step.
  suits_weights(scale, top): >
    scale.dtype == "float32" and top <= 127 and known(scale) is not None and min(known(flatten(scale))) >= 0

  # QuantizeLinear rounds halves to even. A step that is shorter by a few units in the last place tips them outwards.
  step(scale, axis, top, round_type): >
    (scalar(scale) if axis is None else flatten(scale)) / (top if round_type == 0 else top * (1 + 2 ** -22))

  zeros(scale, axis): full([] if axis is None else [prod(sizes(scale))], 0, "int8")

  bounded(x, low, high): Clip(x, low, high) if high.rank == 0 else Min(Max(x, low), high)

  computed_levels(x, scale, top, round_type):
    let:
      factor: 1 / Where(scale <= 1e-30, scale + 1e-6, scale) * top
    lower:
      - when: round_type == 0
        emit: Clip(Round(x * factor), -top - 1, top)
      - let:
          exact: bounded(x, -scale, scale) * factor
          whole: Floor(Abs(exact))
        # Without a comparison, since bools are not folded into the larger floats of a weight.
        emit: Sign(exact) * (whole + Floor((Abs(exact) - whole) * 2))

  levels(x, scale, axis, top, round_type):
    let:
      reach: spread(scale, x, axis)
    lower:
      - when: x.dtype == "float32" and suits_weights(scale, top) and is_constant(x, reach)
        emit: like(weight_levels(x, reach, top, round_type), x)
      - when: x.dtype != "float32" or not suits_engines(scale, top)
        emit: computed_levels(x, like(reach, x), top, round_type)
      - let:
          low: -reach * ((top + 1) / top if round_type == 0 else 1)
          clipped: x if top == 127 and round_type == 0 else bounded(x, low, reach)
        emit: like(QuantizeLinear(clipped, step(scale, axis, top, round_type), zeros(scale, axis), axis=axis), x)

  restored(x, scale, axis, top, round_type):
    let:
      stored: held_int8(x) if suits_weights(scale, top) else None
    lower:
      - when: stored is None
        emit: like(x, scale) * spread(scale, x, axis) / top
      - let:
          positive: Max(step(scale, axis, top, round_type), 1e-33)
        emit: DequantizeLinear(stored, positive, zeros(scale, axis), axis=axis)

  round_trip(x, scale, axis, top, round_type): >
    restored(levels(x, scale, axis, top, round_type), scale, axis, top, round_type)

quantize_linear:
  inputs: [x, scale, zero_point: unused, in_accum: unused, in_state: unused]
  attrs: [quant_axis: int, qmax: int, round_type: int, only_observer: bool]
  require: {is_test: true}
  skip: {"bit_length, qmin": the kernel takes both bounds from qmax}
  limits: A value within rounding error of the midpoint of two levels may go to the other one.
  lower:
    - when: only_observer
      emit: x
    - when: qmax in (448, 57344)
      refuse: it quantises to 8-bit floats
    - when: scale.rank > 1
      refuse: it has a scale per group of rows
    - emit: levels(x, scale, None if quant_axis < 0 else quant_axis, qmax, round_type)
  examples:
    - call: paddle._C_ops.quantize_linear(x, s, s * 0, s, s, -1, 8, -128, 127, 0, True, False)[0]
      x: float32[N, H]
      s: weight float32[1] = [1.5]
    - call: |
        [paddle._C_ops.quantize_linear(x, s, s, s, s, -1, 8, -128, 127, kind, True, False)[0] for kind in (0, 1)]
      x: float32[9] = [0.5, 1.5, 2.5, -0.5, -2.5, 126.5, -127.6, 300, -inf]
      s: weight float32[1] = [127]
    - call: |
        [paddle._C_ops.quantize_linear(x, s, s, s, s, axis, bits, -top - 1, top, kind, True, False)[0]
         for axis, bits, top, kind in [(0, 8, 127, 0), (1, 4, 7, 0), (1, 4, 7, 1), (0, 12, 2047, 1)]]
      x: float32[3, 3, H]
      s: weight float32[3] in 0.5..2
    - call: paddle._C_ops.quantize_linear(x, s, s, s, s, 1, 8, -128, 127, 0, True, False)[0]
      x: float32[N, 3]
      s: float32[3] = [0, 1, 2]
    - call: paddle._C_ops.quantize_linear(x, s, s, s, s, -1, 8, -128, 127, 0, True, True)[0]
      x: float32[N, 3]
      s: weight float32[1] = [1]
    - call: paddle._C_ops.quantize_linear(x, s, s, s, s, -1, 8, -448, 448, 0, True, False)[0]
      x: float32[3]
      s: weight float32[1] = [1]
      refused: 8-bit floats
    - call: paddle._C_ops.quantize_linear(x, s, s, s, s, 0, 8, -128, 127, 0, True, False)[0]
      x: float32[4, 3]
      s: weight float32[2, 3] in 1..2
      refused: per group of rows

dequantize_linear:
  inputs: [x, scale, zero_point: unused, in_accum: unused, in_state: unused]
  attrs: [quant_axis: int, qmax: int, round_type: int, only_observer: bool]
  skip: {"bit_length, qmin, is_test": the kernel reads none of them}
  misrecorded: the file records the dtype of x, but the result has that of the scale
  lower:
    - when: only_observer
      emit: x
    - when: scale.rank > 1
      refuse: it has a scale per group of rows
    - emit: restored(x, scale, None if quant_axis < 0 else quant_axis, qmax, round_type)
  examples:
    - call: |
        if paddle.in_dynamic_mode():
            y = paddle._legacy_C_ops.quantize_linear(x, s, s, 'quant_axis', -1)
            y = paddle._legacy_C_ops.dequantize_linear(y, s, s, 'quant_axis', -1)
        else:
            y = paddle._C_ops.quantize_linear(x, s, s, s, s, -1, 8, -128, 127, 0, True, False)[0]
            y = paddle._C_ops.dequantize_linear(y, s, s, s, s, -1, 8, -128, 127, 0, True, False)[0]
        y
      x: float32[N, H]
      s: weight float32[1] = [1.5]
      reference: eager
    - call: |
        [x + paddle._legacy_C_ops.dequantize_linear(w, s, s, 'quant_axis', 1) if paddle.in_dynamic_mode() else
         x + paddle._C_ops.dequantize_linear(w, s, s, s, s, 1, 8, -128, 127, 0, True, False)[0] for w in (a, b, x)]
      x: float32[2, 3]
      a: weight float32[2, 3] = [-128, 127, 0, 5, -3, 64]
      b: weight float32[2, 3] = [-129, 127, 0.5, 5, -3, 64]
      s: weight float32[3] in 0.5..2
      reference: eager
    - call: paddle._C_ops.dequantize_linear(x, s, s, s, s, 0, 8, -128, 127, 0, True, False)[0]
      x: float32[4, 3]
      s: weight float32[2, 3] in 1..2
      refused: per group of rows

fake_quantize_abs_max:
  inputs: [x]
  attrs: [bit_length: int, round_type: int]
  let: {scale: "magnitude(x, None)"}
  emit: levels(x, scale, None, top_level(bit_length), round_type), scale
  examples:
    - {call: "paddle._C_ops.fake_quantize_abs_max(x, 8, 1)", x: "float32[N, H]"}
    - {call: "paddle._C_ops.fake_quantize_abs_max(x, 4, 1)", x: "float32[6] = [7, 0.5, 2.5, -2.5, 0.49999997, -7]"}
    - {call: "paddle._C_ops.fake_quantize_abs_max(x, 8, 0)", x: "float32[3] = [0]"}

fake_quantize_dequantize_abs_max:
  inputs: [x]
  attrs: [bit_length: int, round_type: int]
  let: {scale: "magnitude(x, None)"}
  emit: round_trip(x, scale, None, top_level(bit_length), round_type), scale
  examples:
    - {call: "paddle._C_ops.fake_quantize_dequantize_abs_max(x, 8, 0)", x: "float32[N, H]"}
    - call: x @ paddle._C_ops.fake_quantize_dequantize_abs_max(w, 8, 1)[0]
      x: float32[N, 3]
      w: weight float32[3, 4]

fake_channel_wise_quantize_abs_max:
  inputs: [x]
  attrs: [bit_length: int, round_type: int, quant_axis: [0, 1], is_test: bool]
  let:
    scale: magnitude(x, quant_axis)
    quantised: levels(x, scale, quant_axis, top_level(bit_length), round_type)
  lower:
    - when: is_test
      warn: the scales are measured anew, where Paddle reads whatever its result held before
      emit: quantised, scale
    - emit: quantised, scale
  examples:
    - call: |
        [paddle._C_ops.fake_channel_wise_quantize_abs_max(x, *options, False) for options in [(8, 1, 0), (6, 0, 1)]]
      x: float32[N, 3, H]
      reference: eager
      warns: measured anew

fake_channel_wise_quantize_dequantize_abs_max:
  inputs: [x]
  attrs: [bit_length: int, round_type: int, quant_axis: [0, 1]]
  let: {scale: "magnitude(x, quant_axis)"}
  emit: round_trip(x, scale, quant_axis, top_level(bit_length), round_type), scale
  examples:
    - {call: "paddle._C_ops.fake_channel_wise_quantize_dequantize_abs_max(x, 8, 1, 1)", x: "float32[N, 3, H, 2]"}
    - call: F.conv2d(x, paddle._C_ops.fake_channel_wise_quantize_dequantize_abs_max(w, 8, 1, 0)[0])
      x: float32[N, 2, 4, 4]
      w: weight float32[3, 2, 3, 3]
    - call: x @ paddle._C_ops.fake_channel_wise_quantize_dequantize_abs_max(w, 8, 1, 1)[0]
      x: float32[N, 2]
      w: weight float32[2, 3] = [0, 1e-35, 2, 0, -1e-36, 0.3]

fake_quantize_range_abs_max:
  inputs: [x, in_scale, iter: unused]
  attrs: [bit_length: int, round_type: int]
  require: {is_test: true}
  skip: {window_size: only training updates the scale}
  emit: levels(x, in_scale, None, top_level(bit_length), round_type), in_scale
  examples:
    - call: paddle._C_ops.fake_quantize_range_abs_max(x, s, None, 10, 8, True, 1)[0]
      x: float32[N, H]
      s: weight float32[1] = [1.5]

fake_quantize_moving_average_abs_max:
  inputs: [x, in_scale, in_accum: unused, in_state: unused]
  attrs: [bit_length: int, round_type: int]
  require: {is_test: true}
  skip: {moving_rate: only training updates the scale}
  in_place: none
  emit: levels(x, in_scale, None, top_level(bit_length), round_type), in_scale
  examples:
    - call: paddle._C_ops.fake_quantize_moving_average_abs_max(x, s, None, None, 0.9, 8, True, 1)[0]
      x: float32[N, H]
      s: weight float32[1] = [1.5]

fake_quantize_dequantize_moving_average_abs_max:
  inputs: [x, in_scale, in_accum: unused, in_state: unused]
  attrs: [bit_length: int, round_type: int]
  require: {is_test: true}
  skip: {moving_rate: only training updates the scale}
  in_place: none
  emit: round_trip(x, in_scale, None, top_level(bit_length), round_type), in_scale
  examples:
    - call: |
        [paddle._C_ops.fake_quantize_dequantize_moving_average_abs_max(x, s, None, None, 0.9, bits, True, kind)[0]
         for bits, kind in [(8, 0), (8, 1), (4, 1), (16, 0)]]
      x: float32[N, H]
      s: weight float32[1] = [1.5]

moving_average_abs_max_scale:
  inputs: [x, in_accum: unused, in_state: unused]
  skip: {"moving_rate, is_test": it only observes}
  in_place: none
  emit: x
  examples:
    - call: paddle._C_ops.moving_average_abs_max_scale(x, s, s, 0.9, True)[0]
      x: float32[N, 3]
      s: weight float32[1]

fake_dequantize_max_abs:
  also: [dequantize_abs_max]
  inputs: [x, scale]
  attrs: [max_range: float]
  misrecorded: the file records the dtype of x, but the result has that of the scale
  emit: restored(x, scale, None, max_range, 0)
  examples:
    - {call: "paddle._C_ops.fake_dequantize_max_abs(x, s, 16129.0)", x: "float64[N, 3]", s: "float64[1]"}
    - {call: "paddle._C_ops.dequantize_abs_max(x, s, 127.0)", x: "int8[N, 3]", s: "weight float32[1] = [2]"}

fake_channel_wise_dequantize_max_abs:
  inputs: [x, scales: list]
  attrs: [quant_bits: ints, quant_axis: [0, 1], x_num_col_dims: int]
  expects: len(quant_bits) > 0
  lower:
    - when: len(scales) == 1
      emit: restored(x, scales[0], quant_axis, top_level(quant_bits[0]), 0)
    - when: len(scales) == 2 and len(quant_bits) == 2
      let:
        top: top_level(quant_bits[0]) * top_level(quant_bits[1])
      emit: x * (spread(scales[0], x, max(x_num_col_dims, 1)) * scalar(scales[1]) / top)
  examples:
    - call: paddle._C_ops.fake_channel_wise_dequantize_max_abs(x, [s], [8], 0, 1)
      x: float32[3, H, 2]
      s: float32[3]
    - call: "[paddle._C_ops.fake_channel_wise_dequantize_max_abs(x, [s, t], [8, 4], 0, axis) for axis in (1, 2)]"
      x: float32[N, 3, 3] in -999..999
      s: float32[3]
      t: float32[1]

dequantize_log:
  inputs: [x, dict]
  misrecorded: the file records the dtype of x, but the result has that of the table
  let:
    code: cast(x, "int64")
    entry: Gather(flatten(dict), code % 128)
  emit: Where(code < 0, -entry, entry)
  examples:
    - {call: "paddle._C_ops.dequantize_log(x, d)", x: "int8[N, H] in -128..128", d: "float32[128]"}

refused:
  its weights are packed for one GPU architecture's kernels; export the model with plain or QDQ weights:
    [weight_quantize, weight_dequantize, weight_only_linear, llm_int8_linear, apply_per_channel_scale]
