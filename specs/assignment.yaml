assign:
  inputs: [x: any]
  also: [share_data]
  emit: x
  complex: x
  examples:
    - {call: "paddle.assign(x) * 2, paddle.assign(z)", x: "float32[N, 4]", z: "complex64[N]"}
    - {call: "x.detach() * x", x: "float32[N, 4]"}

assign_out_:
  inputs: [x: any, output: unused]
  in_place: output
  emit: x
  complex: x
  examples:
    - {call: "y = x * 2; z = paddle.assign(x * 3, y); y * z", x: "float32[N, 4]"}

increment:
  inputs: [x]
  attrs: [value: float]
  emit: x + like(value, x)
  examples:
    - {call: "paddle._C_ops.increment(x, 2.5)", x: "float32[1]"}
    - {call: "paddle._C_ops.increment_(x * 2, -2.5)", x: "int64[1]"}
