refused:
  "Paddle cannot run it from a file, and records it as memcpy": [copy_to]
  "Paddle's executor adds it to move lists of tensors between devices": [memcpy_d2h_multi_io, shadow_feed_tensors]
  "it has no result, and only tells Paddle's executor that variables share memory": [share_var]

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

memcpy:
  inputs: [x: any]
  also: [memcpy_d2h, memcpy_h2d, shadow_feed]
  skip: {dst_place_type: the device that Paddle would use}
  emit: x
  complex: x
  examples:
    - {call: "x.cpu() * 2, paddle._C_ops.memcpy_d2h(x, 0) * 3, paddle._C_ops.memcpy_h2d(x, 0) * 4", x: "float32[N]"}
    - call: |
        raw_op('shadow_feed', [x], [x], dst_place_type=0)[0] * x
      x: float32[2]

npu_identity:
  inputs: [x]
  skip: {format: how a device lays the tensor out in its memory}
  parts: [x]
  emit: x
  examples:
    - {call: "paddle._C_ops.npu_identity(x, -1) * 2", x: "float32[N]"}

depend:
  inputs: [x: any, dep: unused]
  emit: x
  complex: x
  examples:
    - {call: "paddle._C_ops.depend(x, [x * 3]) * 2", x: "float32[N]", expect: "x * 2"}
