# OpenVINO's CPU plugin, with the inference precision f32.
define:
  # The rounding to 16 bits that a pair of casts stands for.
  rounded_to_bits(x, bits, least_exponent, largest):
    let:
      exponent: Clip(Floor(Log(Abs(x)) / log(2)), least_exponent, 127)
      step: 2.0 ** (exponent - (bits - 1))
      rounded: Round(x / step) * step
    emit: Where(Abs(rounded) > largest, rounded * inf, rounded)

  # The eight hexadecimal digits of an int32, on two new axes: the low half and the high, then the digits of each.
  places(): "[1, 16, 256, 4096]"
  digits_of(x):
    let:
      low: x % 65536
      high: cast(cast(x - low, "float32") / 65536, "int32") % 65536
    emit: Concat(unsqueeze(low, [-2, -1]), unsqueeze(high, [-2, -1]), axis=-2) / places() % 16
  by_digits(a, b, table):
    let:
      digits: Gather(cast(table, "int32"), digits_of(cast(a, "int32")) * 16 + digits_of(cast(b, "int32")))
      halves: ReduceSum(digits * places(), [-1], keepdims=0) % 65536
    emit: ((Gather(halves, 1, axis=-1) + 32768) % 65536 - 32768) * 65536 + Gather(halves, 0, axis=-1)

  may_be_convolution(x): made_by(x) in ("Add", "BatchNormalization", "Conv", "Div", "Mul", "Reshape", "Sub", "Unsqueeze")
  follows_product(x): made_by(fused_source(x)) in ("Gemm", "MatMul")
  follows_reduction(x): (made_by(fused_source(x)) or "")[:6] == "Reduce"
  is_fused_wrongly(x, c): >
    is_float(x) and is_constant(c) and count(c) > 1 and (follows_reduction(x)
    or (x.rank >= 4 and follows_product(x) and count(c) == at_rank(c, x.rank).shape[1 - x.rank]))

engine:
  name: openvino
  int8: asymmetric
  title: OpenVINO
  tested: 2026.5.1
  needs: inference precision f32, and integers within int32
  runner: openvino
  opsets: 11..19
  sequences: false
  open_ranks: false
  passes: collected_rows plain_choices picked_rows late_upsampling

  workarounds:
    guarded_loops: a Loop that does not run gives the results of the run before, and a negative count never ends
    copied_branch_results: the first run reads stray memory from a dynamic result of an If
    copied_loop_operands: at fixed sizes, it overwrites what a Loop reads from outside
    computed_empty_tensors: it reads stored ones as scalars
    fenced_levels: it carries a quantizer's scale and zero point wrongly past joins, reshapes, bounds and padded pools
    separate_outputs: it renames an input that is an output too, and fails on an If that reads an output

  # It loads float64 and int64, and computes them as float32 and int32.
  dtypes: float32 float16 int64 int32 int8 uint8 bool
  input_dtypes: &held float32 float16 int64 int32 int16 int8 uint32 uint16 uint8 bool
  output_dtypes: *held
  integer_bits: 32
  may_round: int32 int64 float64

  ops:
    Cast:
      T1: &casts float32 float16 bfloat16 float64 int64 int32 int16 int8 uint64 uint32 uint16 uint8 bool
      T2: *casts
    # In 8 bits, these saturate instead of wrapping around.
    Abs: &wraps float32 float16 int64 int32
    Add: *wraps
    Mul: *wraps
    Neg: *wraps
    Sub: *wraps
    # In 8 bits, it rounds to the nearest number.
    Div: float32 float16 float64 int64 int32
    # It rounds a right shift to the nearest number.
    BitShift: none
    # It takes any of several greatest elements.
    Hardmax: none

  lacks:
    - match: Pad(_, _, fill, *_)
      when: fill is not None and not is_constant(fill)
      because: it pads with zeros unless the value is a constant
      examples: [{graph: "Pad(x, [0, 2, 1, 0], scalar(v))", x: "float32[N, 3]", v: "float32[1]"}]

    - match: LSTM(_, _, _, _, _, _, _, peepholes, outputs=_, **_)
      when: peepholes is not None
      because: it ignores peepholes
      examples:
        - graph: LSTM(x, w, r, None, None, None, None, p, hidden_size=2)
          x: "float32[4, 2, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          p: "weight float32[1, 6]"
          reference: engine

    - match:
        - GRU(x, _, _, _, lengths, *_, outputs=_, **_)
        - LSTM(x, _, _, _, lengths, *_, outputs=_, **_)
        - RNN(x, _, _, _, lengths, *_, outputs=_, **_)
      when: lengths is not None
      because: it ignores the lengths, unless every size is fixed
      examples:
        - graph: GRU(x, w, r, None, n, hidden_size=2, direction="bidirectional", linear_before_reset=1, outputs=2)
          x: "float32[T, 3, 3]"
          w: "weight float32[2, 6, 3]"
          r: "weight float32[2, 6, 2]"
          n: &lengths "int32[3] = [3, 1, 2]"
          reference: engine
        - graph: LSTM(x, w, r, None, n, hidden_size=2, direction="bidirectional", outputs=3)
          x: "float32[T, 3, 3]"
          w: "weight float32[2, 8, 3]"
          r: "weight float32[2, 8, 2]"
          n: *lengths
          reference: engine
        - graph: RNN(x, w, r, None, n, hidden_size=2, outputs=2)
          x: "float32[T, 3, 3]"
          w: "weight float32[1, 2, 3]"
          r: "weight float32[1, 2, 2]"
          n: *lengths
          reference: engine

    - match: ["Conv(x, w, *_, **_)", "ConvTranspose(x, w, *_, **_)"]
      when: count(w) is None
      because: its kernels must have fixed sizes
      examples:
        - {graph: "Conv(x, w)", x: "float32[1, 3, H, W]", w: "float32[N, 3, 1, 1]"}
        - {graph: "ConvTranspose(x, w)", x: "float32[1, 3, H, W]", w: "float32[3, ?2, 1, 1]", reference: engine}

    - match: GridSample(x, grid, **_)
      when: x.rank != 4
      because: it samples only images
      examples: [{x: "float32[N, 2, 3, H, W]", grid: "float32[N, 2, 3, 4, 3] in -1..1", opset: 20}]

    - match: GatherElements(x, indices, axis=axis)
      when: any(x.shape[n] != indices.shape[n] for n in range(x.rank) if n != axis_in(x, axis))
      because: the indices must span the other axes
      examples: [{x: "float32[3, 5]", indices: "int64[4, 2] in -3..3", axis: 0, reference: engine}]

    - match: Unique(x, sorted=0, outputs=_, **_)
      because: it loses the values unless it sorts them
      examples: [{graph: "Unique(x, sorted=0)", x: "int64[4] = [3, 1, 3, 2]", refused: sorts}]

    - match: QuantizeLinear(x, scale, zero, **_)
      when: only_number(zero) is not None and only_number(zero) % 2
      because: it rounds a tie to even after adding the zero point
      examples: [{graph: "QuantizeLinear(x, 0.5, cast(3, 'uint8'))", x: "float32[3] = [0.25, 0.75, -0.25]"}]

  rewrites:
    - match: y := Cast(half := Cast(x, **_), **_)
      when: x.dtype == y.dtype == "float32" and half.dtype in ("float16", "bfloat16")
      because: it drops a pair of casts, and so their rounding
      emit: rounded_to_bits(x, 11, -14, 65504) if half.dtype == "float16" else rounded_to_bits(x, 8, -119, 3.39e38)
      examples:
        - graph: cast(cast(x, 'float16'), 'float32') - Clip(x, -9, 9)
          x: "float32[9] = [0, 1.0004883, 1.0014648, -2.7182818, 3e-7, 3.9999998, 65519, 65520, -inf]"
        - {graph: "cast(cast(x, 'bfloat16'), 'float32')", x: "float32[N, 50]", reference: engine}

    - match: y := Cast(x, **_)
      when: y.dtype == "bool" and is_float(x)
      because: it takes NaN for false
      emit: ~Equal(x, 0)
      examples: [{graph: "cast(x, 'bool')", x: "float32[3] = [nan, 0, 0.5]"}]

    - match: (levels := Cast(stored, **_)) * steps
      when: is_constant(stored, steps) and stored.dtype == "int8" and levels.dtype == "float32"
      because: it takes this for a compressed weight, and then quantizes what the weight is multiplied with too
      emit: Floor(levels) * steps
      examples:
        - graph: x @ (cast(w, 'float32') * s)
          x: "float32[4, 128]"
          w: "weight int8[128, 64] in -127..127"
          s: "weight float32[1, 64] in 0.01..0.02"

    - match: [x + c, x - c, x * c, x / c, "PRelu(x, c)"]
      when: is_fused_wrongly(x, c)
      because: &last_axis it merges this into a linear layer or a reduction, and applies it along another axis there
      emit: again(Max(x, x), c)
      examples:
        - graph: "[op(Relu(x @ (w * n)), c) for n, op in enumerate([Add, Sub, Mul, Div], 1)] + [PRelu(x @ -w, c)]"
          x: &cube "float32[N, 4, 3, 4]"
          w: &square "weight float32[4, 4]"
          c: &planes "weight float32[4, 1, 1] in 1..2"
        - {graph: "ReduceMean(x, [2], keepdims=0) * c", x: "float32[4, 8, 64]", c: "weight float32[8]"}

    - match: c - x
      when: is_fused_wrongly(x, c)
      because: *last_axis
      emit: c - Max(x, x)
      examples: [{graph: c - Relu(x @ w), x: *cube, w: *square, c: *planes}]

    - match: BatchNormalization(x, *numbers, **_)
      when: follows_reduction(x) or (x.rank >= 4 and follows_product(x))
      because: *last_axis
      emit: again(Max(x, x), *numbers)
      examples: [{graph: "BatchNormalization(Relu(x @ w), c, c, c, c)", x: *cube, w: *square, c: "weight float32[4] in 1..2"}]

    - match: [Mish(x), x * Tanh(Softplus(x))]
      when: follows_product(x) and model_has("Softmax")
      because: it takes a Mish into its kernel for attention, and then fails to load
      emit: Max(x, x) * Tanh(Softplus(x))
      examples:
        - {graph: Mish(Softmax(x @ x) @ x), x: "float32[N, 8, 8]", opset: 18}
        - {graph: (y := Softmax(x @ x) @ x) * Tanh(Softplus(y)), x: "float32[N, 8, 8]"}

    - match: MaxPool(x, **_)
      when: is_float(x) and may_be_convolution(x) and runs_as_it_is
      because: it moves an activation from behind the pool into the convolution, even one that does not only rise
      let: {pooled: settled(x)}
      emit: Max(pooled, pooled)
      examples:
        - graph: HardSwish(MaxPool(Conv(x, w), kernel_shape=[2, 2]))
          x: "float32[N, 3, H, W]"
          w: "weight float32[8, 3, 1, 1]"

    - match: DequantizeLinear(QuantizeLinear(x, step, zero, axis=axis), scale, same, **_)
      when: >
        zero is not None and zero.dtype == "int8" and not is_constant(x) and known(zero) is not None
        and known(same) == known(zero)
      because: it makes signed levels unsigned for a convolution, and can lose their zero point on the way there
      let: {middle: "cast(cast(zero, 'int32') + 128, 'uint8')"}
      emit: again(QuantizeLinear(x, step, middle, axis=axis), scale, middle)
      examples:
        - graph: >
            [Conv(Unsqueeze(DequantizeLinear(QuantizeLinear(x, 0.5, z), 0.5, z), [2]),
            Unsqueeze(DequantizeLinear(w, b / 8, cast([0] * 8, 'int8'), axis=0), [2]), b), Concat(x, x, axis=1)]
          x: "float32[N, 8, T]"
          w: "weight int8[8, 8, 1] in -4..4"
          b: "weight float32[8] = [1, 2, 1, 4, 1, 2, 1, 4]"
          z: "weight int8[] = [0]"

    - match: ["y := Conv(x, w, bias, **_)", "y := ConvTranspose(x, w, bias, **_)"]
      when: is_unbiased_on_levels(y, x, w, bias)
      because: without a bias, a result is scaled wrongly for a quantizer that shares it with another reader
      emit: again(x, w, least_bias(y))
      examples:
        - graph: >
            (y := Conv(DequantizeLinear(QuantizeLinear(x, 0.5, z), 0.5, z), DequantizeLinear(w, 0.125, z)))
            * DequantizeLinear(QuantizeLinear(y, 0.0625, z), 0.0625, z)
          x: "float32[N, 4, H, W]"
          w: "weight int8[4, 4, 1, 1] in -4..4"
          z: "weight int8[] = [0]"
        - graph: >
            (y := ConvTranspose(DequantizeLinear(QuantizeLinear(x, 0.5, z), 0.5, z), DequantizeLinear(w, 0.125, z)))
            * DequantizeLinear(QuantizeLinear(y, 0.0625, z), 0.0625, z)
          x: "float32[N, 4, H, W]"
          w: "weight int8[4, 4, 1, 1] in -4..4"
          z: "weight int8[] = [0]"

    - match: a @ b
      when: b.rank == 1 and a.rank > 2 and is_constant(b) and is_float(a)
      because: it fails as it merges a factor into a constant vector
      emit: squeeze(a @ unsqueeze(b, [1]), [-1])
      examples: [{graph: a @ b * 0.5, a: "float32[N, 3, 4, 6]", b: "weight float32[6]"}]

    - match: [x + c, x - c, x * c, x / c]
      when: is_constant(c) and count(c) == 1 and c.rank > x.rank and not is_constant(x)
      because: it moves this ahead of a reshape, and forgets the axes that the number adds
      emit: again(at_rank(x, c.rank), scalar(c))
      examples:
        - graph: "[x @ w + c, -x @ w - c, Abs(x) @ w * c, Exp(x) @ w / c]"
          x: "float32[2, 4, 2, 3]"
          w: "weight float32[3]"
          c: "weight float32[1, 1, 1, 1] = [0.7]"

    - match: a > b
      when: is_float(a)
      because: &nan_is_greater it takes NaN for greater than anything
      emit: Less(b, a)
      examples: [{a: "float32[3] = [nan, 0, 1]", b: 0}]

    - match: a >= b
      when: is_float(a)
      because: *nan_is_greater
      emit: LessOrEqual(b, a)
      examples: [{a: "float32[3] = [nan, 0, -1]", b: 0}]

    - match: [Div, Mod]
      because: it divides integers in float32
      pattern: quotients.in_two_steps
      examples:
        - {graph: "[a / 3, a % 10]", a: "int64[5] = [2**31 - 3, -2**24 - 3, 100000001, 7, -7]"}
        - {graph: "[a % b, Mod(a, b, fmod=1)]", a: "int32[3] = [2**31 - 3, -2**24 - 3, -7]", b: "int32[3] = [10, 7, -2]"}

    - match: [MatMul, ReduceMax, ReduceMin, ReduceSum]
      because: it computes these in float32
      pattern: quotients.refuse_if_rounded
      examples:
        - {graph: "x @ [[100000001], [1]]", x: &small "int64[1, 2] = [1, 2]", refused: float32}
        - {graph: ReduceMax(x + 100000001), x: *small, refused: float32}
        - {graph: ReduceMin(x + 100000001), x: *small, refused: float32}
        - {graph: ReduceSum(x + 100000001), x: *small, refused: float32}

    - match: BitwiseAnd(a, b)
      when: opset < 18 and a.dtype != "bool"
      because: &spelled_in_int32 the usual spelling needs 64 bits
      emit: by_digits(a, b, [i & j for i in range(16) for j in range(16)])
      examples: &bits [{a: "int64[N, 50] in -2000000000..2000000000", b: "int64[50] in -99999..99999"}]

    - match: BitwiseOr(a, b)
      when: opset < 18 and a.dtype != "bool"
      because: *spelled_in_int32
      emit: by_digits(a, b, [i | j for i in range(16) for j in range(16)])
      examples: *bits

    - match: BitwiseXor(a, b)
      when: opset < 18 and a.dtype != "bool"
      because: *spelled_in_int32
      emit: by_digits(a, b, [i ^ j for i in range(16) for j in range(16)])
      examples: *bits

    - match: BitShift(x, places, direction=direction)
      when: x.dtype == "uint8"
      because: *spelled_in_int32
      let: {power: "Gather(cast([2 ** n for n in range(9)], 'int32'), Min(cast(places, 'int32'), 8))"}
      emit: cast(x, "int32") * power % 256 if direction == "LEFT" else cast(x, "int32") / power
      examples:
        - {x: "uint8[N, 5] in 0..256", places: "uint8[5] in 0..8", direction: LEFT}
        - {x: "uint8[N, 5] in 0..256", places: "uint8[5] in 0..8", direction: RIGHT}

    - match: TopK
      because: it takes equal elements in any order
      pattern: ties.first_come
      examples:
        - {graph: "TopK(x, [30])", x: "int64[N, ?70] in -3..3"}
        - {graph: "TopK(cast(x, 'float32'), [size(x, 0)], axis=0, largest=0)", x: "int64[?70, N] in -3..3"}

    - match: NonMaxSuppression(boxes, scores, most, overlap, least, **_)
      when: runs_as_it_is
      because: it also suppresses a box whose overlap equals the threshold
      emit: settled(boxes, scores, most, [1e-30] if overlap is None else Min(overlap * (1 + 2 ** -23) + 1e-30, 1), least)
      examples:
        - boxes: "float32[1, 3, 4] = [[[0, 0, 2, 2], [0, 0, 2, 1], [5, 5, 6, 6]]]"
          scores: "float32[1, 1, 3] = [[[3, 2, 1]]]"
          most: [3]
          overlap: [0.5]
          reference: engine

    - match: RoiAlign(x, boxes, images, sampling_ratio=0, coordinate_transformation_mode="half_pixel", **_)
      when: runs_as_it_is
      because: it divides by the number of samples in an empty box
      let: {extent: "ReduceMin(box_end(boxes) - box_start(boxes), [1])"}
      emit: Where(unsqueeze(extent, [2, 3]) > 0, settled(x, boxes, images), 0)
      examples: [{x: "float32[1, 2, H, W]", boxes: "float32[2, 4] = [[1, 1, 1, 3], [0, 1, 4, 3]]", images: [0, 0], reference: engine}]

    - match: DFT(x, length, axis, inverse=0, onesided=1)
      because: its half spectrum has an axis too many
      let:
        whole: again(x, length, axis, onesided=0)
        position: "-2 if axis is None else known_axes(axis)[0]"
      emit: narrow(whole, position, 0, size(whole, position) // 2 + 1)
      examples: [{x: "float32[N, T, 1]", axis: 1, unrewritten: a slower matrix product serves}]

    - match: Range(start, limit, step)
      when: runs_as_it_is and not (known(start) == 0 and is_integer(limit) and is_size(limit))
      because: it ignores the sign of the distance
      emit: settled(start, Where(step < 0, Min(start, limit), Max(start, limit)), step)
      examples: [{graph: "[Range(a, a - 3, 1.0), Range(0.0, -a, 1.0)]", a: "float32[] = [1.5]"}]

    - match: Compress(x, condition)
      because: without an axis, it loses track of the rank
      emit: Compress(flatten(x), condition, axis=0)
      examples: [{graph: "Compress(x, flatten(x) > 0)", x: "float32[N, T]"}]

    - match: ["y := Expand(x, _)", "y := Gather(x, _, **_)"]
      when: count(y) == 0
      because: it fails on an empty result of fixed sizes
      emit: full(list(y.shape), 0, y.dtype)
      examples:
        - {graph: "Expand(x, [2, 0])", x: "float32[] = [1]"}
        - {graph: "Gather(x, [1], axis=1)", x: "float32[0, 3]"}

    - match: y := Unsqueeze(x, axes)
      when: 0 in x.shape
      because: &reshapes it reshapes with -1 for a dynamic size, which makes that 0 too
      let:
        added: axes_in(y, known_axes(axes))
        kept: "[axis for axis in range(y.rank) if axis not in added]"
      emit: full([1 if axis in added else size(x, sum([n < axis for n in kept])) for axis in range(y.rank)], 0, x.dtype)
      examples: [{graph: "Unsqueeze(full([size(x, 0), 4, 0, 8], 0, 'float32'), [1])", x: "float32[N]"}]

    - match: Squeeze(x, axes)
      when: 0 in x.shape and axes is not None
      because: *reshapes
      emit: full([size(x, axis) for axis in range(x.rank) if axis not in axes_in(x, known_axes(axes))], 0, x.dtype)
      examples: [{graph: "Squeeze(full([size(x, 0), 1, 0, 8], 0, 'float32'), [1])", x: "float32[N]"}]

    - match: [RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike]
      because: it draws no scalars and no float64, repeats draws that have no seed, and takes a draw for a constant
      pattern: randomness.apart
      examples:
        - {graph: "cast(RandomUniform(shape=[3], dtype='float64'), 'float32') < 1", reference: "full([3], True, 'bool')"}
        - {graph: "cast(RandomNormal(shape=[3], dtype='float64'), 'float32') < 9", reference: "full([3], True, 'bool')"}
        - {graph: "RandomNormalLike(x, mean=3.0, scale=1e-9)", x: "float32[]", reference: "full_like(x, 3)"}
        - {graph: "Equal(RandomUniformLike(x), RandomUniformLike(x))", x: "float32[N]", reference: "x < x"}

  probed:  # written by `make probe`
    Abs: float32 int64 int32 float16 float64 int8 uint8
    Acos: float32 float16 float64
    Acosh: float32 float16 float64
    Add: float32 int64 int32 float16 float64 int8 uint8
    AffineGrid: float32
    And: bool
    ArgMax: float32 int64 int32 float16 float64 int8 uint8
    ArgMin: float32 int64 int32 float16 float64 int8 uint8
    Asin: float32 float16 float64
    Asinh: float32 float16 float64
    Atan: float32 float16 float64
    Atanh: float32 float16 float64
    AveragePool:
      - {T: float32 float16 float64, ceil_mode: 0}
      - {T: float32 float16 float64, count_include_pad: 0}
    BatchNormalization: float32 float16 float64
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
    Col2Im: float32 int64 int32 float16 float64 int8 uint8 bool
    Compress: float32 int64 int32 float16 float64 int8 uint8 bool
    Concat: float32 int64 int32 float16 float64 int8 uint8 bool
    ConcatFromSequence: float32 int64 int32 float16 float64 int8 uint8 bool
    ConstantOfShape: {T2: float32 int64 int32 float16 float64 int8 uint8 bool}
    Conv: float32 float16 float64
    ConvTranspose: float32 float16 float64
    Cos: float32 float16 float64
    Cosh: float32 float16 float64
    CumSum: {T: float32 int64 int32 float16 float64, T2: int64 int32}
    DFT: {T1: float32 float16, onesided: 0}
    DeformConv: float32 float16 float64
    DepthToSpace: float32 int64 int32 float16 float64 int8 uint8 bool
    DequantizeLinear: int32 int8 uint8
    Div: float32 int64 int32 float16 float64 int8 uint8
    Einsum: float32 int64 int32 float16 float64 int8 uint8
    Elu: float32 float16 float64
    Equal: float32 int64 int32 float16 float64 int8 uint8 bool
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
    Gemm: float32 int64 int32 float16 float64
    GlobalAveragePool: float32 float16 float64
    GlobalLpPool: float32 float16 float64
    GlobalMaxPool: float32 float16 float64
    Greater: float32 int64 int32 float16 float64 int8 uint8
    GreaterOrEqual: float32 int64 int32 float16 float64 int8 uint8
    GridSample: float32 float16 float64
    GroupNormalization: float32 float16 float64
    HardSigmoid: float32 float16 float64
    HardSwish: float32 float16 float64
    Hardmax: float32 float16 float64
    Identity: float32 int64 int32 float16 float64 int8 uint8 bool
    If: {V: float32 int64 int32 float16 float64 int8 uint8 bool}
    InstanceNormalization: float32 float16 float64
    IsInf: float32 float64
    IsNaN: float32 float16 float64
    LRN: float32 float16 float64
    LSTM: float32 float16 float64
    LayerNormalization: float32 float16 float64
    LeakyRelu: float32 float16 float64
    Less: float32 int64 int32 float16 float64 int8 uint8
    LessOrEqual: float32 int64 int32 float16 float64 int8 uint8
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    Loop: {V: float32 int64 int32 float16 float64 int8 uint8 bool}
    LpNormalization: float32 float16 float64
    LpPool: float32 float16 float64
    MatMul: float32 int64 int32 float16 float64
    Max: float32 int64 int32 float16 float64 int8 uint8
    MaxPool: float32 float16 float64 int8 uint8
    MaxRoiPool: float32 float16
    Mean: float32 float16 float64
    Min: float32 int64 int32 float16 float64 int8 uint8
    Mish: float32 float16 float64
    Mod:
      - {T: float32 int64 int32 float16 float64 int8 uint8, fmod: 1}
      - {T: int64 int32 int8 uint8}
    Mul: float32 int64 int32 float16 float64 int8 uint8
    Neg: float32 int64 int32 float16 float64 int8
    NonMaxSuppression: float32
    NonZero: float32 int64 int32 float16 float64 int8 uint8 bool
    Not: bool
    OneHot: {T3: float32 int64 int32 float16 float64 int8 uint8 bool}
    Or: bool
    PRelu: float32 int64 int32 float16 float64
    Pad: {T: float32 int64 int32 float16 float64 int8 uint8 bool, mode: constant reflect edge}
    Pow: {T: float32 int64 int32 float16 float64, T1: float32 int64 int32 float16 float64 int8 uint8}
    QuantizeLinear: {T1: float32 int32, T3: int8 uint8}
    RMSNormalization: float32 float16 float64
    RNN: float32 float16 float64
    RandomNormal: float32 float16 float64
    RandomNormalLike: float32 float16 float64
    RandomUniform: float32
    RandomUniformLike: float32
    Range: float32 int64 int32 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int64 int32 float16 float64
    ReduceL2: float32 int64 int32 float16 float64
    ReduceLogSum: float32 float16 float64
    ReduceLogSumExp: float32 float16 float64
    ReduceMax: float32 int64 int32 float16 float64 int8 uint8
    ReduceMean: float32 int64 int32 float16 float64
    ReduceMin: float32 int64 int32 float16 float64 int8 uint8
    ReduceProd: float32 int64 int32 float16 float64
    ReduceSum: float32 int64 int32 float16 float64
    ReduceSumSquare: float32 int64 int32 float16 float64
    Relu: float32 int64 int32 float16 float64 int8
    Reshape: float32 int64 int32 float16 float64 int8 uint8 bool
    Resize:
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest, coordinate_transformation_mode: asymmetric half_pixel align_corners pytorch_half_pixel}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, mode: nearest linear, coordinate_transformation_mode: asymmetric half_pixel align_corners pytorch_half_pixel, antialias: 0}
      - {T1: float32 int64 int32 float16 float64 int8 uint8, coordinate_transformation_mode: asymmetric half_pixel align_corners pytorch_half_pixel, exclude_outside: 0, antialias: 0}
    ReverseSequence: float32 int64 int32 float16 float64 int8 uint8 bool
    RoiAlign: {T1: float32 float16 float64, mode: avg}
    Round: float32 float16 float64
    ScatterElements: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    ScatterND: float32 int64 int32 float16 float64 int8 uint8 bool
    Selu: float32 float16 float64
    SequenceAt: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceConstruct: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceEmpty: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceErase: float32 int64 int32 float16 float64 int8 uint8 bool
    SequenceInsert: float32 int64 int32 float16 float64 int8 uint8 bool
    Shape: float32 int64 int32 float16 float64 int8 uint8 bool
    Shrink: float32 int64 int32 float16 float64 int8 uint8
    Sigmoid: float32 float16 float64
    Sign: float32 int64 int32 float16 float64 int8 uint8
    Sin: float32 float16 float64
    Sinh: float32 float16 float64
    Size: float32 int64 int32 float16 float64 int8 uint8 bool
    Slice: {T: float32 int64 int32 float16 float64 int8 uint8 bool, Tind: int64 int32}
    Softmax: float32 float16 float64
    Softplus: float32 float16 float64
    Softsign: float32 float16 float64
    SpaceToDepth: float32 int64 int32 float16 float64 int8 uint8 bool
    Split: float32 int64 int32 float16 float64 int8 uint8 bool
    Sqrt: float32 float16 float64
    Squeeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Sub: float32 int64 int32 float16 float64 int8
    Sum: float32 float16 float64
    Tan: float32 float16 float64
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16 float64
    Tile: float32 int64 int32 float16 float64 int8 uint8 bool
    TopK: float32 int64 int32 float16 float64 int8 uint8
    Transpose: float32 int64 int32 float16 float64 int8 uint8 bool
    Trilu: float32 int64 int32 float16 float64 int8 uint8 bool
    Unique: float32 int64 int32 float16 float64 int8 uint8 bool
    Unsqueeze: float32 int64 int32 float16 float64 int8 uint8 bool
    Where: {T: float32 int64 int32 float16 float64 int8 uint8 bool}
    Xor: bool
