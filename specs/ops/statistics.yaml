define:
  squared_deviations(x, axis, keepdim):
    let:
      axes: reduction_axes(x, axis)
    emit: ReduceSumSquare(x - ReduceMean(x, axes, keepdims=True), axes, keepdims=keepdim)
  vector_norm(x, p, axis, keepdim):
    let:
      axes: reduction_axes(x, axis)
      count: reduction_count(x, axis)
    lower:
      - when: p == 2
        emit: ReduceL2(x, axes, keepdims=keepdim)
      - when: p == 1
        emit: ReduceL1(x, axes, keepdims=keepdim)
      - when: p == 0
        emit: ReduceSum(like(is_nonzero(x), x), axes, keepdims=keepdim)
      - when: abs(p) == inf
        let:
          extreme: ReduceMax(Abs(x), axes, keepdims=keepdim) if p > 0 else ReduceMin(Abs(x), axes, keepdims=keepdim)
        # The sum is never the smaller. It brings in a NaN, which ReduceMax may pass over.
        emit: unless_empty(Min(extreme, ReduceL1(x, axes, keepdims=keepdim)), count, 0)
      - let:
          norm: ReduceSum(Abs(x) ** p, axes, keepdims=keepdim) ** (1 / p)
        emit: norm if p > 0 else unless_empty(norm, count, 0)

var:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool, correction: float]
  skip: {unbiased: the correction says the same}
  let:
    count: like(reduction_count(x, axis), x)
    freedom: count - correction
    variance: squared_deviations(x, axis, keepdim) / Max(freedom, 0)
  emit: variance if correction <= 1 else Where((freedom < 0) & (count > 0), 0, variance)
  examples:
    - {call: "x.var(), paddle._C_ops.var(x, [0, -1], True, False, 0.0)", x: "float32[M, 3, 4] in 100..101"}
    - {call: "[paddle._C_ops.var(x, [0], False, True, c) for c in (0.0, 1.0, 2.0, 2.5)]", x: "float64[Z, 2]"}

std:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool, unbiased: bool, correction: float]
  emit: Sqrt(pd.var(x, axis=axis, keepdim=keepdim, unbiased=unbiased, correction=correction))
  examples:
    - {call: "x.std(0), paddle._C_ops.std(x, [-1], True, True, 1.0)", x: "float32[M, 4]"}

variance:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool]
  emit: squared_deviations(x, axis, keepdim) / like(reduction_count(x, axis), x)
  examples:
    - {call: "paddle._C_ops.variance(x, [0], True), paddle._C_ops.variance(x, [], False)", x: "float32[N, 4]"}

p_norm:
  inputs: [x]
  attrs: [porder: float, axis: int, keepdim: bool, asvector: bool]
  skip: {epsilon: only the gradient uses it}
  emit: vector_norm(x, porder, None if asvector else [axis], keepdim)
  examples:
    - {call: "[paddle.linalg.vector_norm(x, p, 0) for p in (0, 1, 2, 3.5, -1, inf, -inf)]", x: "float32[Z, 4]"}
    - {call: "[paddle.linalg.vector_norm(x, p, keepdim=True) for p in (0, 2, inf)]", x: "float64[N, 2] = [0, 1, -3]"}
    - {call: "F.normalize(x), paddle.linalg.vector_norm(y)", x: "float32[N, 4, H]", y: "float32[]"}

frobenius_norm:
  inputs: [x, axis: ints]
  attrs: [keep_dim: bool, reduce_all: bool]
  emit: vector_norm(x, 2, None if reduce_all else axis, keep_dim)
  limits: Complex tensors are refused; Paddle sums their squares, not their squared lengths.
  examples:
    - {call: "paddle.linalg.matrix_norm(x), paddle.linalg.norm(x, 'fro', [0, 1], True)", x: "float32[N, 3, H]"}

l1_norm:
  inputs: [x]
  emit: vector_norm(x, 1, None, False)
  examples:
    - {call: "paddle._C_ops.l1_norm(x)", x: "float32[N, 4]"}

squared_l2_norm:
  inputs: [x]
  emit: reshape(ReduceSumSquare(x, keepdims=False), [1])
  examples:
    - {call: "paddle._C_ops.squared_l2_norm(x)", x: "float32[N, 4]"}

dist:
  inputs: [x, y]
  attrs: [p: float]
  emit: vector_norm(x - y, p, None, False)
  examples:
    - {call: "[paddle.dist(x, y, p) for p in (0, 1, 2, 0.5, inf, -inf)]", x: "float32[N, 1, 4]", y: "float32[3, 1]"}
    - {call: "[paddle.dist(x, y, p) for p in (0, inf, -inf)]", x: "float32[3] = [1, 2, nan]", y: "float32[3] = [1]"}

norm:
  inputs: [x]
  attrs: [axis: int, epsilon: float]
  skip: {is_test: it only decides whether the norms are kept}
  let:
    norms: Sqrt(ReduceSumSquare(x, reduction_axes(x, [axis]), keepdims=True) + epsilon)
  emit: x / norms, norms
  examples:
    - {call: "paddle._C_ops.norm(x, 1, 0.5, False)[0]", x: "float32[N, 4, H]"}

renorm:
  inputs: [x]
  attrs: [p: float, axis: int, max_norm: float]
  let:
    others: "[other for other in range(x.rank) if other != axis_in(x, axis)]"
    norms: (ReduceSum(Abs(x) ** p, others, keepdims=True) if others else Abs(x) ** p) ** (1 / like(p, x))
  emit: x * Where(norms > max_norm, max_norm / norms, 1)
  examples:
    - {call: "paddle.renorm(x, 1, -1, 6.5), paddle.renorm(x, 2.5, 0, 2.5)", x: "float32[N, 3, 4]"}
    - {call: "paddle.renorm(x, 2, 0, 1)", x: "float64[H]"}

clip_by_norm:
  inputs: [x]
  attrs: [max_norm: float]
  let:
    norm: vector_norm(x, 2, None, False)
  emit: x * Where(norm <= max_norm, 1, max_norm / norm)
  examples:
    - {call: "[paddle._C_ops.clip_by_norm(x, limit) for limit in (1.0, 50.0)]", x: "float32[N, 4]"}
