# Ops that few engines lack, by their definitions.
define:
  # The greatest value where that is finite, which keeps exponentials in range.
  shift_of(x, axes):
    let: {greatest: "ReduceMax(x, axes)"}
    emit: Where(Abs(greatest) < inf, greatest, 0)

rewrites:
  - match: Sigmoid(x)
    emit: 1 / (Exp(-x) + 1)
    examples: [{x: "float32[N, 3]"}]

  - match: LogSoftmax(x, axis=axis)
    let: {shifted: "x - ReduceMax(x, [axis])"}
    emit: shifted - Log(ReduceSum(Exp(shifted), [axis]))
    examples: [{x: "float32[N, 3] in -300..300", axis: -1}]

  - match: ReduceLogSumExp(x, axes, keepdims=keepdims)
    when: is_float(x)
    let: {shift: "shift_of(x, axes)"}
    emit: ReduceSum(Log(ReduceSum(Exp(x - shift), axes)) + shift, axes, keepdims=keepdims)
    examples: [{x: "float32[N, 3] in -300..300", axes: [1], keepdims: 0}]

  - match: ReduceL1(x, axes, keepdims=keepdims)
    emit: ReduceSum(Abs(x), axes, keepdims=keepdims)
    examples:
      - {x: "float32[N, 3]", axes: [1]}
      - {x: "float32[N, 3]", axes: [0], keepdims: 0}

  - match: ReduceL2(x, axes, keepdims=keepdims)
    when: is_float(x)
    emit: Sqrt(ReduceSum(x * x, axes, keepdims=keepdims))
    examples:
      - {x: "float32[N, 3]", axes: [1]}
      - {x: "float32[N, 3]", axes: [0], keepdims: 0}

  - match: ReduceSumSquare(x, axes, keepdims=keepdims)
    emit: ReduceSum(x * x, axes, keepdims=keepdims)
    examples:
      - {x: "float32[N, 3]", axes: [1]}
      - {x: "float32[N, 3]", axes: [0], keepdims: 0}

  - match: a @ b
    when: a.rank == b.rank == 1 or not is_float(a)
    lower:
      - when: b.rank == 1
        emit: ReduceSum(a * b, [-1], keepdims=0)
      - emit: ReduceSum(unsqueeze(a, [-1]) * (b if a.rank == 1 else unsqueeze(b, [-3])), [-2], keepdims=0)
    examples: [{a: "float32[3]", b: "float32[3]"}, {a: "int64[N, 2, 3]", b: "int64[3, 4]"}, {a: "int32[3]", b: "int32[N, 3, 4]"}]

  - match: Gemm(a, b, c, alpha=alpha, beta=beta, transA=turns_a, transB=turns_b)
    when: is_float(a)
    let: {product: "scaled(transposed_if(turns_a, a) @ transposed_if(turns_b, b), alpha)"}
    emit: product if c is None else product + scaled(c, beta)
    examples: [{a: "float32[N, 3]", b: "float32[4, 3]", c: "float32[4]", alpha: 2.0, beta: 0.5, turns_b: 1}]

  - match: Compress(x, condition, axis=axis)
    let: {places: "Squeeze(NonZero(condition), [0])"}
    emit: Gather(flatten(x), places) if axis is None else Gather(x, places, axis=axis)
    examples: [{x: "float32[N, 3]", condition: "bool[3] = [1, 0, 1]", axis: 1}, {x: "float32[2, 2]", condition: "bool[3] = [0, 1, 1]"}]
