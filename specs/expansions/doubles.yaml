# What engines have only for float32, to the precision of float64.
define:
  double(x): cast(x, "float64")
  huge(): 1e150  # its square is finite

  log_of_one_plus(x):
    let: {whole: x + 1}
    emit: Where(Abs(x) < 0.5, Log(whole) - (whole - 1 - x) / whole, Log(whole))

rewrites:
  - match: Cos(x)
    when: x.dtype == "float64"
    because: near its zeros, only the quotient keeps all digits
    let:
      half: Sin(x * 0.5)
      rough: 1 - half * half * 2
    emit: Where((Abs(rough) > 0.5) | (Abs(x) > huge()), rough, Sin(x * 2) / (Sin(x) * 2))
    examples:
      - {x: "float64[6] = [0, 1e-300, -0.7, 1.5707963, 3.14159, 1e5]"}
      - {graph: "Cos(x) * 1e12", x: "float64[1] = [1.570796326794]"}

  - match: Tan(x)
    emit: Sin(double(x)) / Cos(double(x))
    examples: [{x: "float64[N, 5]"}]

  - match: Atan(given)
    when: given.dtype != "float32"
    because: the float32 result, refined by the tangent of its error
    let:
      x: Clip(double(given), -1e30, 1e30)  # finite also where an engine computes this in float32
      rough: double(Atan(cast(x, "float32")))
      sine: Sin(rough)
      cosine: Cos(rough)
    emit: rough + (x * cosine - sine) / (cosine + x * sine)
    examples: [{given: "float64[N, 5] in -20..20"}]

  - match: Asin(given)
    let: {x: double(given)}
    emit: Atan(x / Sqrt((1 - x) * (1 + x)))
    examples: [{given: "float64[N, 5] in -1..1"}]

  - match: Acos(given)
    let: {x: double(given)}
    emit: Atan(Sqrt((1 - x) / (1 + x))) * 2
    examples: [{given: "float64[N, 5] in -1..1"}]

  - match: Cosh(x)
    let: {root: Exp(Abs(double(x)) * 0.5)}  # the whole exponential overflows before the result does
    emit: root * 0.5 * root + 0.5 / (root * root)
    examples: [{x: "float64[4] = [0, -1.5, 3, 710]"}]

  - match: Sinh(x)
    emit: Tanh(double(x)) * Cosh(double(x))
    examples: [{x: "float64[N, 5]"}]

  - match: Asinh(given)
    let:
      x: double(given)
      magnitude: Abs(x)
      near: log_of_one_plus(magnitude + magnitude * magnitude / (Sqrt(magnitude * magnitude + 1) + 1))
    emit: Sign(x) * Where(magnitude > huge(), Log(magnitude) + log(2), near)
    examples: [{given: "float64[4] = [1e-12, -0.3, 7, -1e200]"}]

  - match: Acosh(given)
    let: {x: double(given)}
    emit: Where(x > huge(), Log(x) + log(2), log_of_one_plus(x - 1 + Sqrt(x - 1) * Sqrt(x + 1)))
    examples: [{given: "float64[4] = [1, 1.01, 7, 1e200]"}]

  - match: Atanh(given)
    let: {x: double(given)}
    emit: (log_of_one_plus(x) - log_of_one_plus(-x)) * 0.5
    examples:
      - {given: "float64[N, 5] in -1..1"}
      - {graph: "Atanh(given) * 1e13", given: "float64[2] = [1e-13, -3e-12]"}

  - match: Erf(given)
    let:
      x: double(given)
      magnitude: Min(Abs(x), 6)  # beyond which it is 1
      square: magnitude * magnitude
      tail: Exp(-square) * polynomial(scaled_erfc_series(), (magnitude * 2 - 3) / (magnitude + 3))
    emit: Where(magnitude < 0.1, x * polynomial(erf_series(), square), Sign(x) * (1 - tail))
    examples: [{given: "float64[5] = [0.01, -0.3, 1.7, -4, 30]", tolerance: 1e-7}]
