
cumsum:
  inputs: [x, axis: int]
  attrs: [flatten: bool, exclusive: bool, reverse: bool]
  emit: CumSum(reshape(x, [-1]) if flatten else x, 0 if flatten else axis, exclusive=exclusive, reverse=reverse)
  examples:
    - {call: "x.cumsum(1)", x: "float32[N, 4] in 0.1..2"}
