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

not_equal:
  inputs: [x, y]
  emit: ~Equal(x, y)
  examples:
    - {call: "paddle.not_equal(x, y)", x: "int64[N, 4] in 0..3", y: "int64[N, 4] in 0..3"}

less_equal:
  inputs: [x, y]
  emit: x <= y
  examples:
    - {call: "paddle.less_equal(x, y)", x: "int64[N, 4] in 0..3", y: "int64[N, 4] in 0..3"}

greater_than:
  inputs: [x, y]
  emit: x > y
  examples:
    - {call: "paddle.greater_than(x, y)", x: "int64[N, 4] in 0..3", y: "int64[N, 4] in 0..3"}

greater_equal:
  inputs: [x, y]
  emit: x >= y
  examples:
    - {call: "paddle.greater_equal(x, y)", x: "int64[N, 4] in 0..3", y: "int64[N, 4] in 0..3"}

logical_or:
  inputs: [x, y]
  emit: cast(x, "bool") | cast(y, "bool")
  examples:
    - {call: "paddle.logical_or(x, y)", x: "int64[N, 4] in 0..3", y: "int64[N, 4] in 0..3"}

logical_xor:
  inputs: [x, y]
  emit: cast(x, "bool") ^ cast(y, "bool")
  examples:
    - {call: "paddle.logical_xor(x, y)", x: "int64[N, 4] in 0..3", y: "int64[N, 4] in 0..3"}

isnan:
  inputs: [x]
  emit: IsNaN(x) if is_float(x) else full_like(x, False, "bool")
  examples:
    - {call: "paddle.isnan(x)", x: "float32[N, 4] in 0.1..2"}

isinf:
  inputs: [x]
  emit: IsInf(x) if is_float(x) else full_like(x, False, "bool")
  examples:
    - {call: "paddle.isinf(x)", x: "float32[N, 4] in 0.1..2"}

isfinite:
  inputs: [x]
  emit: Abs(x) < inf if is_float(x) else full_like(x, True, "bool")
  examples:
    - {call: "paddle.isfinite(x)", x: "float32[N, 4] in 0.1..2"}
