add:
  inputs: [x, y]
  parts: [x, y]
  onnx: Add
  examples:
    - {call: "x + y", x: "float32[N, 1, 4]", y: "float32[H, 1]"}
    - {call: "x + y", x: "complex64[N, 3]", y: "complex64[3]"}

subtract:
  inputs: [x, y]
  parts: [x, y]
  onnx: Sub
  examples:
    - {call: "x - y", x: "int64[N, 4]", y: "int64[]"}

multiply:
  inputs: [x, y]
  onnx: Mul
  complex: complex_of(real(x) * real(y) - imag(x) * imag(y), real(x) * imag(y) + imag(x) * real(y))
  examples:
    - {call: "x * y", x: "float32[N, 4]", y: "float32[4]"}
    - {call: "x * y", x: "bool[N, 4]", y: "bool[4]"}
    - {call: "x * y", x: "complex64[N, 3]", y: "complex64[3]"}

divide:
  inputs: [x, y]
  onnx: Div
  examples:
    - {call: "x / y", x: "float32[N, 4]", y: "float32[4] in 1..2"}

floor_divide:
  inputs: [x, y]
  emit: x // y
  examples:
    - {call: "x // y", x: "int64[N, 4] in -20..20", y: "int64[4] = [3, -3, 7, -1]"}

remainder:
  inputs: [x, y]
  emit: x % y
  examples:
    - {call: "x % y", x: "int64[N, 4] in -20..20", y: "int64[4] = [3, -3, 7, -1]"}
    - {call: "x % y", x: "float32[N, 4] in -20..20", y: "float32[4] = [3, -3, 0.7, -1.5]"}

scale:
  inputs: [x, scale: scalar]
  attrs: [bias: float, bias_after_scale: bool]
  let:  # Paddle converts both numbers to x's dtype first, so integers truncate them
    factor: like(scale, x)
    offset: like(bias, x)
  lower:
    - when: bias == 0
      emit: x if known(factor) == 1 else x * factor
    - when: known(factor) == 1
      emit: x + offset
    - emit: x * factor + offset if bias_after_scale else (x + offset) * factor
  examples:
    - {call: "paddle.scale(x, 2.5, 1.5)", x: "float32[N, 4]"}
    - {call: "paddle.scale(x, 2.5, 1.5, bias_after_scale=False)", x: "int64[N, 4]"}
    - {call: "paddle.scale(x, s)", x: "float32[N, 4]", s: "float32[1]"}

clip:
  inputs: [x, min: scalar, max: scalar]
  emit: Clip(x, like(min, x), like(max, x))
  examples:
    - {call: "paddle.clip(x, -0.5, 1)", x: "float32[N, 4]"}
    - {call: "paddle.clip(x, max=high)", x: "float32[N, 4]", high: "float32[1]"}

floor:
  inputs: [x]
  emit: Floor(x) if is_float(x) else x
  examples:
    - {call: "paddle.floor(x)", x: "float32[N, 4]"}

sqrt:
  inputs: [x]
  emit: Sqrt(floating(x))
  examples:
    - {call: "paddle.sqrt(x)", x: "float32[N, 4]"}

log:
  inputs: [x]
  emit: Log(floating(x))
  examples:
    - {call: "paddle.log(x)", x: "float32[N, 4]"}
