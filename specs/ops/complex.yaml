complex:
  inputs: [real, imag]
  let:
    stretched: real if real.shape == imag.shape else Expand(real, Shape(imag))
  emit: complex_of(stretched, expand(imag, sizes(stretched)))
  examples:
    - {call: "paddle.complex(x, y)", x: "float32[N, 3]", y: "float32[N, 3]"}
    - {call: "paddle.complex(x, y)", x: "float64[N, 1]", y: "float64[H]"}
    - {call: "paddle.complex(x, y)", x: "float32[]", y: "float32[]"}

real:
  inputs: [x]
  emit: x
  complex: real(x)
  examples:
    - {call: "paddle.real(x)", x: "complex64[N, 3]"}

imag:
  inputs: [x]
  emit: imag(x)
  complex: imag(x)
  examples:
    - {call: "paddle.imag(x)", x: "complex128[N, 3]"}

conj:
  inputs: [x]
  emit: x
  complex: complex_of(real(x), -imag(x))
  examples:
    - {call: "paddle.conj(x), paddle.conj(y) * 2", x: "complex64[N, 3]", y: "float32[N]"}

angle:
  inputs: [x]
  emit: Where(IsNaN(x), x, like(x < 0, x) * pi)
  complex: pd.atan2(imag(x), real(x))
  examples:
    - {call: "paddle.angle(x), paddle.angle(y)", x: "complex64[N, 5]", y: "complex64[5] = [0, -1, 1j, -1j, 1]"}
    - {call: "paddle.angle(x)", x: "float32[5] = [-1, 0, 2, nan, -inf]"}

as_complex:
  inputs: [x]
  emit: unpacked(reshape(x, [*sizes(x)[:-1], 2]))
  examples:
    - {call: "paddle.as_complex(x)", x: "float32[N, 3, 2]"}

as_real:
  inputs: [x]
  emit: packed(x)
  complex: packed(x)
  examples:
    - {call: "paddle.as_real(x)", x: "complex128[N, 3]"}
