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
