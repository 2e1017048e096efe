
bitwise_and:
  inputs: [x, y]
  emit: x & y
  examples:
    - {call: "x & y", x: "int64[N, 4]", y: "int64[N, 4]"}

bitwise_or:
  inputs: [x, y]
  emit: x | y
  examples:
    - {call: "x | y", x: "int64[N, 4]", y: "int64[N, 4]"}

bitwise_xor:
  inputs: [x, y]
  emit: x ^ y
  examples:
    - {call: "x ^ y", x: "int64[N, 4]", y: "int64[N, 4]"}

bitwise_not:
  inputs: [x]
  emit: ~x
  examples:
    - {call: "~x", x: "int32[N]"}
