define:
  factored(x): {expects: x.rank >= 2, pattern: elimination.lu}
  solved(x, y): {expects: x.rank >= 2, pattern: elimination.solve}
  substituted(x, y, upper, unitriangular): {pattern: elimination.substitute}
  lower_factor(x): {expects: x.rank >= 2, pattern: elimination.cholesky}
  row_order(pivots, rows): {pattern: elimination.row_order}
  powered(x, n): {pattern: matrix_chain.power}
  row_numbers(count): unsqueeze(iota(count), [1])
  identity_like(x): expand(like(Equal(row_numbers(size(x, -1)), iota(size(x, -1))), x), sizes(x))
  main_diagonal(x): pd.einsum([narrow(narrow(x, -1, 0, size(x, -2)), -2, 0, size(x, -1))], equation="...ii->...i")
  permutation_matrix(pivots, count, model): >
    like(Equal(row_numbers(count), unsqueeze(row_order(pivots, iota(count)), [-2])), model)
  # A complex system is a real one of twice the size.
  complex_solved(a, b, c, d):
    let:
      both: solved(real_form(a, b), Concat(c, d, axis=-2))
    emit: complex_of(narrow(both, -2, 0, size(a, -1)), narrow(both, -2, size(a, -1)))
  # Paddle takes y for a batch of vectors if its shape is that of x without the last axis.
  is_vector_batch(x, y):
    - when: y.rank == 1 or y.rank != x.rank - 1
      emit: y.rank == 1
    - when: any([is_static(a, b) and a != b for a, b in zip(sizes(x)[:-1], sizes(y))])
      emit: "False"
    - when: all([is_static(a) == is_static(b) for a, b in zip(sizes(x)[:-1], sizes(y))])
      emit: "True"
    - refuse: whether y holds vectors or a matrix depends on dynamic sizes
  # The diagonal of U, with a sign change for each swap of rows: the factors of the determinant.
  signed_pivots(x):
    let:
      factors, pivots: factored(x)
      diagonal: main_diagonal(factors)
    emit: Where(Equal(pivots, iota(size(x, -1))), diagonal, -diagonal)
  sign_and_log(x):
    let:
      factors: signed_pivots(x)
    emit: "[ReduceProd(Sign(factors), [-1], keepdims=False), ReduceSum(Log(Abs(factors)), [-1], keepdims=False)]"

inverse:
  inputs: [x]
  emit: solved(x, identity_like(x))
  complex: complex_solved(real(x), imag(x), identity_like(real(x)), full_like(real(x), 0))
  limits: a singular matrix gives infinities or NaN, where Paddle raises an error
  examples:
    - {call: "paddle.inverse(x)", x: "float64[N, 2, D, D]"}
    - {call: "paddle.inverse(x)", x: "float32[3, 3] = [0, 1, 2, 1e-9, 3, 1, 4, 0, 1]"}
    - {call: "paddle.inverse(x)", x: "complex128[N, 3, 3]"}
    - {call: "x @ paddle.inverse(w)", x: "float32[N, 3]", w: "weight float32[3, 3]"}

solve:
  inputs: [x, y]
  emit: squeeze(solved(x, unsqueeze(y, [-1])), [-1]) if is_vector_batch(x, y) else solved(x, y)
  limits: a singular matrix gives infinities or NaN, where Paddle raises an error
  examples:
    - call: paddle.linalg.solve(x, y), paddle.linalg.solve(x, v)
      x: float64[D, D]
      y: float64[N, D, 2]
      v: float64[D]
    - call: paddle.linalg.solve(x, y), paddle.linalg.solve(x, v)
      x: float64[N, 4, 4]
      y: float64[4, 1]
      v: float64[N, 4]
    - {call: "paddle.linalg.solve(x, y)", x: "float32[2, 1, 3, 3]", y: "float32[4, 3, K]", tolerance: 1.0e-3}

triangular_solve:
  inputs: [x, y]
  attrs: [upper: bool, transpose: bool, unitriangular: bool]
  emit: substituted(transposed_if(transpose, x), y, upper != transpose, unitriangular)
  complex:
    let:
      skipped: int(unitriangular) * (1 if upper else -1)
      kept: "[Trilu(part, skipped, upper=upper) for part in (real(x), imag(x))]"
      a, b: "[transposed_if(transpose, part) for part in kept]"
    emit: complex_solved(a + identity_like(a) if unitriangular else a, b, real(y), imag(y))
  examples:
    - call: paddle.linalg.triangular_solve(x, y), paddle.linalg.triangular_solve(x, y, False, True, True)
      x: complex128[3, 3]
      y: complex128[N, 3, 2]
    - {call: "paddle.linalg.triangular_solve(x, y)", x: "float64[N, D, D]", y: "float64[D, 2]"}
    - {call: "paddle.linalg.triangular_solve(x, y, False, True, True)", x: "float32[3, 3]", y: "float32[N, 3, K]"}
    - {call: "paddle.linalg.triangular_solve(x, y, False)", x: "float32[2, 2] = [1, nan, 2, 3]", y: "float32[2, K]"}

cholesky:
  inputs: [x]
  attrs: [upper: bool]
  emit: transposed(lower_factor(transposed(x))) if upper else lower_factor(x)
  limits: a matrix that is not positive definite gives NaN, where Paddle raises an error
  examples:
    - {call: "paddle.linalg.cholesky(paddle.matmul(x, x, True))", x: "float64[N, H, D]"}
    - {call: "paddle.linalg.cholesky(x), paddle.linalg.cholesky(x, True)", x: "float32[2, 2] = [4, 1, 2, 3]"}

cholesky_solve:
  inputs: [x, y]
  attrs: [upper: bool]
  let:
    left, right: (transposed(y), y) if upper else (y, transposed(y))
  emit: substituted(right, substituted(left, x, False, False), True, False)
  examples:
    - call: paddle.linalg.cholesky_solve(b, u), paddle.linalg.cholesky_solve(b, u, True)
      b: float64[N, D, 2]
      u: float64[D, D] in 1..2

matrix_power:
  inputs: [x]
  attrs: [n: int]
  emit: identity_like(x) if n == 0 else powered(x if n > 0 else pd.inverse(x), abs(n))
  complex:
    - when: n == 0
      emit: complex_of(identity_like(real(x)), full_like(real(x), 0))
    - emit: powered(x if n > 0 else pd.inverse(x), abs(n))
  examples:
    - {call: "[paddle.linalg.matrix_power(x, n) for n in (0, 1, 6, -3)]", x: "float64[2, 4, 4]"}
    - {call: "[paddle.linalg.matrix_power(x, n) for n in (0, -2)]", x: "complex128[3, 3]"}

det:
  inputs: [x]
  emit: Det(x) if x.dtype != "float64" else ReduceProd(signed_pivots(x), [-1], keepdims=False)
  examples:
    - {call: "paddle.linalg.det(x), paddle.linalg.det(y)", x: "float32[N, D, D]", y: "float32[3, 3]", opset: 11}
    - {call: "paddle.linalg.det(x), paddle.linalg.det(y)", x: "float64[N, D, D]", y: "float64[3, 3] = [0, 1, 2]"}

slogdet:
  inputs: [x]
  emit: Concat(*[unsqueeze(part, [0]) for part in sign_and_log(x)], axis=0)
  examples:
    - call: paddle.linalg.slogdet(x), paddle.linalg.slogdet(y)
      x: float32[N, D, D]
      y: float64[3, 3] = [0, 1, 2]

slogdet_v2:
  inputs: [x]
  let:
    sign, logdet: sign_and_log(x)
  emit: sign, logdet
  examples:
    - {call: "tuple(paddle.compat.slogdet(x))", x: "float64[N, 3, 3]"}

lu:
  inputs: [x]
  require: {pivot: true}
  let:
    factors, pivots: factored(x)
    beyond: size(pivots, -1) + 1
    zero_pivots: Where(Equal(main_diagonal(factors), 0), iota(size(pivots, -1)) + 1, beyond)
  emit: factors, cast(pivots + 1, "int32"), cast(ReduceMin(zero_pivots, [-1], keepdims=False) % beyond, "int32")
  examples:
    - {call: "paddle.linalg.lu(x, get_infos=True)", x: "float64[N, H, W]"}
    - {call: "paddle.linalg.lu(x, get_infos=True)", x: "float32[3, 3] = [1, 0, 2, 4, 0, 1, 2, 0, 5]"}

lu_unpack:
  inputs: [x, y]
  attrs: [unpack_ludata: bool, unpack_pivots: bool]
  expects: x.rank >= 2
  let:
    count: min(sizes(x)[-2:])
    rows: row_numbers(size(x, -2))
    unit_lower: Where(rows > iota(count), narrow(x, -1, 0, count), like(Equal(rows, iota(count)), x))
    upper: Trilu(narrow(x, -2, 0, count))
    permutation: permutation_matrix(y, size(x, -2), x) if unpack_pivots else None
  emit: (permutation, unit_lower, upper) if unpack_ludata else permutation
  examples:
    - {call: "paddle.linalg.lu_unpack(x, p)", x: "float64[N, 4, 3]", p: "int32[N, 3] in 1..5"}
    - {call: "paddle.linalg.lu_unpack(x, p)", x: "float32[3, 5]", p: "int32[3] = [3, 3, 3]"}

lu_solve:
  inputs: [b, lu, pivots]
  attrs: [trans: [N, T, C]]
  let:
    permutation: permutation_matrix(pivots, size(lu, -1), lu)
  lower:
    - when: trans == "N"
      emit: substituted(lu, substituted(lu, transposed(permutation) @ b, False, True), True, False)
    - emit: permutation @ substituted(transposed(lu), substituted(transposed(lu), b, False, False), True, True)
  examples:
    - call: "[paddle.linalg.lu_solve(b, lu, p, trans) for trans in 'NT']"
      b: float64[2, 3, 3]
      lu: float64[2, 3, 3]
      p: int32[2, 3] = [2, 3, 3, 3, 2, 3]
    - {call: "paddle.linalg.lu_solve(b, lu, p)", b: "float64[3, 2]", lu: "float64[3, 3]", p: "int32[3] = [2, 3, 3]"}
