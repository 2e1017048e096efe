define:
  rotated(x, track): {expects: x.rank >= 2, pattern: orthogonal.rotate_columns}
  reflected(x, is_complete): {expects: x.rank >= 2, pattern: orthogonal.reflect_columns}
  column_lengths(x): Sqrt(ReduceSum(x * x, [-2], keepdims=False))
  epsilon(x): 2.0 ** (-52 if part_dtype(x) == "float64" else -23)
  # In float64, the greatest first.
  real_spectrum(x):
    let:
      tall: transposed(x) if is_static(sizes(x)[-2:]) and size(x, -2) < size(x, -1) else x
    emit: TopK(column_lengths(rotated(tall, False)[0]), [min(sizes(x)[-2:])])[0]
  # The real form of a complex matrix has each singular value or eigenvalue twice.
  every_other(x): Gather(x, iota(size(x, -1) // 2) * 2, axis=-1)
  spectrum(x): every_other(real_spectrum(real_form(real(x), imag(x)))) if is_complex(x) else real_spectrum(x)
  singular_values(x): cast(spectrum(x), part_dtype(x))
  # The Hermitian matrix that one triangle stands for, as a real one.
  mirrored(x, uplo):
    let:
      a, b: (real(x), imag(x)) if uplo == "L" else (transposed(real(x)), transposed(imag(x)))
      symmetric: Trilu(a, upper=False) + transposed(Trilu(a, -1, upper=False))
      below: Trilu(b, -1, upper=False)
    emit: real_form(symmetric, below - transposed(below)) if is_complex(x) else symmetric
  # Shifted by twice its norm, a symmetric matrix has no negative eigenvalue, and so has them as its singular values.
  shifted(x, uplo):
    let:
      matrix: cast(mirrored(x, uplo), "float64")
      places: iota(size(matrix, -1))
      shift: Sqrt(ReduceSum(matrix * matrix, [-2, -1])) * 2
    emit: "[Where(Equal(places, unsqueeze(places, [1])), matrix + shift, matrix), squeeze(shift, [-1])]"
  eigenvalues(x, uplo):
    let:
      matrix, shift: shifted(x, uplo)
      rising: flip(real_spectrum(matrix), [-1]) - shift
    emit: every_other(rising) if is_complex(x) else rising
  # Without `rtol`, the relative tolerance is that of rounding, but only where `atol` is not positive.
  rank_of(x, atol, rtol, hermitian):
    let:
      values: Abs(eigenvalues(x, "L")) if hermitian else spectrum(x)
      floor: unsqueeze(like(atol, values), [-1])
      rounding: like(max(sizes(real(x))[-2:]), values) * epsilon(x)
      relative: Where(floor > 0, 0, rounding) if rtol is None else unsqueeze(like(rtol, values), [-1])
      limit: Max(floor, relative * ReduceMax(values, [-1]))
    emit: ReduceSum(cast(values > limit, "int64"), [-1], keepdims=False)
  rank_above(x, tol, use_default_tol, hermitian): >
    rank_of(x, 0, None, hermitian) if use_default_tol else rank_of(x, tol, 0, hermitian)
  hermitian_values(x, uplo): cast(eigenvalues(x, uplo), part_dtype(x))
  columns_in(order, x): GatherElements(x, expand(unsqueeze(order, [-2]), [*sizes(x)[:-1], size(order, -1)]), axis=-1)
  # Empty unless the system is overdetermined and, as far as the driver can tell, of full rank.
  residuals(squares, height, width, rank, driver):
    - when: driver == "gelsy" or (is_static(height, width) and height <= width)
      emit: full([0], 0, squares.dtype)
    - when: squares.rank == 1
      let:
        is_given: (cast(height, "int64") > width) & (Equal(rank, width) | (driver == "gels"))
      emit: narrow(squares, 0, 0, Where(is_given, size(squares, 0), 0))
    - emit: squares if driver == "gels" and is_static(height, width) else None

svdvals:
  inputs: [x]
  emit: singular_values(x)
  examples:
    - {call: "paddle.linalg.svdvals(x)", x: "float64[N, H, W]", opset: 10}
    - {call: "paddle.linalg.svdvals(x), paddle.linalg.svdvals(y)", x: "float32[3, 3] = [1]", y: "float32[1, 2] = [0]"}

svd:
  inputs: [x]
  attrs: [full_matrices: bool, signs_cancel: bool]  # the second is from normalize/vector_signs.py
  misrecorded: the singular values of a complex matrix are recorded as complex
  lower:
    - when: not wanted(0) and not wanted(2)
      emit: None, singular_values(x)
    - when: full_matrices or not signs_cancel
      refuse: singular vectors are defined only up to their signs, which would differ from Paddle's
    - let:
        scaled_u, v: rotated(x, True)
        values, order: TopK(column_lengths(scaled_u), [min(sizes(x)[-2:])])
        u: columns_in(order, scaled_u) / unsqueeze(Where(values > 0, values, 1), [-2])
      emit: like(u, x), like(values, x), like(transposed(columns_in(order, v)), x)
  complex: None, singular_values(x)
  examples:
    - {call: "paddle.linalg.svd(x)[1], paddle.linalg.svd(y)[1]", x: "float32[N, 3, 5]", y: "complex128[4, 3]"}
    - {call: "paddle.linalg.pinv(x), paddle.linalg.pinv(y, 1e-5)", x: "float64[2, 3, 5]", y: "float32[4, 2] = [1, 2]"}
    - {call: "u, s, vh = paddle.linalg.svd(x); u @ vh", x: "float64[N, H, W]", opset: 10}
    - {call: "u, s, vh = paddle.linalg.svd(x); vh @ u", x: "float32[3, 3]", refused: up to their signs}
    - {call: "paddle.linalg.svd(x)", x: "float32[3, 3]", refused: up to their signs}

eigvalsh:
  inputs: [x]
  attrs: [uplo: [L, U]]
  skip: {is_test: only says whether vectors are kept for the gradient}
  emit: hermitian_values(x, uplo)
  complex: hermitian_values(x, uplo)
  examples:
    - call: paddle.linalg.eigvalsh(x), paddle.linalg.eigvalsh(y, 'U')
      x: float64[N, D, D]
      y: complex64[3, 3]
      opset: 10

eigh:
  inputs: [x]
  attrs: [UPLO: [L, U], signs_cancel: bool]
  lower:
    - when: not wanted(1)
      emit: hermitian_values(x, UPLO)
    - when: not signs_cancel
      refuse: eigenvectors are defined only up to their signs, which would differ from Paddle's
    - let:
        matrix, shift: shifted(x, UPLO)
        stretched, vectors: rotated(matrix, True)
        values, order: TopK(column_lengths(stretched), [size(x, -1)], largest=False)
      emit: like(values - shift, x), like(columns_in(order, vectors), x)
  complex: hermitian_values(x, UPLO)
  examples:
    - {call: "paddle.linalg.eigh(x, 'U')[0], paddle.linalg.eigh(y)[0]", x: "float32[N, 4, 4]", y: "complex128[3, 3]"}
    - {call: "paddle.linalg.pinv(x, hermitian=True)", x: "float64[2, 4, 4]"}
    - {call: "paddle.linalg.eigh(x)", x: "float32[3, 3]", refused: up to their signs}
    - call: values, vectors = paddle.linalg.eigh(x); values, vectors * values @ vectors.T
      x: float64[4, 4]

matrix_rank:
  inputs: [x]
  attrs: [tol: float, use_default_tol: bool, hermitian: bool]
  misrecorded: the rank is recorded as float32
  emit: rank_above(x, tol, use_default_tol, hermitian)
  complex: rank_above(x, tol, use_default_tol, hermitian)
  examples:
    - call: paddle.linalg.matrix_rank(x @ y), paddle.linalg.matrix_rank(x, 2.5)
      x: float32[N, H, 2]
      y: float32[2, W]
      opset: 10
    - {call: "paddle.linalg.matrix_rank(x, 2.0, True)", x: "complex64[N, 4, 4]"}

matrix_rank_tol:
  inputs: [x, atol_tensor]
  attrs: [use_default_tol: bool, hermitian: bool]
  misrecorded: the rank is recorded as float32
  emit: rank_above(x, atol_tensor, use_default_tol, hermitian)
  complex: rank_above(x, atol_tensor, use_default_tol, hermitian)
  examples:
    - {call: "paddle.linalg.matrix_rank(x, t)", x: "float64[3, 4, 4]", t: "float64[2, 3] in 0..4"}

matrix_rank_atol_rtol:
  inputs: [x, atol, rtol: optional]
  attrs: [hermitian: bool]
  misrecorded: the rank is recorded as float32
  emit: rank_of(x, atol, rtol, hermitian)
  complex: rank_of(x, atol, rtol, hermitian)
  examples:
    - call: "[paddle.linalg.matrix_rank(x, atol=a, rtol=r) for a, r in [(1.5, None), (None, 0.5), (2.0, 0.1)]]"
      x: float32[N, 4, 5]
    - call: paddle.linalg.matrix_rank(x, atol=0.0)
      x: float32[3, 3] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    - call: paddle.linalg.matrix_rank(x, atol=1e-12)  # with a floor, rounding sets none
      x: float32[2, 2] = [1, 0, 0, 1e-9]

qr:
  inputs: [x]
  attrs: [mode: [reduced, complete, r]]
  let:
    q, r: reflected(x, mode == "complete")
  emit: (None if mode == "r" else q), r
  examples:
    - {call: "paddle.linalg.qr(x), paddle.linalg.qr(x, 'complete'), paddle.linalg.qr(x, 'r')", x: "float64[N, H, W]"}
    - {call: "paddle.linalg.qr(x)", x: "float32[3, 3] = [2, 1, 0, 0, 0, 3, 0, 4, 1]"}

lstsq:
  inputs: [x, y, rcond: float]
  attrs: [driver: [gels, gelsy, gelsd, gelss]]
  misrecorded: the rank is recorded as float32
  let:
    height, width: sizes(x)[-2:]
    scaled_u, v: rotated(x, True)
    lengths: column_lengths(scaled_u)
    values: TopK(lengths, [min(height, width)])[0]
    cutoff: 0 if driver == "gels" else epsilon(x) if rcond < 0 else rcond
    is_kept: (lengths > ReduceMax(values, [-1]) * cutoff) & (lengths >= ReduceMin(values, [-1]))
    weights: unsqueeze(Where(is_kept, 1 / (lengths * lengths), 0), [-1])
    solution: like(v @ (weights * (transposed(scaled_u) @ like(y, v))), x)
    rank: ReduceSum(cast(is_kept, "int64"), [-1], keepdims=False)
    squares: ReduceSumSquare(x @ solution - y, [-2], keepdims=False)
  emit: solution, residuals(squares, height, width, rank, driver), cast(rank, "int32"), like(values, x)
  examples:
    - {call: "paddle.linalg.lstsq(x, y, 1e-9, 'gelsd')", x: "float64[H, W]", y: "float64[H, 2]", opset: 10}
    - {call: "paddle.linalg.lstsq(x, y, driver='gelss')", x: "float32[4, 2] = [1, 2, 2, 4]", y: "float32[4, 2]"}
    - {call: "paddle.linalg.lstsq(x, y, driver='gels')[:2]", x: "float64[2, 5, 3]", y: "float64[2, 5, 2]"}
    - {call: "paddle.linalg.lstsq(x, y)[:3]", x: "float64[3, 5]", y: "float64[3, 2]"}
    - call: paddle.linalg.lstsq(x, y, 0.1, 'gelsd')
      x: float64[3, 2] = [1, 0, 0, 0.01, 0, 0]
      y: float64[3, 2]

refused:
  the order of a general matrix's eigenvalues, and the signs of its eigenvectors, are LAPACK's own choice:
    [eig, eigvals]
