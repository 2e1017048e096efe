equal:
  inputs: [x, y]
  onnx: Equal
  examples:
    - {call: "x == y", x: "int64[N, 4] in 0..3", y: "int64[4] in 0..3"}

less_than:
  inputs: [x, y]
  onnx: Less
  examples:
    - {call: "x < y", x: "float32[N, 4]", y: "float32[4]"}

logical_and:
  inputs: [x, y]
  emit: cast(x, "bool") & cast(y, "bool")
  examples:
    - {call: "paddle.logical_and(x, y)", x: "bool[N, 4]", y: "bool[4]"}
    - {call: "paddle.logical_and(x, y)", x: "int32[N, 4] in -1..2", y: "int32[4] in -1..2"}

logical_not:
  inputs: [x]
  emit: ~cast(x, "bool")
  examples:
    - {call: "paddle.logical_not(x)", x: "bool[N, 4]"}

where:
  inputs: [condition, x, y]
  in_place: x
  parts: [x, y]
  onnx: Where
  examples:
    - {call: "paddle.where(c, x, y)", c: "bool[2, 4]", x: "float32[2, 4]", y: "float32[2, 4]"}
    - {call: "paddle.where(c, x, y)", c: "bool[2, 4]", x: "bool[2, 4]", y: "bool[2, 4]"}
