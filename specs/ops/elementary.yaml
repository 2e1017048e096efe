# Powers, exponentials and logarithms.

define:
  polar(length, angle): complex_of(length * Cos(angle), length * Sin(angle))
  complex_log(a, b): complex_of(Log(hypot(a, b)), pd.atan2(b, a))
  shrunk(x, divisor): complex_of(real(x) / divisor, imag(x) / divisor)
  complex_power(x, y):
    let:
      exponent: pd.multiply(complex_log(real(x), imag(x)), y)
      at_zero: ~is_nonzero(x) & (real(y) > 0)
    emit: polar(Where(at_zero, 0, Exp(real(exponent))), Where(at_zero, 0, imag(exponent)))

square:
  inputs: [x]
  emit: x * x
  complex: pd.multiply(x, x)
  examples:
    - {call: "x.square(), y.square(), z.square()", x: "float32[N, 4]", y: "int64[N]", z: "complex64[N]"}

sqrt:
  inputs: [x]
  emit: Sqrt(floating(x))
  complex:
    let:
      larger: Sqrt((hypot(real(x), imag(x)) + Abs(real(x))) / 2)
      smaller: Where(Equal(larger, 0), 0, Abs(imag(x)) / (2 * larger))
      is_left: real(x) < 0
    emit: complex_of(Where(is_left, smaller, larger), with_sign_of(Where(is_left, larger, smaller), imag(x)))
  examples:
    - {call: "x.sqrt(), y.sqrt()", x: "float32[N, 4]", y: "int64[N]"}
    - {call: "x.sqrt()", x: "complex64[N, 6] = [0, -4, complex(-4, -0.0), 3 - 4j, -3 + 4j, 9]"}

rsqrt:
  inputs: [x]
  emit: Reciprocal(Sqrt(floating(x)))
  examples:
    - {call: "x.rsqrt()", x: "float32[N, 5] = [4, 0.3, 0, -1, inf]"}

reciprocal:
  inputs: [x]
  emit: Reciprocal(floating(x))
  complex: pd.divide(like(1, real(x)), x)
  examples:
    - {call: "x.reciprocal(), y.reciprocal()", x: "float32[N, 4] = [4, -0.3, 0, inf]", y: "complex64[N]"}

pow:
  inputs: [x]
  attrs: [y: float]
  lower:
    - when: is_float(x)
      emit: x ** y
    - when: -1 < y < inf
      emit: whole_power(x, int(y))
    - refuse: an integer has no infinite or negative powers in Paddle, which never returns from them
  complex:
    - when: y == 0
      emit: complex_of(full_like(real(x), 1), full_like(real(x), 0))
    - emit: complex_power(x, like(y, real(x)))
  examples:
    - {call: "[x.pow(y) for y in (2, 3, 0.5, -1.5, 0)]", x: "float32[N, 6] = [2, -3, 0, 0.1, inf, nan]"}
    - {call: "[paddle.pow(x, y) for y in (0, 1, 2, 39)]", x: "int64[N, 3] = [3, -2, 0]"}
    - {call: "paddle.pow(x, -1)", x: "int64[2]", refused: negative powers}
    - {call: "[paddle.pow(x, y) for y in (0, 2, 0.5)]", x: "complex128[N, 3] = [0, 1 + 2j, -3 - 1j]"}

elementwise_pow:
  inputs: [x, y]
  onnx: Pow
  complex: complex_power(x, y)
  examples:
    - {call: "x ** y, 2 ** x", x: "float32[N, 4] = [2, -3, 0, 0.1]", y: "float32[4, 1, 1] = [2, -1, 0.5, 0]"}
    - {call: "x ** y", x: "int64[N, 4] = [3, -2, 1, -1]", y: "int64[4, 1, 1] = [0, 3, -1, 30]"}
    - {call: "paddle.pow(x, y)", x: "complex64[N, 3]", y: "complex64[3]"}

exp:
  inputs: [x]
  misrecorded: the file keeps an integer dtype, but the result is float32
  emit: Exp(floating(x))
  complex: polar(Exp(real(x)), imag(x))
  examples:
    - {call: "x.exp(), y.exp(), z.exp()", x: "float32[N, 4] = [1, -90, 90, -inf]", y: "int64[N]", z: "complex64[N]"}

expm1:
  inputs: [x]
  misrecorded: the file keeps an integer dtype, but the result is float32
  emit: Tanh(floating(x) / 2) * (Exp(floating(x)) + 1)  # nothing cancels near 0
  complex: pd.subtract(pd.exp(x), like(1, real(x)))
  examples:
    - {call: "x.expm1() / x", x: "float32[N, 7] = [1e-20, -1e-6, 0.3, -30, 80, 90, nan]"}
    - {call: "x.expm1(), y.expm1(), z.expm1()", x: "float64[3] = [inf, -inf, 1]", y: "int32[N]", z: "complex64[N]"}

log:
  inputs: [x]
  misrecorded: the file keeps an integer dtype, but the result is float32
  emit: Log(floating(x))
  complex: complex_log(real(x), imag(x))
  examples:
    - {call: "x.log(), y.log(), z.log()", x: "float32[N, 4] = [2, 0, -1, inf]", y: "int64[N]", z: "complex64[H]"}

log2:
  inputs: [x]
  misrecorded: the file keeps an integer dtype, but the result is float32
  let:
    rough: Log(floating(x)) / log(2)
    whole: Round(rough)
  emit: Where(Equal(2 ** whole, floating(x)), whole, rough)  # exact at powers of 2, which models round down
  complex: shrunk(pd.log(x), log(2))
  examples:
    - {call: "x.log2(), y.log2()", x: "float32[N, 5] = [3, 0.3, 0, -1, inf]", y: "complex64[N]"}
    - {call: "x.log2().floor(), x.log2().ceil()", x: "float32[60] = 2.0 ** np.arange(-30, 30)"}

log10:
  inputs: [x]
  misrecorded: the file keeps an integer dtype, but the result is float32
  let:
    rough: Log(floating(x)) / log(10)
    whole: Round(rough)
  emit: Where(Equal(10 ** whole, floating(x)), whole, rough)
  complex: shrunk(pd.log(x), log(10))
  examples:
    - {call: "x.log10(), y.log10()", x: "float32[N, 5] = [3, 0.3, 0, -1, inf]", y: "complex64[N]"}
    - {call: "x.log10().floor(), x.log10().ceil()", x: "float64[16] = 10.0 ** np.arange(16)"}

log1p:
  inputs: [x]
  misrecorded: the file keeps an integer dtype, but the result is float32
  let:
    small: floating(x)
    whole: small + 1
  emit: Log(whole) - Where(Abs(small) < 0.5, (whole - 1 - small) / whole, 0)  # takes back the sum's rounding
  complex: complex_log(real(x) + 1, imag(x))
  examples:
    - {call: "x.log1p() / x", x: "float32[N, 7] = [1e-20, -1e-6, 0.3, 1e30, -1, -2, nan]"}
    - {call: "x.log1p(), y.log1p(), z.log1p()", x: "float64[3] = [inf, 0, 1]", y: "int32[N]", z: "complex64[N]"}

logit:
  inputs: [x]
  attrs: [eps: float]
  let:
    chance: Max(Min(x, 1 - eps), eps) if eps else x
  emit: Log(chance / (1 - chance))
  examples:
    - {call: "paddle.logit(x), paddle.logit(x, 0.1)", x: "float32[N, 6] = [0.3, 0.95, 0, 1, -0.5, 2]"}
