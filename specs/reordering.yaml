flip:
  inputs: [x]
  attrs: [axis: ints]
  parts: [x]
  emit: flip(x, axis)
  examples:
    - {call: "x.flip([0, -1])", x: "float32[N, 3, H]"}

roll:
  inputs: [x, shifts: sizes]
  attrs: [axis: ints]
  parts: [x]
  pattern: axes.roll
  examples:
    - {call: "x.roll([-3, 12, 1], [1, -1, 1]), x.roll(4), x.roll(3, 2)", x: "float32[Z, H, 3]"}
    - {call: "paddle.roll(x, s, [0, 1])", x: "complex64[N, 5]", s: "int64[2] = [-7, 2]"}
    - {call: "x.roll(1)", x: "int32[]"}
