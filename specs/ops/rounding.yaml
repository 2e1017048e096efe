# Whole parts, signs and neighbours of numbers.

floor:
  inputs: [x]
  emit: Floor(x) if is_float(x) else x
  examples:
    - {call: "x.floor(), y.floor()", x: "float32[N, 4]", y: "int64[N]"}

ceil:
  inputs: [x]
  emit: Ceil(x) if is_float(x) else x
  examples:
    - {call: "x.ceil(), y.ceil()", x: "float64[N, 4]", y: "int32[N]"}

trunc:
  inputs: [input]
  emit: Sign(input) * Floor(Abs(input)) if is_float(input) else input
  examples:
    - {call: "x.trunc(), x.frac(), y.trunc()", x: "float32[N, 6] = [-1.7, -0.5, 2.9, 1e20, -inf, nan]", y: "int64[N]"}

round:
  inputs: [x]
  attrs: [decimals: int]
  parts: [x]
  lower:
    - when: not is_float(x)  # even with negative decimals
      emit: x
    - when: decimals == 0
      emit: Round(x)
    - let:
        unit: like(10, x) ** abs(decimals)
      emit: Round(x * unit) / unit if decimals > 0 else Round(x / unit) * unit
  examples:
    - {call: "x.round(), y.round()", x: "float32[N, 7] = [0.5, 1.5, 2.5, -0.5, -2.5, inf, nan]", y: "int64[N]"}
    - {call: "paddle.round(x, 2), paddle.round(x, -1)", x: "float64[N, 5] = [0.125, 1.005, 25, -35, 3.14159]"}
    - {call: "paddle.round(x, 1)", x: "complex64[N, 3]"}

rint:
  inputs: [x]
  emit: Round(x) if is_float(x) else x
  examples:
    - {call: "paddle._C_ops.rint(x)", x: "float32[N, 5] = [0.5, 1.5, -2.5, 0.7, nan]"}

abs:
  inputs: [x]
  onnx: Abs
  complex: hypot(real(x), imag(x))
  examples:
    - {call: "x.abs(), y.abs()", x: "float32[N, 4]", y: "int64[N]"}
    - {call: "x.abs()", x: "complex64[N, 5] = [3 - 4j, 0, 1e30 + 1e30j, complex(1, inf), complex(nan, 1)]"}

sign:
  inputs: [x]
  onnx: Sign
  complex:
    let:
      length: hypot(real(x), imag(x))
      divisor: Where(Equal(length, 0), 1, length)
    emit: complex_of(real(x) / divisor, imag(x) / divisor)
  examples:
    - {call: "x.sign(), y.sign()", x: "float32[N, 5] = [-2, 0, 0.1, nan, inf]", y: "int8[H]"}
    - {call: "paddle._C_ops.sign(x)", x: "complex64[N, 3] = [3 - 4j, 0, 2j]"}

copysign:
  inputs: [x, y]
  lower:
    - when: x.dtype in ("bool", "uint8")
      emit: Expand(x, Shape(y))
    - emit: with_sign_of(Abs(x), y)
  limits: A NaN in `y` counts as positive, since ONNX cannot read its sign.
  examples:
    - {call: "1 / paddle.copysign(x, y)", x: "float32[3, 1] = [2, -3, 0]", y: "float32[5] = [1, -1, 0, -0.0, -inf]"}
    - {call: "paddle.copysign(x, y)", x: "int32[N, 4]", y: "int32[4]"}
    - {call: "paddle.copysign(x, y)", x: "uint8[4]", y: "uint8[N, 4]"}

heaviside:
  inputs: [x, y]
  emit: Where(Equal(x, 0), y, like(x > 0, x))
  examples:
    - {call: "paddle.heaviside(x, y)", x: "float32[N, 4] = [-1, 0, 2, nan]", y: "float32[2, 1, 1] = [0.5, nan]"}
    - {call: "paddle.heaviside(x, y)", x: "int64[N, 4] in -1..2", y: "int64[4]"}

nextafter:
  inputs: [x, y]
  let:
    half_gap, least: (2.0 ** -53, 2.0 ** -1074) if x.dtype == "float64" else (2.0 ** -24, 2.0 ** -149)
    # Just over half the way to the neighbour, so that the sum rounds to it.
    step: Max(Abs(x) * (half_gap * (1 + 2 * half_gap)), least) * Sign(y - x)
    moved: Where(Equal(x + step, x), x + 2 * step, x + step)  # a step that underflows may be exactly half
  emit: Where(Equal(x, y), y, Where(IsInf(x) & ~IsNaN(y), Sign(x) * largest_finite(x), moved))
  examples:
    - call: "z = paddle.nextafter(x, y); z, z > x, z < x, (z - x) * 1e7"
      x: "float32[7, 1] = [1, -1, 0, 1.5, 3, inf, nan]"
      y: "float32[4] = [1, inf, -9, nan]"
    - call: "z = paddle.nextafter(x, y); (z - x) * 2.0**52, z > x, z < x"
      x: "float64[3, 1] = [1, 0, -3]"
      y: "float64[2] = [9, -9]"
