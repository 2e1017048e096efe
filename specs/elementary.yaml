exp:
  inputs: [x]
  emit: Exp(floating(x))
  examples:
    - {call: "paddle.exp(x)", x: "float32[N, 4] in 0.1..2"}

rsqrt:
  inputs: [x]
  emit: Reciprocal(Sqrt(floating(x)))
  examples:
    - {call: "paddle.rsqrt(x)", x: "float32[N, 4] in 0.1..2"}

sin:
  inputs: [x]
  emit: Sin(floating(x))
  examples:
    - {call: "paddle.sin(x)", x: "float32[N, 4] in 0.1..2"}

cos:
  inputs: [x]
  emit: Cos(floating(x))
  examples:
    - {call: "paddle.cos(x)", x: "float32[N, 4] in 0.1..2"}

erf:
  inputs: [x]
  emit: Erf(floating(x))
  examples:
    - {call: "paddle.erf(x)", x: "float32[N, 4] in 0.1..2"}

log10:
  inputs: [x]
  emit: Log(floating(x)) / log(10)
  examples:
    - {call: "paddle.log10(x)", x: "float32[N, 4] in 0.1..2"}

abs:
  inputs: [x]
  onnx: Abs
  examples:
    - {call: "paddle.abs(x)", x: "float32[N, 4] in 0.1..2"}

pow:
  inputs: [x]
  attrs: [y: float]
  emit: x ** like(y, x)
  examples:
    - {call: "x ** 2", x: "float32[N, 4] in 0.1..2"}

elementwise_pow:
  inputs: [x, y]
  onnx: Pow
  examples:
    - {call: "x ** y", x: "float32[N, 4] in 0.1..2", y: "float32[N, 4] in 0.1..2"}

square:
  inputs: [x]
  emit: x * x
  examples:
    - {call: "paddle.square(x)", x: "float32[N, 4] in 0.1..2"}

ceil:
  inputs: [x]
  emit: Ceil(x) if is_float(x) else x
  examples:
    - {call: "paddle.ceil(x)", x: "float32[N, 4] in 0.1..2"}

round:
  inputs: [x]
  require: {decimals: 0}
  emit: Round(x) if is_float(x) else x
  examples:
    - {call: "paddle.round(x)", x: "float32[N, 4] in 0.1..2"}

sign:
  inputs: [x]
  onnx: Sign
  examples:
    - {call: "paddle.sign(x)", x: "float32[N, 4] in 0.1..2"}

maximum:
  inputs: [x, y]
  onnx: Max
  examples:
    - {call: "paddle.maximum(x, y)", x: "float32[N, 4] in 0.1..2", y: "float32[N, 4] in 0.1..2"}

minimum:
  inputs: [x, y]
  onnx: Min
  examples:
    - {call: "paddle.minimum(x, y)", x: "float32[N, 4] in 0.1..2", y: "float32[N, 4] in 0.1..2"}

add_n:
  inputs: [inputs: list]
  emit: sum(inputs)
  examples:
    - {call: "paddle.add_n([x, y])", x: "float32[N, 4] in 0.1..2", y: "float32[N, 4] in 0.1..2"}
