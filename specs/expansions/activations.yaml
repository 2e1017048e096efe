# Activations, in the forms that engines fuse again.
define:
  exp_minus_one(x): Tanh(x * 0.5) * (Exp(x) + 1)
  elu(x, alpha): Where(x < 0, exp_minus_one(x) * alpha, x)

rewrites:
  - match: Celu(x, alpha=alpha)
    emit: Elu(x) if alpha == 1 else Where(x > 0, x, exp_minus_one(x / alpha) * alpha)
    examples: [{x: "float32[N, 5]", alpha: 1.0}, {x: "float32[N, 5]", alpha: 0.5}]

  - match: Elu(x, alpha=alpha)
    emit: elu(x, alpha)
    examples: [{x: "float32[N, 5]", alpha: 0.5}]

  - match: Selu(x, alpha=alpha, gamma=gamma)
    emit: elu(x, alpha) * gamma
    examples: [{x: "float32[N, 5]", alpha: 0.5, gamma: 3.0}]

  - match: Gelu(x, approximate="tanh")
    emit: x * 0.5 * (Tanh((x + x ** 3 * 0.044715) * sqrt(2 / pi)) + 1)
    examples: [{x: "float32[N, 5]"}]

  - match: Gelu(x)
    emit: x * (Erf(x / sqrt(2)) + 1) * 0.5
    examples: [{x: "float32[N, 5]"}]

  - match: HardSigmoid(x, alpha=alpha, beta=beta)
    emit: Clip(x * alpha + beta, 0, 1)
    examples: [{x: "float32[N, 5]", alpha: 0.7, beta: 0.3}]

  - match: HardSwish(x)
    emit: x * HardSigmoid(x, alpha=1 / 6)
    examples: [{x: "float32[N, 5] in -5..5"}]

  - match: ["LeakyRelu(x, alpha=slope)", "PRelu(x, slope)"]
    emit: Where(x < 0, x * slope, x)
    examples: [{x: "float32[N, 5]", slope: 0.3}]

  - match: Relu(x)
    emit: Max(x, 0)
    examples: [{x: "int64[N, 5]"}]

  - match: ThresholdedRelu(x, alpha=alpha)
    emit: Where(x > alpha, x, 0)
    examples: [{x: "float32[N, 5]", alpha: 0.5}]

  - match: Mish(x)
    emit: x * Tanh(Softplus(x))
    examples: [{x: "float32[N, 5]"}]

  - match: Softplus(x)
    let: {small: Exp(-Abs(x))}
    emit: Relu(x) + Atanh(small / (small + 2)) * 2  # log(1 + small), without losing its digits
    examples: [{x: "float64[N, 5] in -30..30"}]

  - match: Softsign(x)
    emit: x / (Abs(x) + 1)
    examples: [{x: "float32[N, 5]"}]

  - match:
      - Hardmax(x, axis=axis)
      - LogSoftmax(x, axis=axis)
      - Softmax(x, axis=axis)
    below: 13
    when: axis_in(x, axis) != x.rank - 1
    because: the older ops flatten the axes from `axis` on, which is the same only for the last axis
    emit: swap_axes(again(swap_axes(x, axis, -1), axis=-1), axis, -1)
    examples: [{x: "float32[N, 3, 4]", axis: 1}]
