define:
  # Exchanging the parts of both argument and result turns an odd circular function into its hyperbolic one.
  swapped(x): complex_of(imag(x), real(x))
  # The inverses are built from these two roots, whose branch cuts are their own.
  root_of_one_plus(x): pd.sqrt(complex_of(1 + real(x), imag(x)))
  root_of_one_minus(x): pd.sqrt(complex_of(1 - real(x), -imag(x)))

sin:
  inputs: [x]
  emit: Sin(floating(x))
  complex: swapped(pd.sinh(swapped(x)))
  examples:
    - {call: "x.sin(), y.sin(), z.sin()", x: "float32[N, 4] = [0, 1, -4, inf]", y: "float64[H]", z: "complex64[H]"}

cos:
  inputs: [x]
  emit: Cos(floating(x))
  complex: complex_of(Cos(real(x)) * Cosh(imag(x)), -Sin(real(x)) * Sinh(imag(x)))
  examples:
    - {call: "x.cos(), y.cos(), z.cos()", x: "float32[N, 4] = [0, 1, -4, inf]", y: "float64[H]", z: "complex64[H]"}

tan:
  inputs: [x]
  emit: Tan(floating(x))
  complex: swapped(pd.tanh(swapped(x)))
  examples:
    - {call: "x.tan(), y.tan(), z.tan()", x: "float32[N, 4] = [0, 1, -4, inf]", y: "float64[H]", z: "complex64[H]"}

sinh:
  inputs: [x]
  emit: Sinh(floating(x))
  complex: complex_of(Sinh(real(x)) * Cos(imag(x)), Cosh(real(x)) * Sin(imag(x)))
  examples:
    - call: "x.sinh(), y.sinh(), z.sinh()"
      x: "float32[N, 4] = [1e-3, -3, 99, nan]"
      y: "float64[H]"
      z: "complex64[H]"

cosh:
  inputs: [x]
  emit: Cosh(floating(x))
  complex: complex_of(Cosh(real(x)) * Cos(imag(x)), Sinh(real(x)) * Sin(imag(x)))
  examples:
    - call: "x.cosh(), y.cosh(), z.cosh()"
      x: "float32[N, 4] = [1e-3, -3, 99, nan]"
      y: "float64[H]"
      z: "complex64[H]"

tanh:
  inputs: [x]
  emit: Tanh(floating(x))
  complex:
    let:
      a: Tanh(real(x))
      b: Tan(imag(x))
    emit: pd.divide(complex_of(a, b), complex_of(full_like(a, 1), a * b))
  examples:
    - call: "x.tanh(), y.tanh(), z.tanh()"
      x: "float32[N, 4] = [1e-3, -3, 99, nan]"
      y: "float64[H]"
      z: "complex64[H]"

asin:
  inputs: [x]
  emit: Asin(floating(x))
  complex:
    let:
      below: root_of_one_minus(x)
      above: root_of_one_plus(x)
      angle: pd.atan2(real(x), real(below) * real(above) - imag(below) * imag(above))
    emit: complex_of(angle, Asinh(real(below) * imag(above) - imag(below) * real(above)))
  examples:
    - {call: "x.asin(), y.asin(), z.asin()", x: "float32[N, 4] = [0.3, -1, 1, 2]", y: "float64[H]", z: "complex64[H]"}

acos:
  inputs: [x]
  emit: Acos(floating(x))
  complex:
    let:
      below: root_of_one_minus(x)
      above: root_of_one_plus(x)
      angle: 2 * pd.atan2(real(below), real(above))
    emit: complex_of(angle, Asinh(imag(below) * real(above) - real(below) * imag(above)))
  examples:
    - {call: "x.acos(), y.acos(), z.acos()", x: "float32[N, 4] = [0.3, -1, 1, 2]", y: "float64[H]", z: "complex64[H]"}

atan:
  inputs: [x]
  emit: Atan(floating(x))
  complex: swapped(pd.atanh(swapped(x)))
  examples:
    - {call: "x.atan(), y.atan(), z.atan()", x: "float32[N, 4] = [0, 1, -4, inf]", y: "float64[H]", z: "complex64[H]"}

asinh:
  inputs: [x]
  emit: Asinh(floating(x))
  complex: swapped(pd.asin(swapped(x)))
  examples:
    - call: "x.asinh(), y.asinh(), z.asinh()"
      x: "float32[N, 4] = [1e-3, -3, 99, nan]"
      y: "float64[H]"
      z: "complex64[H]"

acosh:
  inputs: [x]
  emit: Acosh(floating(x))
  complex:
    let:
      turned: pd.acos(x)
    emit: complex_of(Abs(imag(turned)), with_sign_of(real(turned), imag(x)))
  examples:
    - call: "x.acosh(), y.acosh(), z.acosh()"
      x: "float32[N, 4] = [1, 3, 0.5, inf]"
      y: "float64[H]"
      z: "complex64[H]"

atanh:
  inputs: [x]
  emit: Atanh(floating(x))
  complex:
    let:
      a, b: real(x), imag(x)
      angle: pd.atan2(2 * b, (1 - a) * (1 + a) - b * b) / 2
      rest: 1 - Abs(a)
    emit: complex_of(with_sign_of(pd.log1p(4 * Abs(a) / (rest * rest + b * b)) / 4, a), angle)
  examples:
    - call: "x.atanh(), y.atanh(), z.atanh()"
      x: "float32[N, 4] = [0.3, -1, 1, 2]"
      y: "float64[H]"
      z: "complex64[H]"

atan2:
  inputs: [x, y]
  let:
    rise, run: (x, y) if is_float(x) else (cast(x, "float64"), cast(y, "float64"))
    slope: Where(Equal(Abs(rise), Abs(run)), Sign(Abs(rise)), Abs(rise / run))  # also for 0 / 0 and inf / inf
  emit: with_sign_of(Where(has_sign_bit(run), pi - Atan(slope), Atan(slope)), rise)
  examples:
    - call: "paddle.atan2(x, y)"
      x: "float32[7, 1] = [1, -2, 0, -0.0, inf, -inf, nan]"
      y: "float32[7] = [1, -3, 0, -0.0, inf, -inf, nan]"
    - {call: "paddle.atan2(x, y)", x: "float64[N, 4]", y: "float64[N, 4]"}
    - {call: "paddle.atan2(x, y)", x: "int64[N, 4]", y: "int64[N, 4]", tolerance: 1.0e-6}
