define:
  # Paddle counts the steps in the result's precision and engines in double, so the range overshoots and is cut.
  first_steps(start, end, step, count): >
    narrow(Range(start, end + step * 2, step), 0, 0, max(cast(count, "int64"), 0))
  # Each half counts from its own end, so that both ends are exact.
  evenly_spaced(start, stop, number, dtype):
    let:
      first: cast(cast(start, dtype), "float64")
      last: cast(cast(stop, dtype), "float64")
      step: (last - first) / cast(max(number - 1, 1), "float64")
      index: iota(number)
      rising: first + step * cast(index, "float64")
      falling: last - step * cast(number - 1 - index, "float64")
    emit: Where(index < max(number // 2, 1), rising, falling)

arange:
  inputs: [start: scalar, end: scalar, step: scalar]
  attrs: [dtype: dtype]
  let:
    first, last, stride: "[cast(bound, dtype) for bound in (start, end, step)]"
  lower:
    - when: is_integer(dtype) or known(stride) in (1, -1, 2)
      emit: Range(first, last, stride)
    - emit: first_steps(first, last, stride, Ceil((last - first) / stride))
  examples:
    - {call: "n = paddle.shape(x)[0]; paddle.arange(n), paddle.arange(n, -3, -2, 'float32')", x: "float32[Z]"}
    - {call: "paddle.arange(0, 2.1, 0.3), paddle.arange(0, 0.09, 0.03), paddle.arange(0.5, 4.2, 1.7, 'int32')"}
    - {call: "paddle.arange(0, 100, 0.1), paddle.arange(0, 2000, 0.1), paddle.arange(3, 1)", tolerance: 1.0e-7}
    - call: paddle.arange(a, b, c), paddle.arange(b, a, -c), paddle.arange(b, a, c)
      a: int64[1] = [0]
      b: float32[1] = [0.3]
      c: float32[] = [0.1]

range_v2:
  inputs: [start: scalar, end: scalar, step: scalar]
  attrs: [dtype: dtype]
  let:
    first, last, stride: "[cast(bound, dtype) for bound in (start, end, step)]"
  emit: first_steps(first, last, stride, (last - first) / stride + 1)
  examples:
    - {call: "paddle.range(0, 0.9, 0.3), paddle.range(0, 0.7, 0.1), paddle.range(5, 0, -2, dtype='int64')"}
    - {call: "paddle.range(a, a + 3, 1.5), paddle.range(a, a)", a: "float32[1] = [1]"}

linspace:
  inputs: [start: scalar, stop: scalar, number: size]
  attrs: [dtype: dtype]
  emit: cast(evenly_spaced(start, stop, number, dtype), dtype)
  examples:
    - {call: "paddle.linspace(a, b, paddle.shape(x)[0].astype('int32'))", a: "float32[1]", b: "float32[]", x: "bool[M]"}
    - {call: "paddle.linspace(-7.5, 9.5, 12, 'int32'), paddle.linspace(9, -4, 6, 'int64'), paddle.linspace(0, 1, 0)"}

logspace:
  inputs: [start: scalar, stop: scalar, num: size, base: scalar]
  attrs: [dtype: dtype]
  emit: cast(cast(cast(base, dtype), "float64") ** evenly_spaced(start, stop, num, dtype), dtype)
  examples:
    - {call: "paddle.logspace(0, 2.5, 4, 2, 'int32'), paddle.logspace(0, 3, 4, -2.0), paddle.logspace(1, 3, 1)"}
    - {call: "paddle.logspace(a, 2, n, b)", a: "float32[1]", n: "int32[1] = [5]", b: "float32[1] in 1..9"}
