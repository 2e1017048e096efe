erf:
  inputs: [x]
  emit: Erf(floating(x))
  examples:
    - {call: "paddle.erf(x)", x: "float32[N, 4] in -4..4"}
    - {call: "paddle.erf(x)", x: "float64[N, 4] in -4..4"}

erfinv:
  inputs: [x]
  pattern: inverse_erf.inverse_erf
  examples:
    - {call: "paddle.erfinv(x)", x: "float32[N, 9] = [0, 0.5, -0.9, 0.9999, 1, -1, 1.5, nan, 1e-3]"}
    - {call: "paddle.erfinv(x)", x: "float64[N, 9] in -1.1..1.1"}

lgamma:
  also: [gammaln]
  inputs: [x]
  pattern: gamma.log_gamma
  examples:
    - {call: "paddle.lgamma(x)", x: "float32[N, 11] = [0, 1, 2, -1, -0.5, -20.3, 1e-9, 1e30, inf, -inf, nan]"}
    - {call: "paddle.gammaln(x)", x: "float64[N, 20] in -20..20"}
    - {call: "paddle.multigammaln(x, 2)", x: "float32[] in 2..5"}

digamma:
  inputs: [x]
  pattern: gamma.digamma
  examples:
    - {call: "paddle.digamma(x)", x: "float32[N, 10] = [0, -0.0, 1, -1, -0.5, -20.3, 1e30, inf, -inf, nan]"}
    - {call: "paddle.digamma(x)", x: "float64[N, 20] in -20..20"}

polygamma:
  inputs: [x]
  attrs: [n: int]
  limits: At infinity it gives 0, where Paddle gives NaN.
  lower:
    - when: 1 <= n and n <= 170
      pattern: gamma.polygamma
    - refuse: the order must be from 1 to 170, past which its factorial overflows
  examples:
    - {call: "[paddle.polygamma(x, n) for n in (1, 2)]", x: "float32[N, 8] = [0, 1, -1, -0.4, -20.3, 1e-3, -inf, nan]"}
    - {call: "paddle.polygamma(x, 5)", x: "float64[N, 20] in -20..20"}
    - {call: "paddle.polygamma(x, 200)", x: "float32[2]", refused: factorial}

gammaincc:
  inputs: [x, y]
  pattern: incomplete_gamma.upper
  limits: The order must stay below 1e10. From infinity on it gives 0, where Paddle gives NaN.
  examples:
    - {call: "paddle.gammaincc(a, x)", a: "float64[N, 20] in 0..30", x: "float64[N, 20] in 0..30"}
    - {call: "paddle.gammainc(a, x)", a: "float32[5] = [0.5, 0.5, 0, 1e-3, 20]", x: "float32[5] = [0, 100, 1, 1, 20]"}
    - {call: "paddle.gammaincc(a, x)", a: "float32[Z] in 1..2", x: "float32[Z] in 1..2"}

i0:
  inputs: [x]
  pattern: bessel.i0
  limits: It is finite wherever the result fits the dtype; Paddle overflows a little earlier.
  examples:
    - {call: "paddle.i0(x)", x: "float32[N, 7] = [0, 1, -3, 9.9, -10.1, 80, nan]"}

i0e:
  inputs: [x]
  pattern: bessel.i0_scaled
  examples:
    - {call: "paddle.i0e(x)", x: "float64[N, 8] = [0, 1, -3, 19.9, -20.1, 1e9, -inf, nan]"}

i1:
  inputs: [x]
  pattern: bessel.i1
  limits: It is finite wherever the result fits the dtype; Paddle overflows a little earlier.
  examples:
    - {call: "paddle.i1(x)", x: "float64[N, 7] = [0, 1, -3, 19.9, -20.1, 600, nan]"}

i1e:
  inputs: [x]
  pattern: bessel.i1_scaled
  examples:
    - {call: "paddle.i1e(x)", x: "float32[N, 8] = [0, 1, -3, 9.9, -10.1, 1e9, -inf, nan]"}
