# RKNN-Toolkit2, for Rockchip's NPUs, as its simulator runs a model built for the RK3588 without quantization.
define:
  # At rank 4, with the leading axes of a result merged into one.
  merged(x, y):
    - when: count(x) == 1
      emit: reshape(x, [1])
    - let: {last: "sizes(at_rank(x, y.rank))[-3:]"}
      emit: reshape(x if prod(last) == count(x) else expand(x, sizes(y)[:-3] + last), [-1, *last])

  # The root of a sum of squares and of floor², with no square above 1.
  scaled_norm(x, axes, keep, floor):
    let:
      scale: Max(ReduceMax(Abs(x), axes), max(floor, 2 ** -14))
      unit: x / scale
      rest: floor / scale
      norm: Sqrt(ReduceSum(unit * unit, axes) + rest * rest if floor else ReduceSum(unit * unit, axes)) * scale
    emit: norm if keep else squeeze(norm, known_axes(axes) or list(range(x.rank)))

  may_do_nothing(c): >
    holds_only(c, 0) or holds_only(c, 1) or (made_by(c) == "Expand" and is_constant(first_operand(c)))
  after(x, other): Max(x, Min(x, other))  # x itself

engine:
  name: rknn
  title: RKNN
  tested: 2.5.0
  needs: values within float16
  runner: rknn
  opset: 19
  opsets: 13..19
  dynamic_sizes: false
  data_sizes: false
  control_flow: none
  max_unrolled: 2000  # the time that it takes to build grows with the square of the nodes: minutes for this many
  sequences: false
  empty_tensors: false
  dtypes: float32 float16 int64 int32 bool
  input_dtypes: float32 float16 int64 int32 int8 bool
  output_dtypes: float32 float16 float64 int64 int32 int8 bool
  float_bits: 16
  may_round: float64

  workarounds:
    separate_outputs: it silently drops an output that is constant, repeated or read by a node
    separate_lookups: it merges Gather, GatherND and ScatterND nodes that read the same tensor
    scalars_as_vectors: it fails on an input of rank 0
    bytes_as_floats: it aborts on uint8 tensors, although it takes such arrays for float inputs

  ops:
    # A rewrite sees to uint8, which only a cast can read.
    Cast: {T1: &castable float32 int64 int32 float16 float64 int8 uint8 bool, T2: *castable}
    # Unless it is asked to quantize, it fails on a convolution that has quantized operands.
    QuantizeLinear: none
    # They fail only on a divisor that is not constant, which a rewrite guards.
    Div: float32 float16 int64 int32
    Mod: float32 float16 int64 int32
    # It mixes up the shapes when it splits these into pairs.
    Mean: none
    Sum: none
    # It draws no random numbers as it runs.
    Bernoulli: none
    Multinomial: none

  lacks:
    - match: LSTM(_, _, _, _, _, _, _, peepholes, outputs=_, **_)
      when: peepholes is not None
      because: it crashes on peepholes
      examples:
        - graph: LSTM(x, w, r, None, None, None, None, p, hidden_size=2)
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          p: "weight float32[1, 6]"
          reference: engine

    - match: y := Resize(x, *_, **_)
      when: x.rank != 4 or x.shape[:2] != y.shape[:2]
      because: it resizes only the height and the width of an image
      examples: [{graph: "Resize(x, None, [1.0, 1, 2, 2, 2], mode='linear')", x: "float32[1, 4, 4, 4, 4]"}]

    - match: LSTM(_, _, _, _, lengths, *_, outputs=_, **_)
      when: lengths is not None
      because: it holds the lengths against the wrong axis
      examples:
        - graph: LSTM(x, w, r, b, lengths, hidden_size=2)
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          b: "weight float32[1, 16]"
          lengths: "int32[2] = [4, 2]"
          reference: engine

    - match: ["BatchNormalization(x, *parameters, **_)", "PRelu(x, *parameters)"]
      when: not is_constant(*parameters)
      because: it takes constant parameters
      examples:
        - {graph: "BatchNormalization(x, p, p, p, p)", x: "float32[2, 3, 4]", p: "float32[3] in 1..2"}
        - {graph: "PRelu(x, slope)", x: "float32[2, 3, 4, 5]", slope: "float32[3, 1, 1]"}

  preparations:
    - match: BatchNormalization(x, scale, bias, mean, variance, epsilon=epsilon)
      when: None not in [known(each) for each in (scale, bias, mean, variance)] and max(known(variance)) > 65504
      because: float16 does not hold such a variance, but it does hold the factor that comes of it
      let: {factor: scale / Sqrt(variance + epsilon)}
      emit: again(x, factor, bias - mean * factor, full_like(mean, 0), full_like(variance, 1 - epsilon))
      examples:
        - x: "float32[1, 2, 3, 3] in -900..900"
          scale: [1.0, 2.0]
          bias: [0.5, -1.0]
          mean: [100.0, -3.0]
          variance: [1e6, 4e4]

    - match: Cast(Cast(x, to="bfloat16"), to="float32")
      when: x.dtype == "float32"
      because: it has no bfloat16
      warn: values keep the digits of float16, where Paddle rounds them to bfloat16
      emit: x
      examples: [{x: "float32[2, 4]"}]

    - match: ReduceL2(x, axes, keepdims=keep)
      when: x.dtype == "float32" and x.rank and count(x)
      because: &squares in float16, squares overflow from 256 on, and vanish below 0.0002
      emit: scaled_norm(x, axes, keep, 0)
      examples: [{x: "float32[4, 80] in -900..900", axes: [1], keep: 0}]

    - match: Sqrt(ReduceSum(x * x, axes, keepdims=keep) + epsilon)
      when: x.dtype == "float32" and x.rank and count(x) and epsilon.rank == 0 and (only_number(epsilon) or 0) > 0
      because: *squares
      emit: scaled_norm(x, axes, keep, sqrt(only_number(epsilon)))
      examples: [{x: "float32[4, 80] in -900..900", axes: [1], keep: 1, epsilon: 1.0e-8}]

    - match: MaxPool(x, outputs=2, **_)
      because: rounding to float16 makes ties, and unpooling then puts a value in another place
      refuse: RKNN compares in float16, so the indices of the maxima would differ
      examples: [{graph: "MaxPool(x, kernel_shape=[2, 2], outputs=2)", x: "float32[1, 2, 4, 4]", refused: indices, unrewritten: ties are rare}]

    - match: Equal(x, MaxPool(x, **_))
      because: rounding to float16 makes ties, each of which counts as a peak
      refuse: RKNN compares in float16, so it would find other peaks in a heat map
      examples:
        - graph: Equal(x, MaxPool(x, kernel_shape=[3, 3], pads=[1, 1, 1, 1]))
          x: "float32[1, 2, 4, 4]"
          refused: peaks
          unrewritten: ties are rare

  rewrites:
    - match: Cast(byte := Cast(x, to="uint8"), **_)
      because: it aborts on uint8 tensors
      emit: as_byte(x, byte)
      examples: [{graph: "cast(cast(x, 'uint8'), 'int64')", x: "int32[2, 5] in -500..500"}]

    - match: ["MaxPool(x := Pad(*_, **_), **_)", "AveragePool(x := Pad(*_, **_), **_)"]
      because: it merges the padding into the pool, which then ignores the zeros or fails to build
      emit: again(Max(x, x))
      examples:
        - {graph: "MaxPool(Pad(x, [0, 0, 1, 1, 0, 0, 1, 1]), kernel_shape=[3, 3])", x: "float32[1, 3, 8, 9] in -3..-1"}
        - {graph: "AveragePool(Pad(x, [0, 0, 1, 1, 0, 0, 1, 1]), kernel_shape=[3, 3])", x: "float32[1, 3, 8, 9]"}

    - match: CumSum(x := Pad(*_, **_), axis, **_)
      because: it fails as it merges the padding into the sum
      emit: again(Max(x, x), axis)
      examples: [{graph: "CumSum(Pad(x, [0, 0, 2, 1, 0, 0, 0, 1]), 1)", x: "float32[2, 3, 4, 6]"}]

    - match: ["x / (root := Sqrt(ReduceMean(x ** 2, axes) + _))", "x / (root := Sqrt(ReduceMean(x * x, axes) + _))"]
      when: 0 in axes_in(x, known_axes(axes))
      because: it fails as it fuses a norm over the first axis
      emit: Max(x, x) / root
      examples:
        - {graph: "(c := x - ReduceMean(x, [2])) / Sqrt(ReduceMean(c ** 2, [0]) + 0.1)", x: "float32[2, 4, 6]"}
        - {graph: "(c := x - ReduceMean(x, [0])) / Sqrt(ReduceMean(c * c, [0]) + 0.1)", x: "float32[2, 4, 6]"}

    - match: Concat(kept := Slice, *rest, axis=axis)
      when: any(made_by(unviewed(part)) == "Mul" and part.shape != kept.shape for part in rest)
      because: it fails as it merges unequal slices of a tensor, one of them scaled
      emit: Concat(Max(kept, kept), *rest, axis=axis)
      examples:
        - {graph: "Concat(Slice(x, [0], [2], [0]), Slice(x, [2], [3], [0]) * 2, Slice(x, [3], [5], [0]), axis=0)", x: "float32[5, 6]"}
        - {graph: "Concat(Slice(x, [0], [4], [0]), Unsqueeze(Gather(x, 4) * 2, [0]), axis=0)", x: "float32[5, 6]"}

    - match: (x := MatMul) * c
      when: is_constant(c) and c.rank > 1 and c.shape[-1] != count(c)
      because: it multiplies the weights by the constant, although that varies along the rows
      emit: Max(x, x) * c
      examples: [{graph: x @ w * c, x: "float32[2, 3, 8, 8]", w: "weight float32[8, 8]", c: "weight float32[8, 1]"}]

    - match: q @ k
      when: q.rank == 3 and "MatMul" in (made_by(q), made_by(k)) and not is_constant(k) and model_has("Softmax")
      because: it fails as it fuses attention whose queries or keys are a product themselves
      emit: again(*[Max(x, x) if made_by(x) == "MatMul" else x for x in (q, k)])
      examples:
        - {graph: Softmax(y @ x @ y) @ x, x: &square "float32[2, 8, 8] in -1..1", y: *square}

    - match: (weights := Softmax) @ v
      when: weights.rank == 4 and weights.shape[1] == 1
      because: it fails as it fuses attention with one head
      emit: Max(weights, weights) @ v
      examples: [{graph: Softmax(x @ y) @ x, x: &one_head "float32[2, 1, 8, 8] in -1..1", y: *one_head}]

    - match: [x * x, x + x, x - x, x / x]
      when: is_float(x) and made_by(fused_source(x)) == "CumSum"
      because: it never finishes moving the transposes of a running sum past an op that reads it twice
      emit: again(Max(x, x), x)
      examples:
        - graph: "[(y := CumSum(x, 1)) * y, y + y, y - y, y / y]"
          x: "float32[2, 8, 8] in 1..2"
          unrewritten: it would hang

    - match: LogSoftmax(x, axis=axis)
      when: axis < 0
      because: it fails as it moves a transpose past a negative axis
      emit: LogSoftmax(x, axis=axis + x.rank)
      examples:
        - graph: LogSoftmax(LayerNormalization(Conv(x, w), s, s))
          x: "float32[2, 8, 8, 8]"
          w: "weight float32[8, 8, 1, 1]"
          s: "weight float32[8]"

    - match: y := Where(_, x, x)
      because: it crashes where both choices are the same
      emit: expand(x, sizes(y))
      examples: [{graph: "-Where(x > 0.3, x, x)", x: "float32[2, 3, 4, 6]"}]

    - match: y := x * zeros
      when: is_float(x) and holds_only(zeros, 0) and not is_constant(x)
      because: it takes the product for a constant, and drops the outputs that follow from it
      emit: expand(x - x, sizes(y))
      examples: [{graph: "Exp(x * 0)", x: "float32[2, 3, 4, 6]"}]

    - match: Slice(x, starts, ends, None, steps)
      because: it misreads a slice that names no axes
      emit: Slice(x, starts, ends, list(range(count(starts))), steps)
      examples: [{x: "float32[4, 3]", starts: [1], ends: [3]}]

    - match:
        - ReduceMax(x, None, **_)
        - ReduceMean(x, None, **_)
        - ReduceMin(x, None, **_)
        - ReduceProd(x, None, **_)
        - ReduceSum(x, None, **_)
      when: x.rank
      because: beside a product, it fails on a reduction that names no axes
      emit: again(x, list(range(x.rank)))
      examples:
        - graph: >
            [Gemm(x, w), ReduceMax(x, keepdims=0), ReduceMean(x, keepdims=0), ReduceMin(x, keepdims=0),
            ReduceProd(x, keepdims=0), ReduceSum(x, keepdims=0)]
          x: "float32[2, 3]"
          w: "weight float32[3, 2]"

    - match: y := Where(condition, a, b)
      when: count(y) == 1
      because: it crashes on a choice of one element
      emit: reshape(Gather(Concat(flatten(b), flatten(a), axis=0), cast(flatten(condition), "int64")), sizes(y))
      examples: [{condition: "bool[1, 1, 1, 1]", a: "float32[1, 1, 1, 1]", b: "float32[1, 1, 1, 1]"}]

    - match: ["GRU(*operands, outputs=n, **_)", "LSTM(*operands, outputs=n, **_)"]
      when: n > 1 and runs_as_it_is
      because: it fails if a result is read and an earlier one is not
      let:
        results: settled(*operands)
        hidden: after(results[1], Gather(results[0], 0))
      emit: "[results[0], hidden] + [after(cell, hidden) for cell in results[2:]]"
      examples:
        - graph: GRU(x, w, r, b, hidden_size=2, linear_before_reset=1, outputs=2)[1]
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 6, 3]"
          r: "weight float32[1, 6, 2]"
          b: "weight float32[1, 12]"
        - graph: LSTM(x, w, r, b, hidden_size=2, outputs=3)[2]
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          b: "weight float32[1, 16]"
          reference: engine

    - match: [y := x + c, y := x - c, y := x * c, y := x / c]
      when: count(y) and count(x) and count(x) < count(y) and may_do_nothing(c)
      because: it drops arithmetic with zeros or ones, even where they broadcast the other operand
      emit: again(expand(x, sizes(y)), c)
      examples:
        - graph: Concat(other, zeros + Relu(x), Abs(x) - zeros, ones * Sigmoid(x), Tanh(x) / ones, axis=1)
          x: "float32[1, 2, 1, 1]"
          zeros: "weight float32[1, 2, 4, 4] = [0]"
          ones: "weight float32[1, 2, 4, 4] = [1]"
          other: "float32[1, 2, 4, 4]"

    - match: Gemm(a, b, c, beta=beta, **_)
      when: not is_constant(c)
      because: it takes a constant bias
      emit: again(a, b, beta=1.0) + (c if beta == 1 else c * beta)
      examples: [{a: "float32[2, 3]", b: "weight float32[3, 4]", c: "float32[4]", beta: 0.5}]

    - match: y := Slice(x, starts, ends, axes, steps)
      when: x.rank > 4 and count(y) and steps is not None and is_constant(starts, ends, steps) and min(known(steps)) < 0
      because: above rank 4, it aborts on a negative step
      let:
        axis, start, end, step: "[known(each)[0] for each in (axes, starts, ends, steps)]"
        taken: Gather(x, Slice(iota(size(x, axis)), [start], [end], [0], [step]), axis=axis)
      emit: Slice(taken, *[known(each)[1:] for each in (starts, ends, axes, steps)]) if count(axes) > 1 else taken
      examples: [{x: "float32[2, 3, 2, 2, 5]", starts: [0, -1], ends: [2, -99], axes: [1, 4], steps: [1, -2]}]

    - match:
        - y := Add(*operands)
        - y := Sub(*operands)
        - y := Mul(*operands)
        - y := Div(*operands)
        - y := Pow(*operands)
        - y := Where(*operands)
      when: y.rank > 4 and count(y)
      because: above rank 4, it fails on many ways of broadcasting
      emit: reshape(again(*[merged(each, y) for each in operands]), sizes(y))
      examples:
        - graph: "[w + x, 2 - x, w * x, w / x, 2 ** x, Where(mask, x, w)]"
          x: "float32[2, 3, 2, 2, 5] in 1..2"
          w: "weight float32[3, 1, 1, 5]"
          mask: "bool[5]"

    - match: base ** exponent
      when: is_constant(base) and is_float(base)
      because: it fails on a constant base
      emit: (base + like(Min(cast(exponent > 0, "int64"), 0), base)) ** exponent
      examples: [{graph: 10.0 ** x, x: "float32[1, 3, 4] in -1..1"}]

    - match:
        - y := MaxPool(x, kernel_shape=kernel, strides=strides, pads=pads, **_)
        - y := AveragePool(x, kernel_shape=kernel, strides=strides, pads=pads, **_)
      when: x.rank == 5 and count(y) and has_kernel
      because: it aborts on the maximum over a volume, and counts the padding into an average
      let:
        batch, channels, depth, height, width: sizes(x)
        s: strides or [1] * 3
        p: pads or [0] * 6
        planes: >
          again(reshape(x, [batch, channels * depth, height, width]),
          kernel_shape=kernel[1:], strides=s[1:], pads=p[1:3] + p[4:], dilations=None)
        stacks: >
          again(reshape(planes, [batch, channels, depth, -1]),
          kernel_shape=[kernel[0], 1], strides=[s[0], 1], pads=[p[0], 0, p[3], 0], dilations=None)
      emit: reshape(stacks, sizes(y))
      examples:
        - {graph: "MaxPool(x, kernel_shape=[2, 2, 3], strides=[2, 1, 2])", x: "float32[2, 4, 4, 4, 5]"}
        - {graph: "AveragePool(x, kernel_shape=[3, 3, 3], pads=[1, 1, 1, 1, 1, 1])", x: "float32[1, 4, 4, 4, 4]"}

    - match: AveragePool(x, pads=pads, count_include_pad=1, **_)
      when: pads is not None and pads[:x.rank - 2] != pads[x.rank - 2:]
      because: it does not count uneven padding into an average
      emit: again(pad_spatial(x, pads[:x.rank - 2], pads[x.rank - 2:]), pads=None, count_include_pad=0)
      examples:
        - graph: AveragePool(x, kernel_shape=[3, 3], pads=[0, 1, 2, 1], count_include_pad=1)
          x: "float32[1, 3, 8, 9] in 1..3"

    - match: [a / b, "Mod(a, b, **_)"]
      when: is_integer(b) and not is_constant(b) and has_kernel
      because: it runs the model on inputs of its own as it builds, and dies if they make it divide by zero
      emit: settled(a, b + like(Equal(b, 0), b))
      examples:
        - {graph: a / b, a: "int64[4] = [7001, -7001, 9, 0]", b: "int64[4] = [2, 3, -4, 5]"}
        - {graph: "Mod(a, b)", a: "int64[4] = [7001, -7001, 9, 0]", b: "int64[4] = [2, 3, -4, 5]"}

  probed:  # written by `make probe`
    Abs: float32 int64 int32 float16 float64 int8
    Acos: float32 float16 float64
    Acosh: float32 float16 float64
    Add: float32 int64 int32 float16 float64 int8
    And: bool
    ArgMax: float32 int64 int32 float16 float64 int8
    ArgMin: float32 int64 int32 float16 float64 int8
    Asin: float32 float16 float64
    Asinh: float32 float16 float64
    Atan: float32 float16 float64
    Atanh: float32 float16 float64
    AveragePool: float32 float16 float64
    BatchNormalization: float32 float16 float64
    Bernoulli: float32 float16 float64
    BitwiseAnd: int64 int32 int8
    BitwiseNot: int64 int32 int8
    BitwiseOr: int64 int32 int8
    BitwiseXor: int64 int32 int8
    Cast: {T1: float32 int64 int32 float16 float64 int8 bool, T2: float32 int64 int32 float16 float64 int8 bool}
    CastLike: {T1: float32 int64 int32 float16 float64 int8 bool, T2: float32 int64 int32 float16 float64 int8 bool}
    Ceil: float32 float16 float64
    Celu: float32
    Clip: float32 int64 float16 float64
    Col2Im: float32 float16 float64
    Concat: float32 int64 int32 float16 float64 int8 bool
    Conv: float32 float16 float64
    ConvTranspose: float32 float16 float64
    Cos: float32 float16 float64
    Cosh: float32 float16 float64
    CumSum: {T: float32 int64 int32 float16 float64, T2: int64 int32}
    DFT:
      - {T1: float32 float16 float64, inverse: 0}
      - {T1: float32 float16 float64, onesided: 0}
    DepthToSpace: float32 float16 float64
    Det: float32 float16 float64
    Div: float32 float16 float64
    Einsum: float32 float16 float64
    Elu: float32 float16 float64
    Equal: float32 int64 int32 float16 float64 int8 bool
    Erf: float32 float16 float64
    Exp: float32 float16 float64
    Expand: float32 int64 int32 float16 float64 int8 bool
    Flatten: float32 int64 int32 float16 float64 int8 bool
    Floor: float32 float16 float64
    GRU: float32 float16 float64
    Gather: {T: float32 int64 int32 float16 float64 int8 bool, Tind: int64 int32}
    GatherElements: {T: float32 int64 int32 float16 float64 int8 bool, Tind: int64 int32}
    GatherND: float32 int64 int32 float16 float64 int8 bool
    Gemm: float32 float16 float64
    GlobalAveragePool: float32 float16 float64
    GlobalLpPool: float32 float16 float64
    GlobalMaxPool: float32 float16 float64
    Greater: float32 int64 int32 float16 float64 int8
    GreaterOrEqual: float32 int64 int32 float16 float64 int8
    GridSample: float32 float16 float64
    HardSigmoid: float32 float16 float64
    HardSwish: float32 float16 float64
    Hardmax: float32 float16 float64
    Identity: float32 int64 int32 float16 float64 int8 bool
    InstanceNormalization: float32 float16 float64
    IsInf: float32 float64
    IsNaN: float32 float16 float64
    LRN: float32 float16 float64
    LSTM: float32 float16 float64
    LayerNormalization: float32 float16 float64
    LeakyRelu: float32 float16 float64
    Less: float32 int64 int32 float16 float64 int8
    LessOrEqual: float32 int64 int32 float16 float64 int8
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    LpNormalization: float32 float16 float64
    LpPool: float32 float16 float64
    MatMul: float32 float16 float64
    Max: float32 int64 int32 float16 float64
    MaxPool: float32 float16 float64 int8
    MaxRoiPool: float32 float16
    Mean: float32 float16 float64
    Min: float32 int64 int32 float16 float64
    Mish: float32 float16 float64
    Mod: {T: float32 int64 int32 float16 float64 int8, fmod: 1}
    Mul: float32 int64 int32 float16 float64 int8
    Multinomial: float32 float16
    Neg: float32 int64 int32 float16 float64 int8
    Not: bool
    OneHot: {T3: float32 int64 float16 float64}
    Or: bool
    PRelu: float32 float16 float64
    Pad: float32 int64 int32 float16 float64 bool
    Pow: {T: float32 int64 int32 float16 float64, T1: float32 int64 int32 float16 float64}
    QuantizeLinear: {T1: float32 float16, T3: uint8}
    RNN: float32 float16 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int64 int32 float16 float64
    ReduceL2: float32 int64 int32 float16 float64
    ReduceLogSum: float32 int64 int32 float16 float64
    ReduceLogSumExp: float32 int64 int32 float16 float64
    ReduceMax: float32 int64 int32 float16 float64 int8
    ReduceMean: float32 int64 int32 float16 float64
    ReduceMin: float32 int64 int32 float16 float64 int8
    ReduceProd: float32 int64 int32 float16 float64
    ReduceSum: float32 int64 int32 float16 float64
    ReduceSumSquare: float32 int64 int32 float16 float64
    Relu: float32 int32 float16 float64
    Reshape: float32 int64 int32 float16 float64 int8 bool
    Resize:
      - {T1: float32 int32 float16 float64, mode: nearest linear}
      - {T1: float32 int32 float16 float64, exclude_outside: 1}
      - {T1: float32 int32 float16 float64, coordinate_transformation_mode: half_pixel_symmetric}
    ReverseSequence: float32 int64 int32 float16 float64 int8 bool
    RoiAlign: {T1: float32 float16 float64, mode: avg}
    Round: float32 float16 float64
    ScatterElements: {T: float32 int64 int32 float16 float64 int8 bool, Tind: int64 int32}
    ScatterND: float32 int64 int32 float16 float64 int8 bool
    Selu: float32 float16 float64
    Shrink: float32 int64 int32 float16 float64 int8
    Sigmoid: float32 float16 float64
    Sign: float32 int64 int32 float16 float64 int8
    Sin: float32 float16 float64
    Sinh: float32 float16 float64
    Slice: {T: float32 int64 int32 float16 float64 int8 bool, Tind: int64 int32}
    Softmax: float32 float16 float64
    Softplus: float32 float16 float64
    Softsign: float32 float16 float64
    SpaceToDepth: float32 float16 float64
    Split: float32 int64 int32 float16 float64 bool
    Sqrt: float32 float16 float64
    Squeeze: float32 int64 int32 float16 float64 int8 bool
    Sub: float32 int64 int32 float16 float64 int8
    Sum: float32 float16 float64
    Tan: float32 float16 float64
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16 float64
    Tile: float32 int64 int32 float16 float64 int8 bool
    TopK: float32 int64 int32 float16 float64
    Transpose: float32 int64 int32 float16 float64 int8 bool
    Trilu: float32 int64 float16 float64 bool
    Unsqueeze: float32 int64 int32 float16 float64 int8 bool
    Where: {T: float32 int64 float16 float64}
    Xor: bool
