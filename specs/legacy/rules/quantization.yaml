# Files from before Paddle 3 give the width in bits, not the bounds.
legacy.quantize_linear:
  inputs: [x, scale, zero_point, in_accum: unused, in_state: unused]
  attrs: &linear [quant_axis: int, bit_length: int, qmax: int, round_type: int, is_test: bool, only_observer: bool]
  let: &bounds
    high: qmax or 2 ** (bit_length - 1) - 1
  emit: >
    pd.quantize_linear(x, scale, zero_point, None, None, quant_axis=quant_axis, bit_length=bit_length, qmin=-high - 1,
                       qmax=high, round_type=round_type, is_test=is_test, only_observer=only_observer)
  examples:
    - call: op("quantize_linear", ["Y"], X=x, Scale=s, ZeroPoint=z, quant_axis=-1, bit_length=8)
      x: float32[N, 5]
      s: weight float32[1] = [1.5]
      z: weight float32[1] = [0]

legacy.dequantize_linear:
  inputs: [x, scale, zero_point, in_accum: unused, in_state: unused]
  attrs: *linear
  let: *bounds
  emit: >
    pd.dequantize_linear(x, scale, zero_point, None, None, quant_axis=quant_axis, bit_length=bit_length, qmin=-high - 1,
                         qmax=high, round_type=round_type, is_test=is_test, only_observer=only_observer)
  examples:
    - call: op("dequantize_linear", ["Y"], X=w, Scale=s, ZeroPoint=z, quant_axis=1, bit_length=8) + x
      x: float32[N, 3]
      w: weight float32[1, 3] = [-127, 5, 90]
      s: weight float32[3] in 1..2
      z: weight float32[3] = [0]

# No file has this op. It stands for a weight that PaddleSlim has quantized by itself, noting the steps on the layer.
legacy.stored_levels:
  inputs: [x]
  attrs: [steps: floats, axis: int]
  expects: len(steps) <= 1 or len(steps) == x.shape[axis]
  lower:
    - when: is_float(x)  # its test model has the same notes, and the weights restored
      emit: x
    - when: len(steps) == 0
      emit: cast(x, "float32")
    - emit: dequantized(x, cast(steps, "float32"), None, axis)
