define:
  oriented(x, is_transposed): transposed_if(is_transposed and x.rank > 1, x)
  interleaved(x, rank, parity): unsqueeze(at_rank(x, rank), range(parity, 2 * rank, 2))
  kronecker(x, y):
    let:
      rank: max(x.rank, y.rank)
      shape: "[a * b for a, b in zip(sizes(at_rank(x, rank)), sizes(at_rank(y, rank)))]"
    emit: reshape(interleaved(x, rank, 1) * interleaved(y, rank, 0), shape)
  turned(x, y, axis):
    let:
      x_next, y_next: "[Gather(v, [1, 2, 0], axis=axis) for v in (x, y)]"
      x_last, y_last: "[Gather(v, [2, 0, 1], axis=axis) for v in (x, y)]"
    emit: x_next * y_last - x_last * y_next
  # The axis 9 stands for the first one of size 3.
  vector_product(x, y, axis):
    let:
      candidates: "[index for index in range(x.rank) if x.shape[index] == 3 or not is_static(size(x, index))]"
    lower:
      - when: axis != 9
        emit: turned(x, y, axis_in(x, axis))
      - when: not candidates
        refuse: no axis has the size 3
      - when: len(candidates) == 1 or x.shape[candidates[0]] == 3
        emit: turned(x, y, candidates[0])
      - let:  # of all such axes, the first has the longest stride
          stride: max([1, *[choose(equal(size(x, index), 3), prod(sizes(x)[index + 1:]), 1) for index in candidates]])
          shape: "[prod(sizes(x)) // (stride * 3), 3, stride]"
        emit: reshape(turned(reshape(x, shape), reshape(y, shape), 1), sizes(x))

matmul:
  inputs: [x, y]
  attrs: [transpose_x: bool, transpose_y: bool]
  emit: oriented(x, transpose_x) @ oriented(y, transpose_y)
  complex:
    let:
      a, b: oriented(real(x), transpose_x), oriented(imag(x), transpose_x)
      c, d: oriented(real(y), transpose_y), oriented(imag(y), transpose_y)
    emit: complex_of(a @ c - b @ d, a @ d + b @ c)
  examples:
    - {call: "x @ w", x: "float32[N, H, 4]", w: "weight float32[4, 5]"}
    - {call: "paddle.matmul(x, y, True, True)", x: "float32[N, 1, 4, 3]", y: "float32[2, 5, 4]"}
    - {call: "paddle.matmul(x, y, transpose_y=True)", x: "float32[N, 4]", y: "float32[4]"}
    - {call: "x @ y", x: "float32[H]", y: "float32[H]"}
    - {call: "x @ y", x: "float32[N, Z]", y: "float32[Z, 3]"}
    - {call: "paddle.matmul(x, y, True)", x: "complex64[N, 4, 3]", y: "complex64[4, 2]"}

bmm:
  inputs: [x, y]
  emit: x @ y
  examples:
    - {call: "paddle.bmm(x, y)", x: "float32[N, H, 4]", y: "float32[N, 4, W]"}

mv:
  inputs: [x, vec]
  emit: x @ vec
  examples:
    - {call: "paddle.mv(x, v)", x: "float64[N, 4]", v: "float64[4]"}

dot:
  inputs: [x, y]
  emit: ReduceSum(x * y, [-1], keepdims=False) if x.rank else x * y
  complex: pd.einsum([x, y], equation="...i,...i->...")
  examples:
    - {call: "paddle.dot(x, y)", x: "float32[N, H]", y: "float32[N, H]"}
    - {call: "paddle.dot(x, y), paddle.dot(z, z)", x: "int32[H]", y: "int32[H]", z: "complex64[H]"}

linear_v2:
  inputs: [input, weight, bias]
  attrs: [transpose_weight: bool]
  emit: input @ oriented(weight, transpose_weight) + bias
  examples:
    - call: paddle._C_ops.linear_v2(x, w, b, False)
      x: float32[N, H, 4]
      w: weight float32[4, 5]
      b: float32[5]
    - {call: "paddle._C_ops.linear_v2(x, w, b, True)", x: "float32[N, 4]", w: "float32[5, 4]", b: "float32[5]"}

legacy_matmul:
  inputs: [x, y]
  attrs: [transpose_x: bool, transpose_y: bool, alpha: float]
  emit: scaled(oriented(x, transpose_x) @ oriented(y, transpose_y), alpha)
  examples:
    - call: raw_op("legacy_matmul", [x, y], [x], transpose_x=False, transpose_y=True, alpha=0.5)
      x: float32[N, 3, 4]
      y: float32[N, 4, 4]

matmul_with_flatten:
  inputs: [x, y]
  attrs: [x_num_col_dims: int, y_num_col_dims: int]
  let:
    rows: reshape(x, [*sizes(x)[:x_num_col_dims], prod(sizes(y)[:y_num_col_dims])])
  emit: reshape(rows @ as_matrix(y, y_num_col_dims), [*sizes(x)[:x_num_col_dims], *sizes(y)[y_num_col_dims:]])
  examples:
    - {call: "paddle._C_ops.matmul_with_flatten(x, y, 2, 1)", x: "float32[N, H, 2, 3]", y: "float32[6, 2, 2]"}

fc:
  also: [gemm_epilogue]
  inputs: [input, w, bias: optional]
  attrs: [in_num_col_dims: int, activation_type: ["", relu, gelu], padding_weights: bool]
  let:
    matrix: Slice(w, [0, 0], [-4, -4]) if padding_weights else w
    weighted: reshape(input, [*sizes(input)[:in_num_col_dims], size(matrix, 0)]) @ matrix
    shift: flatten(bias) if bias is not None and all(extent == 1 for extent in bias.shape[:-1]) else bias
  emit: post_activation(plus(weighted, shift), activation_type, 0.0, 0.0)
  examples:
    - call: paddle._C_ops.fc(x, w, b, 1, '', True)
      x: float32[N, 3]
      w: weight float32[7, 6]
      b: weight float32[2]
    - call: paddle._C_ops.fc(x, w, b, 1, 'relu', False)
      x: float32[N, 2, 3]
      w: weight float32[6, 4]
      b: weight float32[4]
    - call: raw_op("gemm_epilogue", [x, w, None], [x], in_num_col_dims=2, activation_type="", padding_weights=False)
      x: float32[N, H, 3]
      w: weight float32[3, 3]
      expect: x @ w

addmm:
  also: [baddbmm]
  inputs: [input, x, y]
  attrs: [beta: float, alpha: float]
  let:  # as in BLAS, a factor of 0 drops its term, even a NaN
    product: full_like(x @ y, 0) if alpha == 0 else scaled(x @ y, alpha)
  emit: product if beta == 0 else product + scaled(input, beta)
  examples:
    - {call: "paddle.addmm(c, x, y, 0.5, 2.0)", c: "float32[5]", x: "float32[N, 4]", y: "float32[4, 5]"}
    - {call: "paddle.addmm(c, x, y, 0.0)", c: "float32[2, 1] = [nan, 1]", x: "float32[2, 4]", y: "float32[4, 5]"}
    - {call: "paddle.addmm(c, x, x, 2.0, 0.0)", c: "float32[2, 2]", x: "float32[2, 2] = [1, inf]"}
    - {call: "paddle.baddbmm(c, x, y, 0.3)", c: "float64[N, 3, 5]", x: "float64[N, 3, 4]", y: "float64[N, 4, 5]"}
    - {call: "paddle.addmm(c, x, y, 2.0, 0.0)", c: "float32[5]", x: "float32[N, 4]", y: "float32[4, 5]"}

multi_dot:
  inputs: [x: list]
  expects: len(x) > 1 and x[0].rank in (1, 2) and x[-1].rank in (1, 2) and all(m.rank == 2 for m in x[1:-1])
  pattern: matrix_chain.multiply
  examples:
    - {call: "paddle.linalg.multi_dot([a, b, c])", a: "float32[N, 3]", b: "float32[3, 9]", c: "float32[9]"}
    - {call: "paddle.linalg.multi_dot([a, b, b, a])", a: "float64[3]", b: "float64[3, 3]"}
    - {call: "paddle.linalg.multi_dot([a, b])", a: "float32[3]", b: "float32[3, N]"}

bilinear:
  inputs: [x, y, weight, bias: optional]
  let:
    forms: pd.einsum([pd.einsum([x, weight], equation="bi,oij->boj"), y], equation="boj,bj->bo")
  emit: forms if bias is None else forms + bias
  examples:
    - call: F.bilinear(x, y, w, b)
      x: float32[N, 3]
      y: float32[N, 4]
      w: weight float32[5, 3, 4]
      b: float32[1, 5]
    - {call: "F.bilinear(x, y, w)", x: "float64[N, 3]", y: "float64[N, 4]", w: "float64[1, 3, 4]"}

einsum:
  inputs: [x: list]
  attrs: [equation: str]
  pattern: einsum.contract
  complex: {pattern: einsum.contract}
  examples:
    - {call: "paddle.einsum('bhid,bhjd->bhij', q, k)", q: "float32[N, 2, H, 4]", k: "float32[N, 2, W, 4]"}
    - {call: "[paddle.einsum(e, x) for e in ('iji->ji', 'iii', 'ijk->ki', 'i...->...')]", x: "float32[D, D, D]"}
    - {call: "paddle.einsum('...ij,...jk->k...i', x, y)", x: "float64[N, 1, 3, H]", y: "float64[2, H, 4]"}
    - {call: "paddle.einsum('abjk,jkcd->dbca', x, y)", x: "float32[N, 2, M, 3]", y: "float32[M, 1, 2, H]"}
    - call: paddle.einsum('i,j', x, y), paddle.einsum('i,j->', x, y), paddle.einsum('i,i', x, x)
      x: float32[H]
      y: float32[W]
    - {call: "paddle.einsum('ij,jk,kl->il', x, y, y)", x: "complex64[N, 3]", y: "complex64[3, 3]"}

cross:
  inputs: [x, y]
  attrs: [axis: int]
  emit: vector_product(x, y, axis)
  complex:
    let:
      a, b, c, d: real(x), imag(x), real(y), imag(y)
    emit: >
      complex_of(vector_product(a, c, axis) - vector_product(b, d, axis),
                 vector_product(a, d, axis) + vector_product(b, c, axis))
  examples:
    - {call: "paddle.cross(x, y)", x: "int64[2, 3, 3]", y: "int64[2, 3, 3]"}
    - {call: "paddle.cross(x, y)", x: "float32[N, 2, 3]", y: "float32[N, 2, 3]"}
    - {call: "paddle.cross(x, y, axis=-1)", x: "complex64[N, 3]", y: "complex64[N, 3]"}

kron:
  inputs: [x, y]
  emit: kronecker(x, y)
  complex:
    let:
      a, b, c, d: real(x), imag(x), real(y), imag(y)
    emit: complex_of(kronecker(a, c) - kronecker(b, d), kronecker(a, d) + kronecker(b, c))
  examples:
    - {call: "paddle.kron(x, y), paddle.kron(y, x)", x: "int64[N, 2, 3]", y: "int64[H, 2]"}
    - {call: "paddle.kron(x, y), paddle.kron(y, y)", x: "complex64[N]", y: "complex64[]"}

trace:
  inputs: [x]
  attrs: [offset: int, axis1: int, axis2: int]
  parts: [x]
  let:
    pair: axes_in(x, [axis1, axis2])
    matrices: transpose(x, [*[axis for axis in range(x.rank) if axis not in pair], *pair])
    is_diagonal: Equal(iota(size(x, axis2)), unsqueeze(iota(size(x, axis1)), [1]) + offset)
  emit: ReduceSum(Where(is_diagonal, matrices, 0), [-2, -1], keepdims=False)
  examples:
    - {call: "paddle.trace(x), paddle.trace(x, -1, -1, 0), paddle.trace(x, 20, 1, 2)", x: "float32[N, H, 4]"}
    - {call: "paddle.trace(x, 1), paddle.trace(y)", x: "complex64[N, 4]", y: "int32[3, 3]"}
