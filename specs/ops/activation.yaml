define:
  one_plus_exp_of_minus(x): pd.add(pd.exp(complex_of(-real(x), -imag(x))), like(1, real(x)))

relu:
  inputs: [x]
  onnx: Relu
  limits: A NaN stays NaN; on a CPU, Paddle gives 0.
  examples:
    - {call: "F.relu(x)", x: "float32[N, 5]"}

relu6:
  inputs: [x]
  emit: Clip(x, 0, 6)
  examples:
    - {call: "F.relu6(x)", x: "float32[N, 5] in -9..9"}

leaky_relu:
  inputs: [x]
  attrs: [negative_slope: float]
  lower:
    - when: x.dtype == "float64"  # an ONNX attribute has only float32's precision
      emit: Where(x < 0, x * negative_slope, x)
    - emit: LeakyRelu(x, alpha=negative_slope)
  examples:
    - {call: "F.leaky_relu(x), F.leaky_relu(x, 3), F.leaky_relu(y, -0.1)", x: "float32[N, 5]", y: "float64[H]"}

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

rrelu:
  inputs: [x]
  attrs: [lower: float, upper: float, is_test: bool]
  lower:
    - when: is_test
      let:
        slope: (lower + upper) / 2
      emit: pd.leaky_relu(x, negative_slope=slope), Where(x < 0, like(slope, x), 1)
    - let:
        noise: Where(x < 0, RandomUniformLike(x, low=lower, high=upper), 1)
      emit: x * noise, noise
  examples:
    - {call: "F.rrelu(x, 0.1, 0.3, training=False)", x: "float32[N, 5]"}
    - {call: "F.rrelu(x, 0.1, 0.3)", x: "float32[N, 5]", check: shape}
    - call: raw_op('rrelu', [x], [x, x], lower=0.1, upper=0.3, is_test=True)
      x: float32[N, 5]
    - call: slopes = F.rrelu(x, 0.4, 0.6) / x; slopes > 0.39, slopes < 0.61
      x: float32[N, 50]
      training: true

thresholded_relu:
  inputs: [x]
  attrs: [threshold: float, value: float]
  emit: Where(x <= threshold, value, x)
  examples:
    - {call: "F.thresholded_relu(x), F.thresholded_relu(x, -1, 7)", x: "float32[N, 5] = [1, 2, -1, -3, nan]"}

elu:
  inputs: [x]
  attrs: [alpha: float]
  onnx: Elu
  rename: {alpha: alpha}
  examples:
    - {call: "F.elu(x), F.elu(x, -0.2), F.elu(y, 0.3)", x: "float32[N, 5]", y: "float64[H]"}

celu:
  inputs: [x]
  attrs: [alpha: float]
  emit: Celu(x, alpha=alpha) if x.dtype == "float32" and alpha > 0 else Where(x < 0, alpha * pd.expm1(x / alpha), x)
  examples:
    - {call: "F.celu(x, 0.2), F.celu(x, -2), F.celu(y, 0.3)", x: "float32[N, 5]", y: "float64[H]"}

selu:
  inputs: [x]
  attrs: [scale: float, alpha: float]
  onnx: Selu
  rename: {scale: gamma, alpha: alpha}
  examples:
    - {call: "F.selu(x), F.selu(x, 1.5, 0.5)", x: "float32[N, 5]"}

sigmoid:
  inputs: [x]
  emit: Sigmoid(floating(x))
  complex: pd.reciprocal(one_plus_exp_of_minus(x))
  limits: ONNX Runtime's error is small next to 1, not next to the result. Below about -18 it gives 0.
  examples:
    - {call: "F.sigmoid(x), F.sigmoid(y)", x: "float32[N, 5] in -30..30", y: "complex64[N]"}

logsigmoid:
  inputs: [x]
  emit: -Softplus(-x)
  complex: pd.scale(pd.log(one_plus_exp_of_minus(x)), -1.0, bias=0.0, bias_after_scale=True)
  examples:
    - {call: "F.log_sigmoid(x), F.log_sigmoid(y)", x: "float32[N, 5] = [0, 2, -3, 200, -200]", y: "complex64[N]"}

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

hardtanh:
  inputs: [x]
  attrs: [t_min: float, t_max: float]
  emit: Clip(x, t_min, t_max)
  examples:
    - {call: "F.hardtanh(x), F.hardtanh(x, -0.3, 1.5)", x: "float32[N, 5]"}

stanh:
  inputs: [x]
  attrs: [scale_a: float, scale_b: float]
  emit: Tanh(x * scale_a) * scale_b
  complex: pd.multiply(pd.tanh(pd.multiply(x, like(scale_a, real(x)))), like(scale_b, real(x)))
  examples:
    - {call: "paddle.stanh(x), paddle.stanh(y, 0.5, 2)", x: "float32[N, 5]", y: "complex64[N]"}

silu:
  also: [swish]
  inputs: [x]
  emit: x * Sigmoid(x)
  complex: pd.divide(x, one_plus_exp_of_minus(x))
  examples:
    - {call: "F.silu(x), F.silu(y)", x: "float32[N, 5]", y: "complex64[N]"}
    - {call: "F.swish(x)", x: "float64[]"}

swiglu:
  inputs: [x, y: optional]
  let:
    gate, value: Split(x, axis=-1, num_outputs=2) if y is None else (x, y)
  emit: gate * Sigmoid(gate) * value
  examples:
    - {call: "F.swiglu(x)", x: "float32[N, 6]"}
    - {call: "F.swiglu(x, y)", x: "float32[N, H]", y: "float32[N, H]"}

mish:
  inputs: [x]
  attrs: [lambda: float]
  emit: Mish(x) if lambda_ >= 20 else x * Tanh(Where(x > lambda_, x, Softplus(x)))
  examples:
    - {call: "F.mish(x), paddle._C_ops.mish(x, 1.0)", x: "float32[N, 5] = [0.5, 2, -3, 100, -100]"}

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
    - {call: "F.softplus(x, beta=2), F.softplus(x, threshold=1)", x: "float32[N, 5]"}

soft_relu:
  inputs: [x]
  attrs: [threshold: float]
  emit: Softplus(Clip(x, -threshold, threshold))
  examples:
    - call: |
        raw_op("soft_relu", [x], [x], threshold=1.5)
      x: "float32[N, 5]"

softsign:
  inputs: [x]
  onnx: Softsign
  complex: pd.divide(x, pd.abs(x) + 1)
  examples:
    - {call: "F.softsign(x), F.softsign(y)", x: "float32[N, 5]", y: "complex64[N]"}

hardshrink:
  inputs: [x]
  attrs: [threshold: float]
  emit: Where(Abs(x) < threshold, 0, x)
  examples:
    - {call: "F.hardshrink(x), F.hardshrink(x, 2)", x: "float32[N, 6] = [0.5, -0.5, 0.3, -1, 3, nan]"}

softshrink:
  inputs: [x]
  attrs: [threshold: float]
  emit: x - Clip(x, -threshold, threshold)
  limits: An infinity stays infinite; Paddle gives NaN.
  examples:
    - {call: "F.softshrink(x), F.softshrink(x, 2)", x: "float32[N, 6] = [0.5, -0.5, 0.3, -1, 3, nan]"}

tanh_shrink:
  inputs: [x]
  emit: x - Tanh(x)
  examples:
    - {call: "F.tanhshrink(x)", x: "float32[N, 5]"}

maxout:
  inputs: [x]
  attrs: [groups: int, axis: int]
  expects: groups > 0 and x.rank > 0
  let:
    channels: axis_in(x, axis)
    shape: sizes(x)
    grouped: reshape(x, [*shape[:channels], shape[channels] // groups, groups, *shape[channels + 1:]])
  emit: ReduceMax(grouped, [channels + 1], keepdims=False)
  examples:
    - {call: "F.maxout(x, 2), F.maxout(x, 3, axis=-1)", x: "float32[N, 4, H, 6]"}

softmax:
  inputs: [x]
  attrs: [axis: int]
  emit: Softmax(x, axis=axis) if x.rank else full_like(x, 1)
  examples:
    - {call: "F.softmax(x)", x: "float32[Z, 5]"}
    - {call: "F.softmax(x, axis=1), F.softmax(x, 0, 'float64')", x: "float32[N, 3, H]"}
    - {call: "F.softmax(x)", x: "float32[]"}

log_softmax:
  inputs: [x]
  attrs: [axis: int]
  lower:
    - when: x.rank == 0
      emit: full_like(x, 0)
    - let:
        logs: LogSoftmax(x, axis=axis)
      emit: Max(logs, ReduceMax(logs, [axis_in(x, axis)], keepdims=True) - 64)
  limits: As in Paddle on a CPU, no result lies more than 64 below the greatest along the axis.
  examples:
    - {call: "F.log_softmax(x), F.log_softmax(x, 1)", x: "float32[N, 3, H] in -60..60"}
    - {call: "F.log_softmax(x), F.log_softmax(y)", x: "float64[N, 4] = [1, 2, -inf, -1e9]", y: "float32[]"}
