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

relu6:
  inputs: [x]
  emit: Clip(x, 0, 6)
  examples:
    - {call: "F.relu6(x)", x: "float32[N, 4] in 0.1..2"}

leaky_relu:
  inputs: [x]
  attrs: [negative_slope: float]
  emit: LeakyRelu(x, alpha=negative_slope)
  examples:
    - {call: "F.leaky_relu(x)", x: "float32[N, 4] in 0.1..2"}

elu:
  inputs: [x]
  attrs: [alpha: float]
  emit: Elu(x, alpha=alpha)
  examples:
    - {call: "F.elu(x)", x: "float32[N, 4] in 0.1..2"}

log_softmax:
  inputs: [x]
  attrs: [axis: int]
  emit: LogSoftmax(x, axis=axis) if x.rank else full_like(x, 0)
  examples:
    - {call: "F.log_softmax(x)", x: "float32[N, 4] in 0.1..2"}

swiglu:
  inputs: [x, y: optional]
  let:
    gate, value: Split(x, axis=-1, num_outputs=2) if y is None else (x, y)
  emit: gate * Sigmoid(gate) * value
  examples:
    - {call: "paddle.incubate.nn.functional.swiglu(x)", x: "float32[N, 4] in 0.1..2"}
