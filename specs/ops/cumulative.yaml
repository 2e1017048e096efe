cumsum:
  inputs: [x, axis: size]
  attrs: [flatten: bool, exclusive: bool, reverse: bool]
  parts: [x]
  lower:
    - when: flatten
      emit: CumSum(reshape(x, [-1]), 0, exclusive=exclusive, reverse=reverse)
    - when: x.rank == 0
      emit: x
    - emit: CumSum(x, axis, exclusive=exclusive, reverse=reverse)
  examples:
    - {call: "x.cumsum(-1), x.cumsum(), x.cumsum(0, 'float64')", x: "float32[N, T]"}
    - {call: "paddle._C_ops.cumsum(x, 1, False, True, True)", x: "int64[Z, 3] = [2**60 + 1, 2, 3]"}
    - {call: "x.cumsum(0), x.cumsum()", x: "float32[]"}
    - {call: "x.cumsum(0)", x: "complex64[N, 3]"}
    - {call: "x.cumsum(axis)", x: "float32[N, 3]", axis: "int64[] = -1", opset: 11}
    - {call: "paddle._C_ops.cumsum(x, 0, True, True, True)", x: "float32[N, 3]"}

cumprod:
  inputs: [x]
  attrs: [dim: int, exclusive: bool, reverse: bool]
  pattern: running.product
  complex: {pattern: running.complex_product}
  limits: Factors are multiplied in a tree, so a run of them may overflow where the product from the start does not.
  examples:
    - {call: "x.cumprod(-1), x.cumprod(0)", x: "float32[M, T]"}
    - {call: "paddle._C_ops.cumprod(x, 1, True, True)", x: "int64[Z, L]"}
    - {call: "x.cumprod(0), paddle._C_ops.cumprod(x, 0, True, False)", x: "complex64[T, 2]"}
    - {call: "x.cumprod(0)", x: "float64[]"}

cummax:
  inputs: [x]
  attrs: [axis: int, dtype: dtype]
  pattern: running.maximum
  examples:
    - {call: "*paddle.cummax(x, -1), *paddle.cummax(x, 0, 'int32')", x: "int64[N, T] in 0..4"}
    - {call: "paddle.cummax(x)", x: "float32[N, 4] = [-inf, 1, 1, 0, nan, 3, nan, 5]"}
    - {call: "paddle.cummax(x, 0)", x: "float32[]"}

cummin:
  inputs: [x]
  attrs: [axis: int, dtype: dtype]
  pattern: running.minimum
  examples:
    - {call: "paddle.cummin(x, 1)", x: "float64[N, L, 2] = [3, 1, 1, 2, 0, 0, 5, nan, -1]"}

logcumsumexp:
  inputs: [x]
  attrs: [axis: int, flatten: bool, exclusive: bool, reverse: bool]
  pattern: running.log_sum_exp
  limits: A NaN spreads to the later results; Paddle passes over it.
  examples:
    - {call: "paddle.logcumsumexp(x, -1), paddle.logcumsumexp(x)", x: "float32[N, T] in -200..200"}
    - {call: "paddle._C_ops.logcumsumexp(x, 0, False, True, True)", x: "float64[T, 2]"}
    - {call: "paddle.logcumsumexp(x, 0)", x: "float32[5] = [-inf, -inf, 1, 2, inf]"}
