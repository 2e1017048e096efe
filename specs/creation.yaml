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
  lower:
    - when: is_complex(dtype)
      emit: complex_of(cast(x, part_dtype(dtype)), full_like(x, 0, part_dtype(dtype)))
    - emit: cast(x, dtype)
  complex:
    - when: is_complex(dtype)
      emit: unpacked(cast(packed(x), part_dtype(dtype)))
    - when: dtype == "bool"
      emit: cast(real(x), dtype) | cast(imag(x), dtype)
    - emit: cast(real(x), dtype)
  examples:
    - {call: "x.astype('complex128'), x.astype('bool'), x.astype('float16')", x: "float32[4] = [0, -0.5, nan, inf]"}
    - call: "[paddle.cast(z, dtype) for dtype in ('complex128', 'float32', 'int64', 'bool')]"
      z: complex64[4] = [0, 2j, -1.5, 3 + 1j]
    - {call: "x.astype('int32')", x: "float32[N, 4]"}

one_hot:
  inputs: [x, num_classes: size]
  emit: cast(Equal(unsqueeze(x, [-1]), like(iota(num_classes), x)), "float32")
  examples:
    - {call: "F.one_hot(x, 5)", x: "int32[N, 2] in 0..5"}

linspace:
  inputs: [start: scalar, stop: scalar, number: size]
  attrs: [dtype: dtype]
  let:
    first: cast(cast(start, dtype), "float64")
    last: cast(cast(stop, dtype), "float64")
    step: (last - first) / cast(max(number - 1, 1), "float64")
    index: iota(number)
    # Each half counts from its own end, so that both ends are exact.
    rising: first + step * cast(index, "float64")
    falling: last - step * cast(number - 1 - index, "float64")
  emit: cast(Where(index < max(number // 2, 1), rising, falling), dtype)
  examples:
    - {call: "paddle.linspace(a, b, paddle.shape(x)[0].astype('int32'))", a: "float32[1]", b: "float32[]", x: "bool[M]"}
    - {call: "paddle.linspace(-7.5, 9.5, 12, 'int32') + x, paddle.linspace(9, -4, 6, 'int32') + x", x: "int32[1]"}

eye:
  inputs: [num_rows: size, num_columns: size]
  attrs: [dtype: dtype]
  let:
    columns: num_columns if is_size(num_columns) else choose(equal(num_columns, -1), num_rows, num_columns)
  emit: pd.cast(Equal(unsqueeze(iota(num_rows), [1]), iota(columns)), dtype=dtype)
  examples:
    - {call: "paddle.eye(paddle.shape(x)[0], 3), paddle.eye(paddle.shape(x)[1], dtype='int64')", x: "float32[Z, H]"}

empty:
  inputs: [shape: sizes]
  attrs: [dtype: dtype]
  limits: gives zeros
  emit: pd.cast(full(shape, 0, part_dtype(dtype)), dtype=dtype)
  examples:
    - {call: "paddle.empty([paddle.shape(x)[0], 2], 'int32')", x: "float32[N]", check: shape}
