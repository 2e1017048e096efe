define:
  same_parts(x, y): Equal(real(x), real(y)) & Equal(imag(x), imag(y))
  has_nan(x): IsNaN(real(x)) | IsNaN(imag(x))
  # Complex numbers are ordered by their real parts, then by their imaginary ones.
  precedes(x, y): >
    ((real(x) < real(y)) | (Equal(real(x), real(y)) & (imag(x) < imag(y)))) & ~(has_nan(x) | has_nan(y))
  is_within(distance, size, rtol, atol): distance <= like(rtol, size) * size + (like(atol, size) + 1e-15)

equal:
  inputs: [x, y]
  onnx: Equal
  complex: same_parts(x, y)
  limits: The comparison is exact; Paddle also takes floats that are less than 1e-15 apart as equal.
  examples:
    - {call: "x == y", x: "int64[N, 4] in 0..3", y: "int64[4] in 0..3"}
    - {call: "x == y, x == 1", x: "float32[4, 1] = [1, inf, nan, 0]", y: "float64[4] = [1, inf, nan, -0.0]"}
    - {call: "x == y, a == b", x: "bool[N, 4]", y: "bool[4]", a: "complex64[3] = [1, 1j, 1 + 1j]", b: "complex64[] = 1"}

not_equal:
  inputs: [x, y]
  emit: ~Equal(x, y)
  complex: ~same_parts(x, y)
  limits: The comparison is exact; Paddle also takes floats that are less than 1e-15 apart as equal.
  examples:
    - {call: "x != y", x: "float32[N, 3] = [1, inf, nan]", y: "float32[3, 1, 1] = [1, inf, nan]"}
    - {call: "x != y", x: "complex64[3] = [1, 1j, 1 + 1j]", y: "complex64[] = 1"}

less_than:
  inputs: [x, y]
  onnx: Less
  complex: precedes(x, y)
  examples:
    - {call: "x < y, a < b", x: "float32[N, 4]", y: "float32[4]", a: "bool[N, 4]", b: "bool[4]"}
    - {call: "x < y", x: "complex64[5] = [1, 1 + 1j, 1 + 2j, 9j, complex(0, nan)]", y: "complex64[] = 1 + 1j"}

less_equal:
  inputs: [x, y]
  onnx: LessOrEqual
  complex: precedes(x, y) | same_parts(x, y)
  examples:
    - {call: "x <= y", x: "float32[N, 3] = [1, inf, nan]", y: "float32[3, 1, 1] = [1, inf, nan]"}
    - {call: "x <= y", x: "complex64[4] = [1, 1 + 1j, 1 + 2j, 9j]", y: "complex64[] = 1 + 1j"}

greater_than:
  inputs: [x, y]
  onnx: Greater
  complex: precedes(y, x)
  examples:
    - {call: "x > y", x: "int64[N, 2] = [2**60, 2**60 + 1]", y: "int64[] = 2**60"}
    - {call: "x > y", x: "complex64[4] = [1, 1 + 1j, 1 + 2j, 9j]", y: "complex64[] = 1 + 1j"}

greater_equal:
  inputs: [x, y]
  onnx: GreaterOrEqual
  complex: precedes(y, x) | same_parts(x, y)
  examples:
    - {call: "x >= y, x >= 0.5", x: "int32[N, 4] in 0..3", y: "int32[4] in 0..3"}
    - {call: "x >= y", x: "complex64[4] = [1, 1 + 1j, 1 + 2j, 9j]", y: "complex64[] = 1 + 1j"}

equal_all:
  inputs: [x, y]
  misrecorded: the file gives float32, not bool
  lower:
    - when: x.rank != y.rank
      emit: cast(False, "bool")
    - when: x.shape == y.shape
      emit: ReduceMin(Equal(x, y), keepdims=False)
    - let:  # cut both to what they have in common, since they need not broadcast
        starts: "[0] * x.rank"
        ends: "[min(a, b) for a, b in zip(sizes(x), sizes(y))]"
        same_values: ReduceMin(Equal(Slice(x, starts, ends), Slice(y, starts, ends)), keepdims=False)
      emit: same_values & ReduceMin(Equal(Shape(x), Shape(y)), keepdims=False)
  examples:
    - {call: "paddle.equal_all(x, x * 1), paddle.equal_all(x, x + 1), paddle.equal_all(x, x[0])", x: "float32[N, 2]"}
    - {call: "paddle.equal_all(x, y)", x: "int64[N, 2] = [7]", y: "int64[3, 2] = [7]"}

isclose:
  inputs: [x, y, rtol: scalar, atol: scalar]
  attrs: [equal_nan: bool]
  expects: not is_complex(rtol) and not is_complex(atol)
  let:
    close: Equal(x, y) | is_within(Abs(x - y), Abs(y), rtol, atol)
  emit: close | (IsNaN(x) & IsNaN(y)) if equal_nan else close
  complex:
    let:
      near: same_parts(x, y) | is_within(pd.abs(pd.subtract(x, y)), pd.abs(y), rtol, atol)
    emit: near | (has_nan(x) & has_nan(y)) if equal_nan else near
  examples:
    - call: "paddle.isclose(x, y), paddle.isclose(x, y, rtol=0.1, atol=0.0, equal_nan=True)"
      x: "float32[N, 7] = [10000, 1e-7, 1, nan, nan, inf, inf]"
      y: "float32[N, 7] = [10000.1, 1e-8, 1.1, nan, 1, inf, 1]"
    - {call: "paddle.isclose(x, y, atol=2.0)", x: "complex64[N, 5]", y: "complex64[N, 5]"}

allclose:
  inputs: [x, y, rtol: scalar, atol: scalar]
  attrs: [equal_nan: bool]
  let:
    dtype: x.dtype if is_float(x) else "float64"
  emit: ReduceMin(pd.isclose(cast(x, dtype), cast(y, dtype), rtol, atol, equal_nan=equal_nan), keepdims=False)
  examples:
    - {call: "paddle.allclose(x, x + 1e-9), paddle.allclose(x, x + 0.1)", x: "float64[Z, 3]"}
    - {call: "paddle.allclose(x, x + 1, atol=1.0), paddle.allclose(x, x + 2, atol=1.0)", x: "int32[N]"}

isnan:
  inputs: [x]
  emit: IsNaN(x) if is_float(x) else full_like(x, False, "bool")
  complex: has_nan(x)
  examples:
    - {call: "x.isnan(), y.isnan()", x: "float32[N, 4] = [1, nan, inf, -inf]", y: "int64[N]"}
    - {call: "x.isnan()", x: "complex64[3] = [1, complex(1, nan), inf]"}

isinf:
  inputs: [x]
  emit: IsInf(x) if is_float(x) else full_like(x, False, "bool")
  complex: IsInf(real(x)) | IsInf(imag(x))
  examples:
    - {call: "x.isinf(), y.isinf()", x: "float64[N, 4] = [1, nan, inf, -inf]", y: "int32[N]"}
    - {call: "x.isinf()", x: "complex64[3] = [1, complex(nan, inf), -inf]"}

isfinite:
  inputs: [x]
  emit: Abs(x) < inf if is_float(x) else full_like(x, True, "bool")
  complex: (Abs(real(x)) < inf) & (Abs(imag(x)) < inf)
  examples:
    - {call: "x.isfinite(), y.isfinite()", x: "float32[N, 4] = [1, nan, inf, -inf]", y: "int64[N]"}
    - {call: "x.isfinite()", x: "complex64[3] = [1, complex(1, nan), inf]"}

logical_and:
  inputs: [x, y]
  emit: is_nonzero(x) & is_nonzero(y)
  complex: is_nonzero(x) & is_nonzero(y)
  examples:
    - {call: "paddle.logical_and(x, y)", x: "bool[N, 4]", y: "bool[4]"}
    - {call: "paddle.logical_and(x, y)", x: "complex64[3] = [0, 1j, 1]", y: "complex64[2, 1] = [0, 1j]"}

logical_or:
  inputs: [x, y]
  emit: is_nonzero(x) | is_nonzero(y)
  complex: is_nonzero(x) | is_nonzero(y)
  examples:
    - {call: "paddle.logical_or(x, y)", x: "float32[N, 3] = [0, 0.5, nan]", y: "float32[2, 1, 1] = [0, -1]"}

logical_xor:
  inputs: [x, y]
  emit: is_nonzero(x) ^ is_nonzero(y)
  complex: is_nonzero(x) ^ is_nonzero(y)
  examples:
    - {call: "paddle.logical_xor(x, y)", x: "int32[N, 4] in -1..2", y: "int32[4] in -1..2"}

logical_not:
  inputs: [x]
  emit: ~is_nonzero(x)
  complex: ~is_nonzero(x)
  examples:
    - {call: "paddle.logical_not(x), paddle.logical_not(y)", x: "bool[N, 4]", y: "complex64[3] = [0, 1j, 1]"}

where:
  inputs: [condition, x, y]
  in_place: x
  parts: [x, y]
  onnx: Where
  limits: ONNX Runtime turns a -0 of `x` into 0.
  examples:
    - {call: "paddle.where(c, x, y)", c: "bool[2, 4]", x: "float32[2, 4]", y: "float32[2, 4]"}
    - {call: "paddle.where(c, x, y)", c: "bool[2, 4]", x: "bool[2, 4]", y: "bool[2, 4]"}
    - {call: "paddle.where(c, x, y)", c: "bool[2, 4]", x: "complex64[2, 4]", y: "complex64[2, 4]"}
