full:
  inputs: []
  attrs: [shape: ints, value: float, dtype: dtype]
  emit: full(shape, value, dtype)
  examples:
    - {call: "paddle.full([2, 3], -inf) + x", x: "float32[N, 1, 1]"}

full_int_array:
  inputs: []
  attrs: [value: ints, dtype: dtype]
  emit: cast(value, dtype)
  examples:
    - {call: "x.reshape([-1, 2])", x: "float32[N, 4]"}

full_like:
  inputs: [x, value: scalar]
  attrs: [dtype: optional dtype]
  emit: full_like(x, value, dtype)
  examples:
    - {call: "paddle.full_like(x, 3, 'int32')", x: "float32[N, 4]"}

full_with_tensor:
  inputs: [value: scalar, shape: sizes]
  attrs: [dtype: dtype]
  emit: full(shape, value, dtype)
  examples:
    - {call: "paddle.full([paddle.shape(x)[0], 2], v)", x: "float32[N, 4]", v: "float32[1]"}

assign:
  inputs: [x: any]
  emit: x
  examples:
    - {call: "paddle.assign(x) * 2", x: "float32[N, 4]"}

assign_value_:
  inputs: [output: unused]
  attrs: [shape: ints, dtype: dtype, values: numbers]
  emit: reshape(cast(values, dtype), shape)
  examples:
    - {call: "paddle.assign(np.array([[1.5, inf]], 'float32')) + x", x: "float32[N, 1]"}

arange:
  inputs: [start: scalar, end: scalar, step: scalar]
  attrs: [dtype: dtype]
  emit: Range(cast(start, dtype), cast(end, dtype), cast(step, dtype))
  examples:
    - {call: "paddle.arange(paddle.shape(x)[0])", x: "float32[N, 4]"}

cast:
  inputs: [x]
  attrs: [dtype: dtype]
  emit: cast(x, dtype)
  examples:
    - {call: "x.astype('int32')", x: "float32[N, 4]"}

one_hot:
  inputs: [x, num_classes: size]
  emit: cast(Equal(unsqueeze(x, [-1]), like(iota(num_classes), x)), "float32")
  examples:
    - {call: "F.one_hot(x, 5)", x: "int32[N, 2] in 0..5"}
