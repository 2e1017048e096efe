flip:
  inputs: [x]
  attrs: [axis: ints]
  parts: [x]
  emit: flip(x, [a for a in range(x.rank) if a in axes_in(x, axis)])
  examples:
    - {call: "x.flip([0, -1])", x: "float32[N, 3, H]"}
    - {call: "x.flip([1, -1, 0]), y.flip([]) * 2", x: "bool[Z, 3]", y: "int64[]"}

roll:
  inputs: [x, shifts: sizes]
  attrs: [axis: ints]
  parts: [x]
  pattern: axes.roll
  examples:
    - {call: "x.roll([-3, 12, 1], [1, -1, 1]), x.roll(4), x.roll(3, 2)", x: "float32[Z, H, 3]"}
    - {call: "paddle.roll(x, s, [0, 1])", x: "complex64[N, 5]", s: "int64[2] = [-7, 2]"}
    - {call: "x.roll(1)", x: "int32[]"}

reverse:
  inputs: [x, axis: ints]
  parts: [x]
  emit: pd.flip(x, axis=axis)
  examples:
    - {call: "paddle._C_ops.reverse(x, [-1, 0])", x: "int32[N, 3]"}
