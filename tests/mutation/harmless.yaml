# The mutants that no example can tell from the spec: by reason, then by file.

another form with the same values, chosen for speed or for other engines:
  specs/expansions/bits.yaml:
  - x.rank == 0 -> x.rank != 0
  - 2 ** 62 -> 62 ** 2
  - 0 <= known(x) < 2 ** 62 -> 0 <= known(x) > 2 ** 62
  specs/expansions/comparisons.yaml:
  - opset >= 11 -> opset <= 11
  specs/expansions/movement.yaml:
  - mode != 'DCR' -> mode == 'DCR'
  specs/expansions/randomness.yaml:
  - x.dtype == 'float64' -> x.dtype != 'float64'
  - model.dtype != 'float32' -> model.dtype == 'float32'
  specs/ops/quantization.yaml:
  - x.dtype == 'float32' -> x.dtype != 'float32'
  - x.dtype != 'float32' -> x.dtype == 'float32'
  - scale.dtype == 'float32' -> scale.dtype != 'float32'
  - min(known(flatten(scale))) > 1e-30 -> min(known(flatten(scale))) < 1e-30
  - min(known(flatten(scale))) >= 0 -> min(known(flatten(scale))) <= 0
  - ReduceMax(Abs(x), others, keepdims=0) -> ReduceMax(Abs(x), others)
  specs/ops/activation.yaml:
  - x.dtype == 'float64' -> x.dtype != 'float64'
  - x.dtype == 'float32' -> x.dtype != 'float32'
  - alpha > 0 -> alpha < 0
  specs/ops/attention.yaml:
  - lead >= 0 -> lead <= 0
  specs/ops/convolution.yaml:
  - 0 <= cells < stride -> 0 >= cells < stride
  - 0 <= cells < stride -> 0 <= cells > stride
  specs/ops/decomposition.yaml:
  - size(x, -2) < size(x, -1) -> size(x, -2) > size(x, -1)
  specs/ops/dropout.yaml:
  - known(p) == 0 -> known(p) != 0
  specs/ops/indexing.yaml:
  - index.dtype == 'int32' -> index.dtype != 'int32'
  - 0 <= padding_idx < size(weight, 0) -> 0 <= padding_idx > size(weight, 0)
  specs/ops/normalization.yaml:
  - alpha > 0 -> alpha < 0
  - beta > 0 -> beta < 0
  - parameter.dtype != 'float32' -> parameter.dtype == 'float32'
  specs/ops/padding.yaml:
  - 0 <= min(axis[1:]) -> 0 >= min(axis[1:])
  - max(axis[1:]) <= axis[0] -> max(axis[1:]) >= axis[0]
  specs/ops/pooling.yaml:
  - 0 <= min(head, tail) -> 0 >= min(head, tail)
  - max(head, tail) < width -> max(head, tail) > width
  - 0 < n <= e -> 0 > n <= e
  - 0 < n <= e -> 0 < n >= e
  - e % n -> n % e
  specs/ops/updates.yaml:
  - x.rank - first.rank -> first.rank - x.rank
  - len(indices) == 1 -> len(indices) != 1
  - first.dtype == 'bool' -> first.dtype != 'bool'
  - first.shape == x.shape[:first.rank] -> first.shape != x.shape[:first.rank]
  - surplus == 1 -> surplus != 1
  specs/optimizations/merging.yaml:
  - x.shape[axis] != 1 -> x.shape[axis] == 1

a result of one element, which broadcasts or is reshaped:
  specs/ops/custom_ops.yaml:
  - ReduceSum(samples * unsqueeze(Gather(weights, level, axis=2), [1]), [3], keepdims=0) -> ReduceSum(samples * unsqueeze(Gather(weights,
    level, axis=2), [1]), [3])
  specs/ops/counting.yaml:
  - ReduceMin(Where(IsNaN(x), inf, x) if is_float(x) else x, keepdims=False) -> ReduceMin(Where(IsNaN(x), inf, x) if is_float(x) else x)
  - ReduceMax(Where(IsNaN(x), -inf, x) if is_float(x) else x, keepdims=False) -> ReduceMax(Where(IsNaN(x), -inf, x) if is_float(x) else x)
  - ReduceMax(Concat(places + 1, [minlength], axis=0), keepdims=False) -> ReduceMax(Concat(places + 1, [minlength], axis=0))
  - ReduceSum(counts, keepdims=False) -> ReduceSum(counts)
  specs/ops/repetition.yaml:
  - ReduceSum(counts, keepdims=0) -> ReduceSum(counts)
  specs/ops/statistics.yaml:
  - ReduceSumSquare(x, keepdims=False) -> ReduceSumSquare(x)

the same values by the algebra:
  specs/expansions/reductions.yaml:
  - again(cast(x, 'int32'), axes, noop_with_empty_axes=0) -> again(cast(x, 'int32'), axes)
  specs/ops/counting.yaml:
  - Concat(places + 1, [minlength], axis=0) -> Concat([minlength], places + 1, axis=0)
  specs/ops/decomposition.yaml:
  - below - transposed(below) -> transposed(below) - below
  - x @ solution - y -> y - x @ solution
  specs/ops/diagonals.yaml:
  - Compress(main + offset, (column >= 0) & (column < columns), axis=0) -> Compress(main + offset, (column >= 0) & (column < columns))
  specs/ops/encoding.yaml:
  - Concat(flatten(x), [0], axis=0) -> Concat([0], flatten(x), axis=0)
  specs/ops/indexing.yaml:
  - Compress(flatten(broadcast(x, mask)), flatten(broadcast(mask, x)), axis=0) -> Compress(flatten(broadcast(x, mask)), flatten(broadcast(mask, x)))
  - Transpose(NonZero(cast(condition, 'bool')), perm=[1, 0]) -> Transpose(NonZero(cast(condition, 'bool')))
  - Transpose(NonZero(cast(real(condition), 'bool') | cast(imag(condition), 'bool')), perm=[1, 0]) -> Transpose(NonZero(cast(real(condition), 'bool') | cast(imag(condition), 'bool')))
  specs/ops/logic.yaml:
  - x - y -> y - x
  specs/ops/loss.yaml:
  - label - ignore_index -> ignore_index - label
  specs/ops/normalization.yaml:
  - x - ReduceMean(x, list(axes)) -> ReduceMean(x, list(axes)) - x
  - x.rank > 2 -> x.rank < 2
  specs/ops/statistics.yaml:
  - x - ReduceMean(x, axes, keepdims=True) -> ReduceMean(x, axes, keepdims=True) - x
  - x - y -> y - x
  specs/ops/trigonometry.yaml:
  - 1 - Abs(a) -> Abs(a) - 1

the list of counts is empty, which also means one window:
  specs/ops/pooling.yaml:
  - x.rank - 2 -> 2 - x.rank

only the range of a random seed:
  specs/ops/random.yaml:
  - 2 ** 31 -> 31 ** 2

a write gives an empty array its own dtype:
  specs/ops/tensor_array.yaml:
  - SequenceEmpty(dtype=recorded_dtype() or dtype or 'float32') -> SequenceEmpty()

tests/fit/test_randomness.py checks that a seed is kept, which no reference can draw alike:
  specs/expansions/randomness.yaml:
  - RandomUniformLike(chances, seed=seed) -> RandomUniformLike(chances)
  - RandomUniformLike(full([size(logits, 0), samples, 1], 0, 'float64'), seed=seed) -> RandomUniformLike(full([size(logits, 0), samples, 1], 0, 'float64'))
  - RandomNormalLike(cast(0, 'float32'), mean=mean, scale=scale, seed=seed, dtype=y.dtype) -> RandomNormalLike(cast(0, 'float32'), mean=mean, scale=scale, dtype=y.dtype)
  - RandomUniformLike(cast(0, 'float32'), low=low, high=high, seed=seed, dtype=y.dtype) -> RandomUniformLike(cast(0, 'float32'), low=low, high=high, dtype=y.dtype)

the fitter casts the result to the old dtype:
  specs/expansions/randomness.yaml:
  - RandomNormalLike(cast(0, 'float32'), mean=mean, scale=scale, seed=seed, dtype=y.dtype) -> RandomNormalLike(cast(0, 'float32'), mean=mean, scale=scale, seed=seed)
  - RandomUniformLike(cast(0, 'float32'), low=low, high=high, seed=seed, dtype=y.dtype) -> RandomUniformLike(cast(0, 'float32'), low=low, high=high, seed=seed)
  - again(full(sizes(model), 0, 'float32'), dtype=y.dtype if is_wide(y.dtype) else 'float32') -> again(full(sizes(model), 0, 'float32'))

only an engine that divides through a reciprocal finds too small a quotient:
  specs/expansions/arithmetic.yaml:
  - rough - unit -> unit - rough
