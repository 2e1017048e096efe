refused:
  "Paddle cannot run it from a file, and records it as full or full_like": [ones, zeros, ones_like, zeros_like]

full:
  inputs: []
  attrs: [shape: ints, value: number, dtype: dtype]
  emit: full_of(shape, value, dtype)
  examples:
    - {call: "paddle.full([2, 3], -inf) + x", x: "float32[N, 1, 1]"}
    - {call: "paddle.full([], 2**62, 'int64'), paddle.full([0, 2], 1), paddle.full([40, 40], 3, 'complex64')"}
    - {call: "[paddle.full([2], -1.7, dtype) for dtype in ('bool', 'int8', 'uint8', 'int16', 'int32', 'float16')]"}

full_:
  inputs: [output: unused]
  attrs: [shape: ints, value: number, dtype: dtype]
  emit: full_of(shape, value, dtype)
  examples:
    - {call: "y = x * 2; paddle._C_ops.full_(y, [3], 1.5, y.dtype, paddle.CPUPlace()) + y", x: "float32[3]"}

full_int_array:
  inputs: []
  attrs: [value: ints, dtype: dtype]
  emit: cast(value, dtype)
  examples:
    - {call: "x.reshape([-1, 2])", x: "float32[N, 4]"}

full_like:
  inputs: [x, value: scalar]
  attrs: [dtype: optional dtype]
  emit: full_of(sizes(x), value, dtype or x.dtype)
  complex: full_of(sizes(real(x)), value, dtype or x.dtype)
  examples:
    - {call: "paddle.full_like(x, 3, 'int32'), paddle.full_like(x, -inf)", x: "float32[Z, 4]"}
    - {call: "paddle.ones_like(z), paddle.zeros_like(z, 'bool'), paddle.ones_like(x)", z: "complex64[N]", x: "int64[]"}

fill:
  inputs: [x, value: scalar]
  emit: full_of(sizes(x), value, x.dtype)
  complex: full_of(sizes(real(x)), value, x.dtype)
  examples:
    - {call: "paddle._C_ops.fill_(x * 2, 2.5), paddle._C_ops.fill(z, 2.5)", x: "int32[N]", z: "complex64[N]"}

full_with_tensor:
  inputs: [value: scalar, shape: sizes]
  attrs: [dtype: dtype]
  emit: full_of(shape, value, dtype)
  complex: full_of(shape, value, dtype)
  examples:
    - {call: "paddle.full([paddle.shape(x)[0], 2], v), paddle.full([], v, 'int64')", x: "bool[Z]", v: "float32[1]"}
    - {call: "paddle.full(s, v, 'complex64')", s: "int32[2] = [1, 3]", v: "complex64[1]"}

full_batch_size_like:
  inputs: [input]
  attrs: [shape: ints, dtype: dtype, value: number, input_dim_idx: int, output_dim_idx: int]
  let:
    batch: size(input, input_dim_idx)
  emit: full_of([batch if axis == output_dim_idx else extent for axis, extent in enumerate(shape)], value, dtype)
  examples:
    - call: paddle._C_ops.full_batch_size_like(x, [2, -1], paddle.int64, 7, 0, 1, paddle.CPUPlace())
      x: float32[N, 4]

empty:
  inputs: [shape: sizes]
  attrs: [dtype: dtype]
  limits: gives zeros
  emit: full_of(shape, 0, dtype)
  examples:
    - {call: "paddle.empty([paddle.shape(x)[0], 2], 'int32')", x: "float32[N]", check: shape}

empty_like:
  inputs: [x]
  attrs: [dtype: optional dtype]
  limits: gives zeros
  emit: full_of(sizes(x), 0, dtype or x.dtype)
  complex: full_of(sizes(real(x)), 0, dtype or x.dtype)
  examples:
    - {call: "paddle._C_ops.empty_like(x, paddle.int32, paddle.CPUPlace())", x: "float32[N]", check: shape}

assign_value:
  inputs: []
  attrs: [shape: ints, dtype: dtype, values: numbers]
  emit: pd.reshape(converted(values, dtype), shape)
  examples:
    - {call: "paddle._C_ops.assign_value([2, 1], paddle.int64, [1, -2], paddle.CPUPlace())"}

assign_value_:
  inputs: [output: unused]
  attrs: [shape: ints, dtype: dtype, values: numbers]
  emit: pd.assign_value(shape=shape, dtype=dtype, values=values)
  examples:
    - {call: "paddle.assign(np.array([[1.5, inf]], 'float32')) + x", x: "float32[N, 1]"}
    - {call: "[paddle.assign(np.array(v)) for v in ([1 + 2j, 3], [True, False], 7, np.zeros([2, 0], 'float32'))]"}

cast:
  inputs: [x]
  attrs: [dtype: dtype]
  emit: converted(x, dtype)
  complex: converted(x, dtype)
  examples:
    - {call: "x.astype('int32')", x: "float32[N, 4]"}
    - {call: "x.astype('complex128'), x.astype('bool'), x.astype('float16')", x: "float32[4] = [0, -0.5, nan, inf]"}
    - call: "[paddle.cast(z, dtype) for dtype in ('complex128', 'float32', 'int64', 'bool')]"
      z: complex64[4] = [0, 2j, -1.5, 3 + 1j]
