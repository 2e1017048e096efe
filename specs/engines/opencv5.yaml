# OpenCV 5's dnn module, with its new engine on the CPU. OpenCV 4's file starts from this one.
define:
  is_image(x, y): x.rank == 4 and x.shape[:2] == y.shape[:2]
  is_stretched(a, b): a.rank != b.rank or any([(m == 1) != (n == 1) for m, n in zip(a.shape, b.shape)])
  # The Floor changes nothing; it marks the numbers that are known to fit into 8 bits.
  is_wrapped(x): made_by(unviewed(x)) == "Floor" and made_by(unviewed(first_operand(unviewed(x)))) == "Cast"
  is_no_longer(a, b, axis):
    - when: a.shape[axis] == b.shape[axis]
      emit: True
    - emit: is_static(size(a, axis), size(b, axis)) and size(a, axis) <= size(b, axis)
  is_row(bias, product): bias.rank <= min(product.rank, 2) and count(bias) in (1, *bias.shape[-1:])

  # Several layers fail on a tensor without elements, so they get one more along each axis that may have none.
  shortened(x, axes): Slice(x, [0] * len(axes), [-1] * len(axes), axes) if axes else x
  reduced(result, x, axes, keep):
    let: {gone: "axes_in(x, axes) or list(range(x.rank))"}
    emit: squeeze(shortened(result, [axis for axis in thin_axes(x) if axis not in gone]), [] if keep else gone)

engine:
  name: opencv5
  title: OpenCV 5
  tested: 5.1.0
  runner: opencv5
  opset: 17
  opsets: 13..19
  sequences: false
  control_flow: Loop
  last_resort: If  # each one needs copies of all that it reads and gives

  workarounds:
    guarded_loops: a Loop that does not run leaves its results in the memory of its operands, which spoils later runs
    copied_carried_values: what enters or leaves an If or a Loop shares a buffer with its source

  ops:
    # It fuses these into int8 layers, which round differently and then fail beside float ones.
    DequantizeLinear: none
    QuantizeLinear: none
    # It is wrong where there are more rows than columns.
    Trilu: none
    # Each overflows, or loses small results.
    LogSoftmax: none
    Softplus: none
    # It reads zeros at negative indices.
    GatherND: none
    # Their threads race where places repeat.
    ScatterElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, reduction: none}
    ScatterND: {T: float32 int64 int32 float16 float64 int8 uint8 bool, reduction: none}
    # Over an axis of size 1 these return their input, and a division by ReduceL2 is taken for a norm over the channels.
    ReduceL1: none
    ReduceL2: none
    ReduceLogSum: none
    ReduceLogSumExp: none
    ReduceSumSquare: none

  lacks:
    - match: LSTM(*_, activations=names, outputs=_, **_)
      when: not has_usual_activations(names, ["Sigmoid", "Tanh", "Tanh"])
      because: it cannot load other activations
      examples:
        - graph: LSTM(x, w, r, hidden_size=2, activations=["Sigmoid", "Relu", "Sigmoid"])
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          reference: engine

    - match: GRU(*_, activations=names, outputs=_, **_)
      when: not has_usual_activations(names, ["Sigmoid", "Tanh"])
      because: it cannot load other activations
      examples:
        - graph: GRU(x, w, r, hidden_size=2, activations=["Sigmoid", "Relu"])
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 6, 3]"
          r: "weight float32[1, 6, 2]"
          reference: engine

    - match: y := Resize(x, *_, **_)
      when: not is_image(x, y)
      because: it resizes only the last two of four axes
      examples: [{graph: "Resize(x, None, [1, 1, 2], mode='linear')", x: "float32[N, 2, 5]"}]

    - match: GatherElements(x, indices, axis=axis)
      when: any([x.shape[n] != indices.shape[n] for n in range(x.rank) if n != axis_in(x, axis)])
      because: the indices must have the data's sizes on the other axes
      examples: [{x: "float32[3, 4]", indices: "int64[2, 2] in 0..3", axis: 1}]

    - match: LSTM(_, w, r, bias, lengths, *_, outputs=_, **_)
      when: lengths is not None or not is_constant(w, r, bias)
      because: it ignores the lengths, and takes constant weights
      examples:
        - graph: LSTM(x, w, r, None, lengths, hidden_size=2)
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          lengths: "int32[2] = [4, 2]"
          reference: engine

    - match: MaxPool(x, outputs=2, **_)
      when: x.rank != 4
      because: it gives indices only for images
      examples: [{graph: "MaxPool(x, kernel_shape=[2], outputs=2)", x: "float32[1, 2, 6]", reference: engine}]

    - match: InstanceNormalization(x, *_, **_)
      when: x.rank > 4 or made_by(x) == "Reshape"
      because: it takes only images after a convolution, and drops the reshapes around it, whatever they do
      examples:
        - graph: InstanceNormalization(Conv(x, w), scale, scale)
          x: "float32[1, 2, 3, 4, 4]"
          w: "weight float32[2, 2, 1, 1, 1]"
          scale: "weight float32[2]"

  preparations:
    - match: NonMaxSuppression(boxes, *rest)
      when: not (made_by(boxes) == "Where" and made_by(first_operand(boxes)) == "Equal")
      because: it takes any two boxes without area for the same box, so each is moved to a square of its own
      let:
        extent: narrow(boxes, 2, 2) - narrow(boxes, 2, 0, 2)
        is_flat: Equal(narrow(extent, 2, 0, 1) * narrow(extent, 2, 1), 0)
        margin: Min(ReduceMin(Where(Abs(boxes) < 1e6, boxes, 0)), 0) - 2
        corners: margin - along(like(iota(size(boxes, 1)), boxes), 1, 3) * 2
      emit: NonMaxSuppression(Where(is_flat, corners + [0, 0, 1, 1], boxes), *rest)
      examples:
        - graph: NonMaxSuppression(boxes, scores, [3], [0.5], [0.0])
          boxes: "float32[1, 3, 4] = [0, 0, 0, 1, 5, 5, 6, 5, 0, 0, 3, 3]"
          scores: "float32[1, 1, 3] = [3, 2, 1]"
          reference: engine

    - match: TopK(x, k, axis=axis, **_)
      when: is_float(x) and not (made_by(x) == "Where" and made_by(first_operand(x)) == "IsNaN")
      because: it does not sort NaN last
      let: {indices: "again(Where(IsNaN(x), inf, Min(x, largest_finite(x))), k)[1]"}
      emit: (GatherElements(x, indices, axis=axis), indices)
      examples: [{graph: "TopK(x, [3], largest=0)", x: "float32[1, 5] = [nan, 3, 1, inf, 2]", reference: engine}]

  rewrites:
    - match: [a + b, a - b, a * b, a / b, "Max(a, b)", "Min(a, b)"]
      when: a.dtype == "float64" and 1 not in (count(a), count(b)) and is_stretched(a, b)
      because: it takes a short column of doubles for the channels of one pixel
      emit: again(Expand(a, Shape(b)), Expand(b, Shape(a)))
      examples: [{graph: "[a + b, a - b, a * b, a / b, Max(a, b), Min(a, b)]", a: "float64[4, 3]", b: "float64[4, 1] in 1..2"}]

    - match: ScatterElements(x, indices, updates, axis=axis)
      when: not is_no_longer(indices, x, axis)
      because: it takes no more indices along the axis than the data has places
      let: {offsets: "reshape(element_offsets(x, indices, axis), [-1, 1])"}
      emit: reshape(ScatterND(flatten(x), offsets, flatten(updates)), sizes(x))
      examples: [{x: "float32[1, 2]", indices: "int64[1, 3] = [1, 1, 1]", updates: "float32[1, 3] = [5, 5, 5]", axis: 1}]

    - match: Softmax(x, axis=axis)
      when: x.dtype == "float64"
      because: it has no kernel for doubles
      let: {powers: "Exp(x - ReduceMax(x, [axis]))"}
      emit: powers / ReduceSum(powers, [axis])
      examples: [{x: "float64[2, 3]", axis: 1}]

    - match: y := RandomUniformLike(x, low=low, high=high, seed=seed, **_)
      because: it draws only from the normal distribution, whose quantiles are uniform
      let:
        normal: RandomNormalLike(cast(x, "float32"), seed=seed)
      emit: like(Min(Erf(normal / sqrt(2)) * 0.5 + 0.5, 1 - 2 ** -24), y) * (high - low) + low
      examples:
        - {graph: "Floor(RandomUniformLike(x, low=2.0, high=3.0))", x: "float32[9, 3]"}

    - match: RandomUniform(shape=shape, low=low, high=high, seed=seed, dtype=dtype)
      because: it draws only in the shape of a tensor
      emit: RandomUniformLike(full(shape, 0, "float32"), low=low, high=high, seed=seed, dtype=dtype)
      examples: [{graph: "x + Floor(RandomUniform(shape=[9, 3]))", x: "float32[9, 3]"}]

    - match: RandomNormal(shape=shape, mean=mean, scale=scale, seed=seed, dtype=dtype)
      because: it draws only in the shape of a tensor
      emit: RandomNormalLike(full(shape, 0, "float32"), mean=mean, scale=scale, seed=seed, dtype=dtype)
      examples: [{graph: "x + Round(RandomNormal(shape=[9, 3], scale=0.01))", x: "float32[9, 3]"}]

    - match: Clip(x, low, high)
      when: not is_constant(low, high)
      because: it fails where the bounds cross
      emit: between_bounds(x, low, high)
      examples: [{x: "float32[3, 2]", low: "float32[] = [2]", high: 1}]

    - match: Clip(x, low, high)
      when: x.rank == 0 and is_integer(x)
      because: it leaves a scalar as it is
      emit: between_bounds(x, low, high)
      examples: [{x: "int64[] = [7]", low: 0, high: 3}]

    - match: ScatterElements(x, indices, updates, axis=axis, **_)
      when: axis < 0
      because: it crashes on a negative axis
      emit: again(x, indices, updates, axis=axis + x.rank)
      examples: [{x: "float32[2, 4]", indices: "int64[2, 1] in 0..4", updates: "float32[2, 1]", axis: -1}]

    - match: y := Cast(x, **_)
      when: y.dtype in ("int8", "uint8") and x.dtype not in ("bool", y.dtype) and not is_wrapped(x)
      because: it does not wrap around
      let: {least: lowest(y)}
      emit: Floor(cast((cast(x, "int64") - least) % 256 + least, "float32"))
      examples: [{graph: "cast(cast(x, 'uint8'), 'int32')", x: "int32[1, 3] = [-1, 300, 5]"}]

    - match: ["(product := MatMul) * c", "(product := MatMul) + c", "(product := Gemm) * c", "(product := Gemm) + c"]
      when: c.rank > product.rank and is_constant(c)
      because: it merges a constant into the product, and forgets the axes that it adds
      emit: again(at_rank(product, c.rank), c)
      examples:
        - {graph: "Unsqueeze(x @ x * c, [3])", x: &square "float32[2, 2]", c: &deep "weight float32[1, 1, 2]"}
        - {graph: "Unsqueeze(x @ x + c, [3])", x: *square, c: *deep}
        - {graph: "Unsqueeze(Gemm(x, w) * c, [3])", x: *square, w: "weight float32[2, 2]", c: *deep}
        - {graph: "Unsqueeze(Gemm(x, w) + c, [3])", x: *square, w: "weight float32[2, 2]", c: *deep}

    - match: ["Softmax(scaled := x * c, axis=axis)", "Softmax(scaled := x / c, axis=axis)"]
      when: only_number(c) is not None and (only_number(c) < 0 or c.rank > x.rank)
      because: it merges the number into the softmax, as if it were positive and added no axes
      emit: Softmax(Max(scaled, scaled), axis=axis)
      examples:
        - {graph: "Softmax(Exp(x) * [[[0.7]]])", x: "float32[N, 3]"}
        - {graph: Softmax(Exp(x) / -0.01), x: "float32[N, 3]"}

    - match: BitShift(x, y, **_)
      when: x.shape != y.shape and count(y) != 1
      because: it does not broadcast
      emit: settled(*broadcast_together(x, y))
      examples: [{graph: "BitShift(x, y, direction='LEFT')", x: "uint8[N, 1] in 0..9", y: "uint8[3] = [0, 1, 4]"}]

    - match: (product := x @ w) + bias
      when: is_constant(w, bias) and not is_row(bias, product)
      because: it merges any constant into the product, as a bias for each column
      emit: product - -bias
      examples: [{x: "float32[3, 3]", w: "weight float32[3, 3]", bias: "weight float32[3, 1]"}]

    - match: (convolved := Conv) + other
      when: not is_constant(other) and is_stretched(convolved, other)
      because: it merges the sum into the convolution, which then cannot broadcast
      emit: convolved - -other
      examples:
        - {graph: "Conv(x, w) + Conv(y, w)", x: "float32[2, 3, 1, 1]", y: "float32[2, 3, 3, 3]", w: "weight float32[3, 3, 1, 1]"}

    - match: NonMaxSuppression(boxes, scores, limit, overlap, least, **_)
      when: least is None or not is_constant(least) or only_number(least) < 0
      because: it takes no negative threshold, and drops scores up to 0, so ranks stand in for them
      let:
        total: size(scores, 2)
        order: TopK(scores, [total], axis=2)[1]
        ranks: ScatterElements(scores, order, expand(like(total - iota(total), scores), sizes(scores)), axis=2)
      emit: again(boxes, ranks if least is None else Where(scores > least, ranks, 0), limit, overlap, [0.5])
      examples:
        - graph: NonMaxSuppression(boxes, scores, [3], [0.5])
          boxes: "float32[1, 3, 4] = [0, 0, 1, 1, 0, 0, 1, 1.1, 2, 2, 3, 3]"
          scores: "float32[1, 1, 3] = [-2, -1, 0]"

    # It takes some runs of ops for a layer of its own, without checking their axes and constants.
    - match: (e := Exp) / (total := ReduceSum(e, _, **_))
      because: it takes this for a Softmax, over whichever axis the maximum was taken
      emit: e * Reciprocal(total)
      examples:
        - graph: Exp(x - ReduceMax(x, [1])) / ReduceSum(Exp(x - ReduceMax(x, [1])), [2])
          x: "float32[2, 3, 4]"

    - match: x - (total := Log(ReduceSum(Exp(x), _, **_)))
      because: it takes this for its LogSoftmax
      emit: x + -total
      examples: [{graph: LogSoftmax(x), x: "float32[1, 3] = [0, 1, -200]"}]

    - match: Log((e := Exp) + c)
      because: it takes this for a Softplus, whatever is added
      emit: Log(e - -c)
      examples: [{graph: Log(Exp(x) + 2), x: "float32[3, 4]"}]

    - match: (deviation := _ - ReduceMean(*_, **_)) ** 2
      because: it takes what follows for a LayerNormalization, whatever the shapes of the scale and the bias
      emit: deviation * deviation
      examples:
        - graph: (x - ReduceMean(x, [-1])) / Sqrt(ReduceMean((x - ReduceMean(x, [-1])) ** 2, [-1]) + 1e-5) * w + w
          x: "float32[2, 4, 4]"
          w: "weight float32[4, 1]"

    # Sizes that change from one run to the next.
    - match: a @ b
      when: b.rank == 1 or (is_constant(b) and b.rank > 2 and count(a) is None)
      because: it fails on some vectors, and lays out a constant that is no matrix for the sizes of the first run
      lower:
        - when: b.rank == 1
          emit: squeeze(a @ unsqueeze(b, [1]), [-1])
        - when: a.rank > 1
          emit: swap_axes(swap_axes(b, -1, -2) @ swap_axes(a, -1, -2), -1, -2)
      examples:
        - {a: "float32[N, T, 4]", b: "weight float32[4]", unrewritten: &two_runs it takes two runs of one loaded model}
        - {a: "float32[N, 2, 3, 4]", b: "weight float32[2, 4, 3]", unrewritten: *two_runs}

    - match: GRU(x, w, r, bias, lengths, outputs=_, **_)
      when: not is_static(size(x, 1))
      because: it keeps the first run's zero state
      emit: again(x, w, r, bias, lengths, full([size(r, 0), size(x, 1), size(r, 2)], 0, x.dtype))
      examples:
        - graph: GRU(x, w, r, hidden_size=2, linear_before_reset=1)
          x: "float32[4, N, 3]"
          w: "weight float32[1, 6, 3]"
          r: "weight float32[1, 6, 2]"
          reference: engine
          unrewritten: *two_runs

    - match: a @ b
      when: is_constant(b) and b.rank == 2 and any([axis < a.rank - 1 for axis in thin_axes(a)])
      because: &no_empty it fails on a tensor without elements
      let: {axes: "[axis for axis in thin_axes(a) if axis < a.rank - 1]"}
      emit: shortened(extended(a, axes, 0) @ b, axes)
      examples: [{a: "float32[Z, 3]", b: "weight float32[3, 2]"}]

    - match: Gemm(a, b, c, transA=0, **_)
      when: is_constant(b, c) and 0 in thin_axes(a)
      because: *no_empty
      emit: shortened(again(extended(a, [0], 0), b, c), [0])
      examples: [{a: "float32[Z, 3]", b: "weight float32[3, 2]", c: "weight float32[2]"}]

    - match: ReduceSum(x, axes, keepdims=keep)
      when: thin_axes(x) and x.dtype != "bool"
      because: *no_empty
      emit: reduced(again(extended(x, thin_axes(x), 0), axes, keepdims=1), x, known_axes(axes), keep)
      examples: [{graph: "ReduceSum(x, [0])", x: "float32[Z, 3]"}]

    - match: ReduceProd(x, axes, keepdims=keep)
      when: thin_axes(x) and x.dtype != "bool"
      because: *no_empty
      emit: reduced(again(extended(x, thin_axes(x), 1), axes, keepdims=1), x, known_axes(axes), keep)
      examples: [{graph: "ReduceProd(x, [0])", x: "float32[Z, 3]"}]

    - match: ReduceMax(x, axes, keepdims=keep)
      when: thin_axes(x) and x.dtype != "bool"
      because: *no_empty
      emit: reduced(again(extended(x, thin_axes(x), lowest(x)), axes, keepdims=1), x, known_axes(axes), keep)
      examples: [{graph: "ReduceMax(x, [1])", x: "float32[Z, 3]"}]

    - match: ReduceMin(x, axes, keepdims=keep)
      when: thin_axes(x) and x.dtype != "bool"
      because: *no_empty
      emit: reduced(again(extended(x, thin_axes(x), highest(x)), axes, keepdims=1), x, known_axes(axes), keep)
      examples: [{graph: "ReduceMin(x, [1])", x: "float32[Z, 3]"}]

    - match: ReduceMean(x, axes, keepdims=keep)
      when: thin_axes(x) and is_float(x)
      because: *no_empty
      emit: ReduceSum(x, axes, keepdims=keep) / like(reduction_count(x, known_axes(axes)), x)
      examples: [{graph: "ReduceMean(x, [1])", x: "float32[Z, 3]"}]

    - match: ArgMax(x, axis=axis, keepdims=keep)
      when: thin_axes(x)
      because: *no_empty
      emit: reduced(ArgMax(extended(x, thin_axes(x), lowest(x)), axis=axis), x, [axis], keep)
      examples: [{x: "float32[Z, 3]", axis: 1, keep: 0}]

    - match: Softmax(x, **_)
      when: thin_axes(x)
      because: *no_empty
      emit: shortened(again(extended(x, thin_axes(x), -inf)), thin_axes(x))
      examples: [{graph: "Softmax(x)", x: "float32[Z, 3]", reference: engine}]

    - match: CumSum(x, axis, **_)
      when: thin_axes(x)
      because: *no_empty
      emit: shortened(again(extended(x, thin_axes(x), 0), axis), thin_axes(x))
      examples: [{x: "float32[Z, 3]", axis: 0}]

  probed:  # written by `make probe`
    Abs: float32 int64 int32 float16 float64 int8 uint8
    Acos: float32 float16 float64
    Acosh: float32 float16 float64
    Add: float32 int64 int32 float16 float64 int8 uint8
    AffineGrid: float32 float16 float64
    And: bool
    ArgMax: float32 int64 int32 float16 float64 int8 uint8
    ArgMin: float32 int64 int32 float16 float64 int8 uint8
    Asin: float32 float16 float64
    Asinh: float32 float16 float64
    Atan: float32 float16 float64
    Atanh: float32 float16 float64
    AveragePool: float32 float16
    BatchNormalization: float32 float16
    BitShift: uint8
    BitwiseAnd: int64 int32 int8 uint8
    BitwiseNot: int64 int32 int8 uint8
    BitwiseOr: int64 int32 int8 uint8
    BitwiseXor: int64 int32 int8 uint8
    Cast: {T1: float32 int64 int32 float16 float64 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    CastLike: {T1: float32 int64 int32 float16 float64 int8 uint8 bool, T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    Ceil: float32 float16 float64
    Celu: float32
    Clip: float32 int64 int32 float16 float64 int8 uint8
    Compress: float32 int64 int32 float16 float64 int8 uint8 bool
    Concat: float32 int64 int32 float16 float64 int8 uint8 bool
    ConstantOfShape: {T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    Conv: float32 float16
    ConvTranspose: float32 float16
    Cos: float32 float16 float64
    Cosh: float32 float16 float64
    CumSum: {T: float32 int64 int32 float16 float64, T2: int64 int32}
    DFT: {T1: float32 float16 float64, inverse: 0}
    DepthToSpace: float32 int64 float16 float64 int8 uint8
    DequantizeLinear: int32 int8 uint8
    Det: float32 float16 float64
    Div: float32 int64 int32 float16 float64 int8 uint8
    Einsum: float32 float16 float64
    Elu: float32 float16 float64
    Equal: float32 int64 int32 float16 float64 int8 uint8
    Erf: float32 float16 float64
    Exp: float32 float16 float64
    Expand: float32 int64 int32 float16 float64 int8 uint8 bool
    EyeLike: float32 int64 int32 float16 float64 int8 uint8 bool
    Flatten: float32 int64 int32 float16 float64 int8 uint8 bool
    Floor: float32 float16 float64
    GRU: float32 float16 float64
    Gather: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    GatherElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    GatherND: float32 int64 int32 float16 float64 int8 uint8 bool
    Gelu: float32 float16 float64
    Gemm: float32 float16 float64
    GlobalAveragePool: float32 float16
    GlobalMaxPool: float32 float16
    Greater: float32 int64 int32 float16 float64 int8 uint8
    GreaterOrEqual: float32 int64 int32 float16 float64 int8 uint8
    GridSample: float32 float16
    GroupNormalization: float32 float16 float64
    HardSigmoid: float32 float16 float64
    HardSwish: float32 float16 float64
    Hardmax: float32 float16 float64
    Identity: float32 int64 int32 float16 float64 int8 uint8 bool
    If: {V: float32 int64 int32 float16 float64 int8 uint8 bool}
    InstanceNormalization: float32 float16 float64
    IsInf:
      - {T1: float32 float64, detect_negative: 1}
      - {T1: float32 float64, detect_positive: 1}
    IsNaN: float32 float16 float64
    LRN: float32 float16
    LSTM: float32 float16 float64
    LayerNormalization: float32 float64
    LeakyRelu: float32 float16 float64
    Less: float32 int64 int32 float16 float64 int8 uint8
    LessOrEqual: float32 int64 int32 float16 float64 int8 uint8
    Log: float32 float16 float64
    LogSoftmax: float32 float16
    Loop: {V: float32 int64 int32 float16 float64 int8 uint8 bool}
    LpNormalization: float32 float16
    LpPool: float32 float16
    MatMul: float32 int64 int32 float16 float64
    Max: float32 int64 int32 float16 float64 int8 uint8
    MaxPool: float32 float16 float64 int8 uint8
    Mean: float32 float16 float64
    Min: float32 int64 int32 float16 float64 int8 uint8
    Mish: float32 float16 float64
    Mod: float32 int64 int32 float16 float64 int8 uint8
    Mul: float32 int64 int32 float16 float64 int8 uint8
    Neg: float32 int64 int32 float16 float64
    NonMaxSuppression: float32
    NonZero: float32 int64 int32 float16 float64 int8 uint8 bool
    Not: bool
    OneHot: {T3: float32 int64 int32 float16 float64 int8 uint8}
    Or: bool
    PRelu: float32
    Pad: float32 int64 int32 float16 float64 int8 uint8 bool
    Pow:
      - {T: float32 float16 float64, T1: float32 int64 int32 float16 float64 int8 uint8}
      - {T: float32 int64 int32 float16 float64, T1: int64 int32 int8 uint8}
    QuantizeLinear: {T1: float32, T3: int8 uint8}
    RMSNormalization: float32 float16 float64
    RNN: float32 float16
    RandomNormalLike: float32 float16 float64
    Range: float32 int64 int32 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int64 int32 float16 float64
    ReduceL2: float32 float16 float64
    ReduceLogSum: float32 float16 float64
    ReduceLogSumExp: float32 float16 float64
    ReduceMax: float32 int64 int32 float16 float64 int8 uint8
    ReduceMean: float32 float16 float64
    ReduceMin: float32 int64 int32 float16 float64 int8 uint8
    ReduceProd: float32 int64 int32 float16 float64
    ReduceSum: float32 int64 int32 float16 float64
    ReduceSumSquare: float32 int64 int32 float16 float64
    Relu: float32 float16 float64
    Reshape: float32 int64 int32 float16 float64 int8 uint8 bool
    Resize:
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest linear, coordinate_transformation_mode: asymmetric half_pixel pytorch_half_pixel half_pixel_symmetric}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, antialias: 0}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, coordinate_transformation_mode: asymmetric half_pixel pytorch_half_pixel half_pixel_symmetric, exclude_outside: 0}
    RoiAlign: float32 float16 float64
    Round: float32 float16 float64
    ScatterElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    ScatterND: float32 int64 int32 float16 float64 int8 uint8 bool
    Selu: float32 float16 float64
    Shape: float32 int64 int32 float16 float64 int8 uint8 bool
    Shrink: float32 float16 float64
    Sigmoid: float32 float16 float64
    Sign: float32 int64 int32 float16 float64 int8 uint8
    Sin: float32 float16 float64
    Sinh: float32 float16 float64
    Size: float32 int64 int32 float16 float64 int8 uint8 bool
    Slice: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    Softmax: float32 float16
    Softplus: float32 float16 float64
    Softsign: float32 float16 float64
    SpaceToDepth: float32 int64 float16 float64 int8 uint8
    Split: float32 int64 int32 float16 float64 int8 uint8 bool
    Sqrt: float32 float16 float64
    Squeeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Sub: float32 int64 int32 float16 float64 int8 uint8
    Sum: float32 float16 float64
    Tan: float32 float16 float64
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16 float64
    Tile: float32 int64 int32 float16 float64 int8 uint8 bool
    TopK: float32 int64 int32 float16 float64 int8 uint8
    Transpose: float32 int64 int32 float16 float64 int8 uint8 bool
    Trilu: float32 int64 int32 float16 float64 int8 uint8 bool
    Unique: float32 int64 int32 float16 float64 int8 uint8
    Unsqueeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Where: {T: float32 int64 int32 float16 float64 int8 uint8}
    Xor: bool
