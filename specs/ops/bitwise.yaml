define:
  width(x): 8 if x.dtype in ("int8", "uint8") else 16 if x.dtype == "int16" else 32 if x.dtype == "int32" else 64
  shifted(x, count, is_left):
    let:
      unsigned: x.dtype if x.dtype == "uint8" else "u" + x.dtype
      is_within: (count >= 0) & (count < width(x))  # any other count shifts every bit out
      steps: cast(Where(is_within, count, 0), unsigned)
      moved: BitShift(cast(x, unsigned), steps, direction="LEFT" if is_left else "RIGHT")
    emit: Where(is_within, like(moved, x), 0)

bitwise_and:
  inputs: [x, y]
  emit: x & y
  examples:
    - {call: "x & y", x: "int64[N, 4] in -4000000000000000000..4000000000000000000", y: "int64[4] in -999..999"}
    - {call: "x & y", x: "bool[N, 4]", y: "bool[4]"}

bitwise_or:
  inputs: [x, y]
  emit: x | y
  examples:
    - {call: "x | y", x: "int8[N, 4] in -128..128", y: "int8[4] in -128..128"}
    - {call: "x | y", x: "bool[N, 4]", y: "bool[]"}

bitwise_xor:
  inputs: [x, y]
  emit: x ^ y
  examples:
    - {call: "x ^ y", x: "uint8[N, 4] in 0..256", y: "uint8[4] in 0..256"}
    - {call: "x ^ y", x: "bool[N, 4]", y: "bool[4]"}

bitwise_not:
  inputs: [x]
  emit: ~x
  examples:
    - {call: "~x, ~y, ~z", x: "int32[N]", y: "uint8[N]", z: "bool[N]"}

bitwise_left_shift:
  inputs: [x, y]
  skip: {is_arithmetic: both kinds of left shift fill with zeros}
  emit: shifted(x, y, True)
  examples:
    - {call: "paddle.bitwise_left_shift(x, y)", x: "int64[N, 1]", y: "int64[7] = [0, 1, 55, 62, 63, 64, -1]"}
    - {call: "paddle.bitwise_left_shift(x, y, False)", x: "int8[N, 1]", y: "int8[5] = [0, 5, 7, 8, -1]"}

bitwise_right_shift:
  inputs: [x, y]
  attrs: [is_arithmetic: bool]
  lower:
    - when: is_arithmetic and x.dtype != "uint8"  # inverting before and after makes it fill with ones
      emit: Where(x < 0, -1 - shifted(-1 - x, y, False), shifted(x, y, False))
    - emit: shifted(x, y, False)
  examples:
    - call: "paddle.bitwise_right_shift(x, y), paddle.bitwise_right_shift(x, y, False)"
      x: "int64[4, 1] = [-2**63, -7, 9, 2**62 + 1]"
      y: "int64[6] = [0, 1, 62, 63, 64, -1]"
    - call: "paddle.bitwise_right_shift(x, y), paddle.bitwise_right_shift(x, y, False)"
      x: "int16[H, 1] in -30000..30000"
      y: "int16[5] = [0, 3, 15, 16, -1]"
    - {call: "paddle.bitwise_right_shift(x, y)", x: "uint8[N, 1] in 128..256", y: "uint8[4] = [0, 3, 7, 8]"}
