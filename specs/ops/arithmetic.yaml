define:
  affine(x, scale, bias, bias_after_scale):
    let:  # Paddle converts both numbers to x's dtype first, so integers truncate them
      factor: like(scale, x)
      offset: like(bias, x)
    lower:
      - when: bias == 0
        emit: x if known(factor) == 1 else x * factor
      - when: known(factor) == 1
        emit: x + offset
      - emit: x * factor + offset if bias_after_scale else (x + offset) * factor

add:
  inputs: [x, y]
  parts: [x, y]
  onnx: Add
  examples:
    - {call: "x + y", x: "float32[N, 1, 4]", y: "float32[H, 1]"}
    - {call: "x + y, x + z, a + b", x: "float32[Z, 3]", y: "float64[3]", z: "float64[]", a: "bool[4]", b: "bool[4]"}
    - {call: "x + y, x + z", x: "complex64[N, 3]", y: "complex64[3]", z: "float32[2, 1, 1]"}

add_n:
  inputs: [inputs: list]
  parts: [inputs]
  emit: sum(inputs)
  examples:
    - {call: "paddle.add_n([x, y, x])", x: "float32[N, 4]", y: "float32[N, 4]"}
    - {call: "paddle.add_n([x]) * 2, paddle.add_n([y, y])", x: "int64[N]", y: "complex64[N]"}

subtract:
  inputs: [x, y]
  parts: [x, y]
  onnx: Sub
  examples:
    - {call: "x - y", x: "int64[N, 4]", y: "int64[]"}
    - {call: "y - x", x: "complex128[N, 3]", y: "float64[3]"}

multiply:
  inputs: [x, y]
  onnx: Mul
  complex: complex_of(real(x) * real(y) - imag(x) * imag(y), real(x) * imag(y) + imag(x) * real(y))
  examples:
    - {call: "x * y, x * z", x: "float32[N, 4]", y: "float32[4]", z: "float64[4]"}
    - {call: "x * y", x: "bool[N, 4]", y: "bool[4]"}
    - {call: "x * y, x * z, z * 2j", x: "complex64[N, 3]", y: "complex64[3]", z: "float32[3]"}

divide:
  inputs: [x, y]
  emit: floating(x) / floating(y) if is_float(recorded_dtype() or x.dtype) else x / y
  complex:
    let:  # with a divisor of length 1, nothing overflows that need not
      length: hypot(real(y), imag(y))
      turned: pd.multiply(x, complex_of(real(y) / length, -imag(y) / length))
    emit: complex_of(real(turned) / length, imag(turned) / length)
  examples:
    - {call: "x / y", x: "float32[N, 4]", y: "float32[4] = [2, -0.3, 0, inf]"}
    - {call: "x / y, paddle.divide(x, y), paddle._C_ops.divide(x, y)", x: "int64[N, 2]", y: "int64[2] = [2, -3]"}
    - {call: "x / y", x: "complex64[N, 3]", y: "complex64[3] = [1 + 2j, -3j, 1e-25 + 1e-26j]"}
    - call: raw_op('divide', [x, y], [x])  # as Paddle 2 and 3.0 record it
      x: int64[N, 2]
      y: int64[2] = [2, -3]
      expect: np.trunc(x / y).astype('int64')

floor_divide:
  inputs: [x, y]
  lower:
    - when: is_float(x)  # x / y may round up to a whole number, as 1 / 0.1 does; the remainder is exact
      let:
        rest: Mod(x, y, fmod=1)
        quotient: Round((x - rest) / y) - like(Sign(rest) * Sign(y) < 0, x)
      emit: Where(Equal(y, 0), x / y, quotient)
    - when: x.dtype == "uint8" or not may_be_negative(x) or is_from_sizes(x)
      emit: x // y
    # `//` takes the remainder off first, which wraps around near the ends of the dtype's range.
    - let:
        quotient: x / y
        reached: quotient * y
      emit: quotient - like(~Equal(reached, x) & ((x < 0) ^ (y < 0)) if may_be_negative(y) else reached > x, x)
  examples:
    - call: x // y, x // 7, x // -7
      x: int32[4, 1] = [-2**31, 2**31 - 1, 1 - 2**31, 5]
      y: int32[5] = [7, -7, 2**31 - 1, -2**31, 1]
    - {call: "x // y, x // 7", x: "int64[N, 1] = [-2**63, 2**63 - 1]", y: "int64[3] = [7, -7, 1]"}
    - {call: "x // y", x: "int64[N, 4] = [-20, 7, 0, 2**60 + 1, -2**60 - 1]", y: "int64[4] = [3, -3, 7, -1]"}
    - {call: "x // y", x: "float32[6, 1] = [1, -1, 0, 7.5, inf, nan]", y: "float32[5] = [0.1, -2.5, 0, inf, 3]"}
    - {call: "x // y", x: "int8[N, 4] in -128..128", y: "int8[4] = [3, -3, 100, -100]"}
    - {call: "x // y", x: "uint8[N, 4] in 0..256", y: "uint8[4] = [3, 1, 100, 255]"}

trunc_divide:
  inputs: [x, y]
  emit: pd.trunc(x / y)
  examples:
    - {call: "paddle.divide(x, y, rounding_mode='trunc')", x: "float32[N, 3] in -9..9", y: "float32[3] = [2, -0.7, 0]"}
    - {call: "paddle.divide(x, y, rounding_mode='trunc')", x: "int64[N, 2]", y: "int64[2] = [2, -3]"}

remainder:
  inputs: [x, y]
  emit: x % y
  complex: pd.subtract(x, pd.multiply(pd.round(pd.divide(x, y), decimals=0), y))
  examples:
    - {call: "x % y", x: "int64[N, 4] = [-20, 7, 0, 2**60 + 1, -2**60 - 1]", y: "int64[4] = [3, -3, 7, -1]"}
    - {call: "x % y", x: "float32[6, 1] = [1, -1, 0, 7.5, inf, nan]", y: "float32[5] = [0.1, -2.5, 0, inf, 3]"}
    - {call: "paddle.remainder(x, y)", x: "complex64[N, 3] in -9..9", y: "complex64[3]"}

scale:
  inputs: [x, scale: scalar]
  attrs: [bias: float, bias_after_scale: bool]
  emit: affine(x, scale, bias, bias_after_scale)
  complex:
    - when: is_complex(scale)
      refuse: the factor is complex
    - emit: complex_of(affine(real(x), scale, bias, bias_after_scale), affine(imag(x), scale, 0, True))
  examples:
    - {call: "paddle.scale(x, 2.5, 1.5), -x, x * 2 + 1", x: "float32[N, 4]"}
    - {call: "paddle.scale(x, 2.5, 1.5, bias_after_scale=False)", x: "int64[N, 4]"}
    - {call: "paddle.scale(x, s)", x: "float32[N, 4]", s: "float32[1]"}
    - {call: "paddle.scale(x, 2.5, 1.5), paddle.scale(x, 2.5, 1.5, False)", x: "complex64[N, 4]"}

lerp:
  inputs: [x, y, weight]
  emit: x + weight * (y - x)
  examples:
    - {call: "paddle.lerp(x, y, w), paddle.lerp(x, y, 0.25)", x: "float32[N, 4]", y: "float32[4]", w: "float32[N, 1]"}

maximum:
  inputs: [x, y]
  onnx: Max
  examples:
    - {call: "paddle.maximum(x, y)", x: "float32[N, 3] = [1, nan, -inf]", y: "float32[3, 1, 1] = [0, nan, inf]"}
    - {call: "paddle.maximum(x, y)", x: "int64[N, 3] = [2**60 + 1, 2**31 + 5, -1]", y: "int64[2, 1, 1] = [2**60, 0]"}

minimum:
  inputs: [x, y]
  onnx: Min
  examples:
    - {call: "paddle.minimum(x, y)", x: "float64[N, 3] = [1, nan, -inf]", y: "float64[3, 1, 1] = [0, nan, inf]"}

fmax:
  inputs: [x, y]
  emit: Where((x > y) | IsNaN(y), x, y) if is_float(x) else Max(x, y)
  limits: Integers are exact; Paddle rounds them through floats.
  examples:
    - {call: "paddle.fmax(x, y)", x: "float32[N, 3] = [1, nan, -inf]", y: "float32[3, 1, 1] = [0, nan, inf]"}
    - {call: "paddle.fmax(x, y)", x: "int64[N, 3]", y: "int64[3]"}

fmin:
  inputs: [x, y]
  emit: Where((x < y) | IsNaN(y), x, y) if is_float(x) else Min(x, y)
  limits: Integers are exact; Paddle rounds them through floats.
  examples:
    - {call: "paddle.fmin(x, y)", x: "float32[N, 3] = [1, nan, -inf]", y: "float32[3, 1, 1] = [0, nan, inf]"}
    - {call: "paddle.fmin(x, y)", x: "int32[N, 3]", y: "int32[3]"}

clip:
  inputs: [x, min: scalar, max: scalar]
  emit: Clip(x, like(min, x), like(max, x))
  examples:
    - {call: "paddle.clip(x, -0.5, 1), paddle.clip(x, min=0)", x: "float32[N, 6] = [-1, 0.3, 2, nan, inf, -inf]"}
    - {call: "paddle.clip(x, max=high)", x: "float64[N, 4]", high: "float32[1]"}
    - {call: "x.clip(min=0), x.clip(max=3), x.clip(-1.5, 2.5)", x: "int64[N, 4] = [2**60 + 1, -2**40, 5, 1]"}
    - {call: "x.clip(min=0), x.clip(low, low + 3)", x: "int32[N, 4]", low: "int32[]"}
