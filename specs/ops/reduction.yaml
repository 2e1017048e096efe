define:
  summed(x, axis, dtype, keepdim):
    let:
      source, axes, keep: with_known_axes(x, axis, keepdim)
      total: exact_sum(cast(source, dtype or ("int64" if x.dtype in ("bool", "int32") else x.dtype)), axes, keep)
    emit: as_reduced(total, x, axis, keepdim)
  product(x, axis, keepdim):
    let:
      source, axes, keep: with_known_axes(x, axis, keepdim)
    emit: as_reduced(ReduceProd(source, reduction_axes(source, axes), keepdims=keep), x, axis, keepdim)
  complex_sum(x, axis, dtype, keepdim):
    - when: dtype is not None and not is_complex(dtype)
      emit: summed(real(x), axis, dtype, keepdim)
    - let: {part: part_dtype(dtype or x.dtype)}
      emit: complex_of(summed(real(x), axis, part, keepdim), summed(imag(x), axis, part, keepdim))
  any_sum(x, axis, dtype, keepdim): >
    complex_sum(x, axis, dtype, keepdim) if is_complex(dtype or x.dtype) or is_complex(x)
    else summed(x, axis, dtype, keepdim)
  all_true(x, axis, keepdim): ReduceMin(is_nonzero(x), reduction_axes(real(x), axis), keepdims=keepdim)
  any_true(x, axis, keepdim): ReduceMax(is_nonzero(x), reduction_axes(real(x), axis), keepdims=keepdim)

sum:
  inputs: [x, axis: sizes]
  attrs: [dtype: optional dtype, keepdim: bool]
  emit: any_sum(x, axis, dtype, keepdim)
  complex: any_sum(x, axis, dtype, keepdim)
  examples:
    - {call: "x.sum(), x.sum(-1), x.sum([]), x.sum(0)", x: "float32[Z, 4]"}
    - {call: "x.sum(0, 'int32'), x.sum(1, 'float64')", x: "float32[N, 4]"}
    - {call: "x.sum(axes), x.sum(axes, keepdim=True)", x: "float32[N, 3, 4]", axes: "int64[2] = [-1, 0]"}
    - {call: "x.sum([0, -1], keepdim=True)", x: "bool[N, 3, 4]"}
    - {call: "x.sum(1), y.sum()", x: "int64[N, 3] = [2**60 + 1, 2, -2**55 - 7]", y: "int32[3] = [2**31 - 1]"}
    - {call: "x.sum(0), x.sum(-1, keepdim=True)", x: "float64[]"}
    - {call: "x.sum(-1), x.sum(dtype='float32'), x.real().sum(dtype='complex128')", x: "complex64[N, 3]"}

nansum:
  inputs: [x]
  attrs: [axis: ints, dtype: optional dtype, keepdim: bool]
  emit: any_sum(Where(IsNaN(x), 0, x) if is_float(x) else x, axis, dtype, keepdim)
  complex:
    let:
      is_missing: IsNaN(real(x)) | IsNaN(imag(x))
    emit: complex_sum(complex_of(Where(is_missing, 0, real(x)), Where(is_missing, 0, imag(x))), axis, dtype, keepdim)
  examples:
    - {call: "paddle._C_ops.nansum(x, [-1], None, True)", x: "float32[N, 3] = [1, nan, 2, inf, nan]"}
    - {call: "paddle._C_ops.nansum(x, [], None, False)", x: "int32[N, 3]"}
    - {call: "paddle._C_ops.nansum(x, [], None, False)", x: "complex64[3] = [1 + 2j, complex(3, nan), 1j]"}

reduce_as:
  inputs: [x, target]
  parts: [x, target]
  let:
    extra: x.rank - target.rank
    kept: sizes(target)
    # Each axis becomes two, of which the first is summed. So sizes may turn out to be 1 at run time.
    pairs: "[[choose(equal(new, 1), old, 1), new] for old, new in zip(sizes(x)[extra:], kept)]"
    split: reshape(x, [prod(sizes(x)[:extra]), *[count for pair in pairs for count in pair]])
  emit: summed(split, [0, *range(1, split.rank, 2)], None, False)
  examples:
    - {call: "paddle.reduce_as(x, y) + y", x: "float32[N, 3, H]", y: "float32[3, 1]"}
    - {call: "paddle.reduce_as(x, y), y * 2", x: "int32[2, 3, 4]", y: "int32[M, 4]"}

mean:
  inputs: [x, axis: sizes]
  attrs: [keepdim: bool]
  parts: [x]
  let:
    source, axes, keep: with_known_axes(x, axis, keepdim)
  lower:
    - when: x.dtype == "bool"
      emit: as_reduced(any_true(source, axes, keep), x, axis, keepdim)
    - let:
        plain: ReduceMean(source, reduction_axes(source, axes), keepdims=keep)
        average: unless_empty(plain, reduction_count(source, axes), nan) if is_float(x) else plain
      emit: as_reduced(average, x, axis, keepdim)
  examples:
    - {call: "x.mean(axis)", x: "float32[N, 3, 4]", axis: "int64[] = -2"}
    - {call: "x.mean(-1), x.mean([0, 2], keepdim=True), x.mean()", x: "float32[Z, 3, 4]"}
    - {call: "x.mean(1), y.mean(1)", x: "int64[N, 4]", y: "bool[N, 2]"}
    - {call: "x.mean(0), y.mean(0)", x: "float64[]", y: "complex64[N, 2]"}

mean_all:
  inputs: [x]
  parts: [x]
  emit: pd.mean(x, [], keepdim=False)
  examples:
    - {call: "paddle._C_ops.mean_all(x)", x: "float32[N, 4]"}

prod:
  inputs: [x, axis: sizes]
  attrs: [keepdim: bool, reduce_all: bool]
  emit: product(x, [] if reduce_all else axis, keepdim)
  complex:
    let:
      axes: "[] if reduce_all else axis"
      length: product(hypot(real(x), imag(x)), axes, keepdim)
      angle: summed(pd.atan2(imag(x), real(x)), axes, None, keepdim)
    emit: complex_of(length * Cos(angle), length * Sin(angle))
  limits: ONNX Runtime multiplies integers as doubles, so it rounds products past 2^53 and does not wrap around.
  examples:
    - {call: "x.prod(), x.prod(-1), x.prod([0, 1], keepdim=True)", x: "float32[Z, 3, 2]"}
    - {call: "x.prod(1), y.prod(0)", x: "int64[N, 4]", y: "float64[]"}
    - {call: "x.prod(-1)", x: "complex128[N, 3]"}

max:
  inputs: [x, axis: sizes]
  attrs: [keepdim: bool]
  let:
    source, axes, keep: with_known_axes(x, axis, keepdim)
  emit: as_reduced(ReduceMax(source, reduction_axes(source, axes), keepdims=keep), x, axis, keepdim)
  limits: ONNX Runtime may pass over a NaN, which Paddle returns.
  examples:
    - {call: "x.max(1), x.max(), x.max([0, -1], keepdim=True)", x: "float32[N, 3, 4]"}
    - {call: "x.max(axis), x.min(axis, keepdim=True), x.prod(axis)", x: "float32[N, 3]", axis: "int64[1] = [1]"}
    - {call: "x.max(-1), y.max(0)", x: "int64[N, 2] = [2**60, 2**60 + 1]", y: "float32[]"}

min:
  inputs: [x, axis: sizes]
  attrs: [keepdim: bool]
  let:
    source, axes, keep: with_known_axes(x, axis, keepdim)
  emit: as_reduced(ReduceMin(source, reduction_axes(source, axes), keepdims=keep), x, axis, keepdim)
  limits: ONNX Runtime may pass over a NaN, which Paddle returns.
  examples:
    - {call: "x.min(1), x.min(), x.min([0, -1], keepdim=True)", x: "int32[N, 3, 4]"}

amax:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool]
  emit: pd.max(x, axis, keepdim=keepdim)
  limits: ONNX Runtime may pass over a NaN, which Paddle returns.
  examples:
    - {call: "x.amax(-1), x.amax(keepdim=True)", x: "float64[N, 4]"}

amin:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool]
  emit: pd.min(x, axis, keepdim=keepdim)
  limits: ONNX Runtime may pass over a NaN, which Paddle returns.
  examples:
    - {call: "x.amin([0, 2]), x.amin()", x: "float32[N, 3, 4]"}

all:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool]
  emit: all_true(x, axis, keepdim)
  complex: all_true(x, axis, keepdim)
  misrecorded: the file gives the operand's dtype, not bool
  examples:
    - {call: "x.all(1), x.all(0), x.all(keepdim=True)", x: "bool[Z, 2]"}
    - {call: "x.all(-1), y.all(-1)", x: "float32[2, 2] = [0.5, nan, 0, 1]", y: "complex64[2, 2] = [1j, 1, 0, 1]"}

any:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool]
  emit: any_true(x, axis, keepdim)
  complex: any_true(x, axis, keepdim)
  misrecorded: the file gives the operand's dtype, not bool
  examples:
    - {call: "x.any(1), x.any(0), x.any(keepdim=True)", x: "bool[Z, 2]"}
    - {call: "x.any(), y.any(-1)", x: "int64[]", y: "complex64[2, 2] = [1j, 0, 0, 0]"}

logsumexp:
  inputs: [x]
  attrs: [axis: ints, keepdim: bool, reduce_all: bool]
  let:  # ONNX Runtime's ReduceLogSumExp underflows when the first element is masked with -inf
    axes: None if reduce_all else reduction_axes(x, axis)
    top: ReduceMax(x, axes, keepdims=True)
    logs: Log(ReduceSum(Exp(x - top), axes, keepdims=True)) + top
  emit: logs if keepdim else squeeze(logs, axes or range(x.rank))
  examples:
    - {call: "x.logsumexp(-1), x.logsumexp(), x.logsumexp([0, 1], True)", x: "float32[Z, 3, 4] in -200..200"}
    - {call: "x.logsumexp(1), y.logsumexp()", x: "float64[2, 2] = [-inf, -900, 1, inf]", y: "float32[]"}
