# Samples from distributions that tensors describe. tests/properties/test_random.py checks the values.
define:
  # The logarithm of a gamma sample, by the rejection method of Marsaglia and Tsang. It accepts 95% of its attempts
  # or more, so 8 of them all fail less than once in 10^10 times.
  log_gamma_sample(concentration):
    let:
      alpha: cast(concentration, "float64")
      d: Where(alpha < 1, alpha + 1, alpha) - 1 / 3
      z: normal_noise([8, *sizes(alpha)], "float64")
      e: exponential_noise([9, *sizes(alpha)], "float64")
      root: 1 + z / Sqrt(9 * d)
      log_v: 3 * Log(root)
      accepted: (root > 0) & (-narrow(e, 0, 0, 8) < z * z / 2 + d * (1 - root * root * root + log_v))
      is_first: accepted & Equal(CumSum(cast(accepted, "int32"), 0), 1)
      boosted: Log(d) + ReduceSum(Where(is_first, log_v, 0), [0], keepdims=0)
    emit: boosted - Where(alpha < 1, Gather(e, 8) / max(alpha, 0), 0)

bernoulli:
  inputs: [x]
  let:
    noise: uniform_noise(sizes(x), x.dtype)
  emit: like(noise < like(x, noise), x)
  examples:
    - {call: "paddle.bernoulli(x), paddle.bernoulli(y)", x: "float32[N, 3] = [0, 1]", y: "float64[] = 1"}

multinomial:
  inputs: [x, num_samples: size]
  attrs: [replacement: bool]
  limits: ONNX Runtime's Multinomial stops with an error on a dynamic batch that turns out empty
  let:
    weights: cast(x, "float64")
  lower:
    - when: is_static(num_samples) and 0 not in (num_samples, *x.shape) and (replacement or num_samples == 1)
      let:
        logits: at_rank(cast(Log(x), "float32"), 2)
      emit: reshape(Multinomial(logits, sample_size=num_samples, dtype="int64"), [*sizes(x)[:-1], num_samples])
    - when: replacement
      let:
        totals: unsqueeze(CumSum(weights, -1), [-2])
        marks: uniform_noise([*sizes(x)[:-1], num_samples, 1], "float64") * narrow(totals, -1, -1)
      emit: ReduceSum(cast(totals <= marks, "int64"), [-1], keepdims=0)
    # Each class rings after an exponential time with its weight as the rate; the first to ring are drawn.
    - emit: TopK(weights / (exponential_noise(sizes(x), "float64") + 1.0e-30), [num_samples])[1]
  examples:
    - {call: "paddle.multinomial(x), paddle.multinomial(x, 4, True)", x: "float32[N, 3] = [0, 0, 2, 0, 5, 0]"}
    - {call: "paddle.multinomial(x, n, True)", x: "float64[H] = [0, 3] + [0] * 8", n: "int32[1] = [4]"}
    - {call: "paddle.multinomial(x, 2)", x: "float32[N, 3] = [1e-20, 0, 1e10]"}
    - {call: "paddle.multinomial(x, n)", x: "float32[H] in 1..2", n: "int32[1] = [4]", check: shape, opset: 10}

exponential_:
  inputs: [x]
  attrs: [lam: float]
  emit: like(exponential_noise(sizes(x), "float64") / lam, x)
  examples:
    - {call: "paddle._C_ops.exponential_(x * 2, 3.0)", x: "float32[N, 2]", check: shape}
    - {call: "paddle._C_ops.exponential_(x * 2, 3.0).mean()", x: "float32[40000]", tolerance: 0.05}

poisson:
  inputs: [x]
  limits: the time grows with the square root of the largest rate
  pattern: counts.poisson
  examples:
    - {call: "paddle.poisson(x), paddle.poisson(y)", x: "float32[Z, 2] in 0..9", y: "float64[] = 3", check: shape}
    - {call: "paddle.poisson(x)", x: "float32[2] = [0, -1]"}

binomial:
  inputs: [count, prob]
  limits: the time grows with the square root of the largest count
  pattern: counts.binomial
  examples:
    - {call: "paddle.binomial(n, p)", n: "float32[N, 4] = [5, 900, 0, 5.7]", p: "float32[N, 4] = [0, 1, 0.5, 2]"}

standard_gamma:
  inputs: [x]
  let:
    least_normal: 2.0**-1022 if x.dtype == "float64" else 2.0**-126
  emit: like(max(Exp(log_gamma_sample(x)), least_normal), x)
  examples:
    - {call: "paddle.standard_gamma(x)", x: "float32[Z] in 0..3", check: shape}
    - {call: "paddle.standard_gamma(x)", x: "float64[] = 2", check: shape}
    - {call: "paddle.standard_gamma(x) * 2.0**126", x: "float32[1] = [0]"}
    - {call: "paddle.standard_gamma(x) * 2.0**1022", x: "float64[1] = [0]"}
    - call: y = paddle.standard_gamma(x); y.mean(), (y * y).mean() / 2, y.log().mean()
      x: float64[100000] = [1]
      expect: np.float64(1), np.float64(1), -np.float64(np.euler_gamma)
      tolerance: 0.04

dirichlet:
  inputs: [alpha]
  emit: like(Softmax(log_gamma_sample(alpha), axis=-1), alpha)
  examples:
    - {call: "paddle._C_ops.dirichlet(x)", x: "float32[N, 3] in 0.1..3", check: shape}

gumbel_softmax:
  inputs: [x]
  attrs: [temperature: float, hard: bool, axis: int]
  lower:
    - when: x.rank == 0
      emit: like(1, x)
    - let:
        perturbed: x - like(Log(exponential_noise(sizes(x), "float64") + 1.0e-30), x)
      lower:
        - when: hard
          emit: like(Equal(ArgMax(perturbed, axis=axis), along(iota(size(x, axis)), axis, x.rank)), x)
        - emit: Softmax(perturbed / temperature, axis=axis)
  examples:
    - call: F.gumbel_softmax(x, 0.5, hard=True, axis=0), F.gumbel_softmax(x, 0.5)
      x: float32[2, 2] = [99, 0, -99, 200]
    - {call: "F.gumbel_softmax(x), F.gumbel_softmax(y, axis=-2)", x: "float32[]", y: "float64[N, H, 2]", check: shape}
    - call: F.gumbel_softmax(x, 0.5, hard=True, axis=1), F.gumbel_softmax(x, 0.5, axis=0)
      x: float32[2, 3] = [0, 99, -99, 200, 300, 400]

class_center_sample:
  inputs: [label]
  attrs: [num_classes: int, num_samples: int, fix_seed: bool, seed: int]
  require: {nranks: 1}
  skip: {"ring_id, rank": there is one device}
  let:
    labels: cast(label, "int64")
    present: ScatterElements(full([num_classes], 0, "int64"), flatten(labels), full_like(flatten(labels), 1))
    # The classes that occur come first, in their order, and the others follow at random.
    noise: uniform_noise([num_classes], "float64", seed if fix_seed else 0)
    keys: Where(present > 0, cast(iota(num_classes), "float64") - num_classes, noise)
    centers: TopK(keys, Max(ReduceSum(present), num_samples), largest=0)[1]
  emit: like(Gather(CumSum(present, 0, exclusive=1), labels), label), like(centers, label)
  examples:
    - {call: "F.class_center_sample(x, 9, 2)", x: "int64[?5] = [7, 2, 7, 0, 8]"}
    - {call: "F.class_center_sample(x, 4, 4)", x: "int32[?4] = [3, 0, 2, 3]"}
    - {call: "F.class_center_sample(x, 20, 12)", x: "int64[N] in 0..20", check: shape}
