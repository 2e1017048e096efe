legacy.hard_swish:
  inputs: [x]
  attrs: [threshold: float, scale: float, offset: float]
  lower:
    - when: threshold == 6 and scale == 6 and offset == 3
      emit: pd.hardswish(x)
    - emit: x * Clip(x + offset, 0.0, threshold) / scale
  examples:
    - {call: "F.hardswish(x)", x: "float32[N, 5] in -4..4"}
    - call: op("hard_swish", X=x, threshold=2.0, scale=4.0, offset=1.0)
      x: float32[N, 5] in -4..4
      expect: x * np.clip(x + 1, 0, 2) / 4

legacy.relu6:
  inputs: [x]
  attrs: [threshold: float]
  emit: pd.relu6(x) if threshold == 6 else Clip(x, 0.0, threshold)
  examples:
    - {call: "F.relu6(x)", x: "float32[N, 5] in -8..8"}
    - {call: "op('relu6', X=x, threshold=1.5)", x: "float32[N, 5]", expect: "np.clip(x, 0, 1.5)"}

legacy.swish:
  inputs: [x]
  attrs: [beta: float]
  emit: pd.swish(x) if beta == 1 else x * Sigmoid(x * beta)
  examples:
    - {call: "F.swish(x)", x: "float32[N, 5]"}
    - {call: "op('swish', X=x, beta=2.0)", x: "float32[N, 5]", expect: "x / (1 + np.exp(-2 * x))"}

# Paddle 2 also zeroes the threshold itself.
legacy.hard_shrink:
  inputs: [x]
  attrs: [threshold: float]
  emit: Where(Abs(x) <= threshold, 0, x)
  examples:
    - {call: "F.hardshrink(x)", x: "float32[N, 5] = [0.5, -0.5, 0.3, -1, nan]"}

# Paddle 2 rounds halves away from zero.
legacy.round:
  inputs: [x]
  require: {decimals: 0}
  emit: Where(Equal(Abs(x - Round(x)), 0.5), x + Sign(x) * 0.5, Round(x)) if is_float(x) else x
  examples:
    - {call: "paddle.round(x)", x: "float32[N, 9] = [0.5, -0.5, 1.5, -2.5, 0.49999997, 2.6, 8388609, -inf, nan]"}

legacy.digamma:
  inputs: [x]
  emit: Where(Equal(x, 0), nan, pd.digamma(x))
  examples:
    - {call: "paddle.digamma(x)", x: "float32[N, 4] = [0, 1, -1, -0.5]"}
