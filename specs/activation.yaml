relu:
  inputs: [x]
  onnx: Relu
  examples:
    - {call: "F.relu(x)", x: "float32[N, 5]"}

sigmoid:
  inputs: [x]
  emit: Sigmoid(floating(x))
  examples:
    - {call: "F.sigmoid(x)", x: "float32[N, 5]"}

tanh:
  inputs: [x]
  emit: Tanh(floating(x))
  examples:
    - {call: "paddle.tanh(x)", x: "float32[N, 5]"}

hardsigmoid:
  inputs: [x]
  attrs: [slope: float, offset: float]
  onnx: HardSigmoid
  rename: {slope: alpha, offset: beta}
  examples:
    - {call: "F.hardsigmoid(x, slope=0.3, offset=0.4)", x: "float32[N, 5] in -4..4"}

hardswish:
  inputs: [x]
  onnx: HardSwish
  examples:
    - {call: "F.hardswish(x)", x: "float32[N, 5] in -4..4"}

silu:
  also: [swish]
  inputs: [x]
  emit: x * Sigmoid(x)
  examples:
    - {call: "F.silu(x)", x: "float32[N, 5]"}
    - {call: "F.swish(x)", x: "float64[]"}

gelu:
  inputs: [x]
  attrs: [approximate: bool]
  emit: Gelu(x, approximate="tanh" if approximate else "none")
  examples:
    - {call: "F.gelu(x)", x: "float32[N, 5] in -4..4"}
    - {call: "F.gelu(x, approximate=True)", x: "float32[N, 5] in -4..4"}

softplus:
  inputs: [x]
  attrs: [beta: float, threshold: float]
  lower:
    - when: beta == 1 and threshold >= 20  # past 20 the two forms agree to float32's precision
      emit: Softplus(x)
    - let: {z: x * beta}
      emit: Where(z > threshold, x, Softplus(z) / beta)
  examples:
    - {call: "F.softplus(x)", x: "float32[N, 5] in -30..30"}
    - {call: "F.softplus(x, beta=2, threshold=1)", x: "float32[N, 5]"}

prelu:
  inputs: [x, alpha]
  attrs: [data_format: layout, mode: [all, channel, element]]
  lower:
    - when: mode == "all"
      emit: PRelu(x, scalar(alpha))
    - when: mode == "channel"
      emit: PRelu(x, along(flatten(alpha), -1 if is_channels_last(data_format) else 1, x.rank))
    - emit: PRelu(x, reshape(alpha, sizes(x)[1:]))
  examples:
    - {call: "F.prelu(x, w)", x: "float32[N, 3, 4]", w: "float32[1]"}
    - {call: "F.prelu(x, w)", x: "float32[N, 3, H, 2]", w: "weight float32[3]"}
    - {call: "F.prelu(x, w, data_format='NHWC')", x: "float32[N, H, 2, 3]", w: "float32[3]"}

softmax:
  inputs: [x]
  attrs: [axis: int]
  lower:
    - when: x.rank == 0
      emit: scalar(Softmax(flatten(x)))
    - emit: Softmax(x, axis=axis)
  examples:
    - {call: "F.softmax(x)", x: "float32[N, 5]"}
    - {call: "F.softmax(x, axis=1)", x: "float32[N, 3, H]"}
    - {call: "F.softmax(x)", x: "float32[]"}
