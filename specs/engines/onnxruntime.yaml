# ONNX Runtime's CPU provider.
define:
  is_single(x): x.dtype in ("float32", "float16")
  is_half(x): x.dtype in ("float16", "bfloat16")
  seems_to_be(x, number): only_number(x) not in (None, number) and rounded_to(only_number(x), "float32") == number
  in_plain_arithmetic(x): like(unmarked(x), x)
  has_int8_zero(zero): zero is not None and zero.dtype == "int8" and known(zero) == 0
  is_time_major(x, p): x.rank > 2 and p[:-2] == list(range(1, x.rank - 1))

  # It casts float16 on its own.
  needs_cast(x, operand): is_float(operand) and x.dtype != ("float32" if is_half(operand) else operand.dtype)
  cast_and_transposed(x, p, operand): >
    like(Transpose(cast(x, "float32" if is_half(operand) else operand.dtype), perm=p), operand)

engine:
  name: onnxruntime
  int8: asymmetric
  title: ONNX Runtime
  tested: 1.32.0
  runner: onnxruntime
  may_round: int32 uint32 int64 uint64 float64

  ops:
    # The float64 kernels are registered, but fail when they run.
    GRU: float32 float16
    LSTM: float32 float16
    # It expands these functions instead of having a kernel.
    HardSwish: float32 float16
    Mish: float32 float16

  lacks:
    - match: Pad(x, *_, mode="wrap")
      when: not count(x)
      because: it fails on an empty batch
      examples: [{graph: "Pad(x, [0, 1, 0, 2], mode='wrap')", x: "float32[Z, 3]", opset: 19}]

    - match: ["GRU(*_, layout=1, outputs=_, **_)", "LSTM(*_, layout=1, outputs=_, **_)", "RNN(*_, layout=1, outputs=_, **_)"]
      because: no kernel takes the batch first
      examples:
        - {graph: "GRU(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 6, 3]", r: "float32[1, 6, 2]"}
        - {graph: "LSTM(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 8, 3]", r: "float32[1, 8, 2]"}
        - {graph: "RNN(x, w, r, hidden_size=2, layout=1)", x: "float32[N, T, 3]", w: "float32[1, 2, 3]", r: "float32[1, 2, 2]"}

    - match: y := EyeLike(x, **_)
      when: '"float16" in (x.dtype, y.dtype)'
      because: it does not widen float16 here
      examples: [{graph: "EyeLike(x, dtype='float16')", x: "float32[N, 3]"}]

    - match: OneHot(indices, depth, values, **_)
      when: not (indices.rank and indices.dtype == depth.dtype == "int64" and values.dtype in ("float32", "int64"))
      because: its kernels serve a few combinations of dtypes, and no scalar index
      examples: [{indices: "int64[] = [1]", depth: 3, values: [0.0, 1.0]}]

    - match: ScatterND(*_, reduction=reduction)
      when: reduction != "none"
      because: its threads race where places repeat, while ScatterElements takes them in turn
      examples:
        - graph: ScatterND(x, indices, updates, reduction="add")
          x: "float32[3, N]"
          indices: "int64[5, 1] in -3..3"
          updates: "float32[5, N]"
          opset: 18
          unrewritten: fails only now and then

  optimizations:
    - match: LayerNormalization(sole(x := a + b), scale, bias, outputs=_, **_)
      when: opset >= 17 and x.dtype == "float32" and x.rank == 3 and a.shape == b.shape
      because: it fuses an Add here into SkipLayerNormalization, whose CPU kernel is slower than the two ops apart
      emit: again(Sum(a, b), scale, bias)
      examples: [{a: "float32[N, 3, 4]", b: "float32[N, 3, 4]", scale: "weight float32[4]"}]

    # Rounding twice to the same levels changes nothing, and commutes with bounds.
    - match: QuantizeLinear(sole(x), step, zero, **_)
      when: has_int8_zero(zero) and step.rank == 0 and bounded_layer(x) is not None
      because: it computes a convolution in int8 only where a pair follows at once
      let:
        y: bounded_layer(x)
      emit: again(bounded_alike(x, DequantizeLinear(again(y, step, zero), step, zero)), step, zero)
      examples:
        - graph: >
            DequantizeLinear(QuantizeLinear(Clip(Relu(Conv(DequantizeLinear(x, 0.5, z), DequantizeLinear(w, 0.25, z))),
                                                 -89.0, 89.0), 0.7, z), 0.7, z)
          x: "int8[N, 2, 4, 4] in -60..60"
          w: "weight int8[3, 2, 3, 3]"
          z: "weight int8[] = [0]"

  rewrites:
    - match: ["GRU(x, *_, outputs=_, **_)", "LSTM(x, *_, outputs=_, **_)"]
      when: emptiable_axes(x, [1]) and has_kernel
      because: an empty batch aborts the process
      pattern: empty_batches.as_empty_sequence
      examples:
        - graph: GRU(x, w, r, hidden_size=2, linear_before_reset=1, outputs=2)
          x: "float32[T, N, 3]"
          w: "weight float32[1, 6, 3]"
          r: "weight float32[1, 6, 2]"
          unrewritten: &aborts it would take the test's process with it
        - graph: LSTM(x, w, r, hidden_size=2, outputs=3)
          x: "float32[T, N, 3]"
          w: "weight float32[1, 8, 3]"
          r: "weight float32[1, 8, 2]"
          unrewritten: *aborts

    - match: Clip(x := Relu, low, high)
      when: not is_single(x)
      because: it merges the Relu into the Clip, and then fails to load unless they are float32
      emit: between_bounds(x, low, high)
      examples: [{graph: "Clip(Relu(x), -3, 1)", x: "float64[N, 3]"}, {graph: "Clip(Relu(x), -3, 1)", x: "int8[N, 3]"}]

    - match: Clip(x, low, high)
      when: is_float(x) and (low is None or high is None) and has_kernel
      because: a missing bound stands for the largest finite number
      emit: Clip(x, -inf if low is None else low, inf if high is None else high)
      examples: [{x: "float32[3] = [inf, -inf, 1]", low: 0}]

    - match: one / x
      when: only_number(one) == 1
      because: it turns `1 / b * c` into `c / b`, which is wrong for integers, and forgets the rank of the 1
      lower:
        - when: not is_float(x)
          emit: Where(Equal(Abs(x), one), x, 0)
        - when: one.rank > x.rank
          emit: one / at_rank(x, one.rank)
      examples:
        - {graph: 1 / x * y, x: "int64[4] = [2, 1, -1, -3]", y: "int64[4] = [7]"}
        - {graph: "[[[1.0]]] / x * x", x: "float32[N, 3]"}

    - match: x + c
      when: x.dtype == "float64" and seems_to_be(c, 0)
      because: &rounds_constants it drops arithmetic with a constant that is 0 or 1 when rounded to float32
      emit: Sum(x, c)
      examples: [{graph: Reciprocal(-x + 3e-50), x: "float64[2] = [1e-50, 0]"}]

    - match: x - c
      when: x.dtype == "float64" and seems_to_be(c, 0)
      because: *rounds_constants
      emit: Sum(x, -c)
      examples: [{graph: Reciprocal(-x - 3e-50), x: "float64[2] = [1e-50, 0]"}]

    - match: [x * c, x / c]
      when: x.dtype == "float64" and seems_to_be(c, 1)
      because: *rounds_constants
      emit: -again(x, -c)
      examples:
        - {graph: Reciprocal(1.00000002 * -x), x: "float64[2] = [1, -3]"}
        - {graph: Reciprocal(-x / 1.00000002), x: "float64[2] = [1, -3]"}

    - match: Gather(x, indices := Range(start, limit, step), **_)
      when: opset >= 11 and not is_natural(start, limit, step)
      because: it turns a gathered Range into a Slice, where a negative bound means something else
      emit: again(x, disguised(indices))
      examples:
        - {graph: "-Gather(x, Range(-2, size(x, 0), 1), axis=1)", x: "float32[N, 3]"}
        - {graph: "-Gather(x, Range(size(x, 0), -1, -1), axis=1)", x: "float32[N, 4]"}

    - match: y := Expand(x, shape)
      when: 0 in y.shape and x.dtype != "bfloat16"
      because: it drops an Expand that only takes a size from 1 to 0
      let:
        own: cast([*[1] * (y.rank - x.rank), *sizes(x)], "int64")
        asked: cast([*[1] * (y.rank - len(entries(shape))), *entries(shape)], "int64")
      emit: full(entries(Where(Equal(own, 1), asked, own)), 0, x.dtype)
      examples: [{graph: "-Expand(-x, [3, 0])", x: "float32[3, 1]"}]

    - match: Reshape(x, shape, allowzero=1)
      when: opset < 14
      because: it makes the target [0, -1], which fails on an empty batch
      pattern: reshaping.hidden_target
      examples: [{graph: "reshape(x, [size(x, 0), size(x, 1) * size(x, 2)])", x: "float32[Z, H, W]", opset: 13}]

    - match: ScatterElements(x, indices, updates, reduction=reduction, **_)
      when: reduction != "none" and (is_half(x) or x.dtype == "bool")
      because: its reductions lack these dtypes
      emit: again(cast(x, "float32"), indices, cast(updates, "float32"))
      examples: [{x: "float16[3]", indices: [1, 1], updates: "float16[2]", reduction: add}]

    - match: DFT(x, length, axis, inverse=1)
      when: x.dtype == "float64" and has_kernel
      because: its inverse scales by a float32
      let:
        forward: again(x if x.shape[-1] == 1 else x * [1, -1], length, axis, inverse=0)
      emit: forward * [1, -1] / like(size(forward, -2 if axis is None else known_axes(axis)[0]), x)
      examples: [{x: "float64[N, 7, 2]", axis: 1}]

    - match: a @ b
      when: b.rank == 1 and a.rank > 1 and is_float(a)
      because: fused with a Transpose of the matrix, a product with a vector reads it wrongly
      emit: Squeeze(a @ Unsqueeze(b, [1]), [a.rank - 1])
      examples: [{graph: Transpose(x) @ v, x: "float32[2, 3]", v: "float32[2]"}]

    - match: ["(a := Cast(Transpose(x, perm=p), **_)) @ b", "(a := Transpose(x, perm=p)) @ b"]
      when: is_time_major(x, p) and needs_cast(x, a)
      because: &crashes a cast between a time-major transpose and a product crashes it as it loads
      emit: cast_and_transposed(x, p, a) @ b
      examples:
        - {graph: "cast(Transpose(x, perm=[1, 0, 2]), 'float32') @ y", x: "int64[3, 2, 3]", y: "float32[3, 3]"}
        - {graph: "Transpose(x, perm=[1, 0, 2]) @ y", x: "float16[3, 2, 3]", y: "float16[3, 3]"}

    - match: ["a @ (b := Cast(Transpose(x, perm=p), **_))", "a @ (b := Transpose(x, perm=p))"]
      when: is_time_major(x, p) and needs_cast(x, b)
      because: *crashes
      emit: a @ cast_and_transposed(x, p, b)
      examples:
        - {graph: "y @ cast(Transpose(x, perm=[1, 0, 2]), 'float32')", x: "int64[3, 2, 3]", y: "float32[3, 3]"}
        - {graph: "y @ Transpose(x, perm=[1, 0, 2])", x: "float16[3, 2, 3]", y: "float16[3, 3]"}

    - match: ["MatMul(x, w, *rest)", "Gemm(x, w, *rest, **_)"]
      when: is_dequantized(w) and not is_dequantized(x)
      because: where only the weight is quantized, it quantizes the other operand too
      emit: again(x, in_plain_arithmetic(w), *rest)
      examples:
        - {graph: "x @ DequantizeLinear(w, 0.02, cast(0, 'int8'))", x: "float32[4, 32]", w: "weight int8[32, 16] in -127..127"}
        - graph: Gemm(x, DequantizeLinear(w, 0.02, cast(0, 'int8')))
          x: "float32[4, 32]"
          w: "weight int8[32, 16] in -127..127"

    - match: ["Conv(x, w, bias, **_)", "ConvTranspose(x, w, bias, **_)", "Gemm(x, w, bias, **_)"]
      when: is_dequantized(x) and not is_dequantized(w)
      because: where only the input is quantized, it quantizes the weight too, with one scale for all channels
      emit: again(in_plain_arithmetic(x), w, bias)
      examples:
        - graph: QuantizeLinear(Conv(DequantizeLinear(x, 1.0, cast(0, 'uint8')), w), 1.0, cast(0, 'uint8'))
          x: "uint8[1, 1, 2, 2] = [1, 2, 3, 0]"
          w: "weight float32[2, 1, 1, 1] = [1000, 1]"
        - graph: QuantizeLinear(ConvTranspose(DequantizeLinear(x, 1.0, cast(0, 'uint8')), w), 1.0, cast(0, 'uint8'))
          x: "uint8[1, 1, 2, 2] = [1, 2, 3, 0]"
          w: "weight float32[1, 2, 1, 1] = [1000, 1]"
        - graph: QuantizeLinear(Gemm(DequantizeLinear(x, 1.0, cast(0, 'uint8')), w), 1.0, cast(0, 'uint8'))
          x: "uint8[4, 1] = [1, 2, 3, 0]"
          w: "weight float32[1, 2] = [1000, 1]"

    - match: QuantizeLinear(x := DequantizeLinear(QuantizeLinear, inner, _, **_), scale, zero, **_)
      when: known(inner) != known(scale)
      because: it merges two pairs in a row into one, which rounds less
      emit: again(in_plain_arithmetic(x), scale, zero)
      examples:
        - graph: -DequantizeLinear(QuantizeLinear(DequantizeLinear(QuantizeLinear(x, 0.1, z), 0.1, z), 0.5, z), 0.5, z)
          x: "float32[2, 3] in 0..2"
          z: "weight uint8[] = [0]"

    - match: QuantizeLinear(x, scale, zero, **_)
      when: opset >= 21 and has_int8_zero(zero) and runs_as_it_is
      because: &pairs it fails to load an int8 pair before a reshape, as it turns the pair into uint8
      emit: cast(again(x, scale, cast(128, "uint8"), output_dtype=0), "float32") - 128
      examples: &int8_pair
        - graph: Sigmoid(flatten(DequantizeLinear(QuantizeLinear(x, 0.02, cast(0, 'int8')), 0.02, cast(0, 'int8'))))
          x: "float32[2, 3]"
          opset: 21

    - match: DequantizeLinear(Cast(Cast(unsigned, **_) - 128, **_), scale, zero, **_)
      when: opset >= 21 and has_int8_zero(zero) and unsigned.dtype == "uint8" and runs_as_it_is
      because: *pairs
      emit: again(unsigned, scale, cast(128, "uint8"))
      examples: *int8_pair

  probed:  # written by `make tables`, from the registry of CPU kernels
    Abs: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    Acos: float32 float16
    Acosh: float32 float16
    Add:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    AffineGrid: float32 float16 float64
    And: any
    ArgMax: float32 uint8 int8 int32 int64 float16 float64
    ArgMin: float32 uint8 int8 int32 int64 float16 float64
    Asin: float32 float16
    Asinh: float32 float16
    Atan: float32 float16
    Atanh: float32 float16
    AveragePool: float32 float16
    BatchNormalization:
      - {T: float32 float16, T1: float32 float16, T2: float32 float16}
      - {T: float64, T1: float64, T2: float64}
    BitShift: uint8 uint16 uint32 uint64
    BitwiseAnd: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    BitwiseNot: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    BitwiseOr: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    BitwiseXor: uint8 int8 uint16 int16 int32 int64 uint32 uint64
    Cast: {T1: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, T2: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Ceil: float32 float16 float64
    Celu: any
    Clip:
      - {opsets: 9..11, T: float32 float16}
      - {opsets: 12..23, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
    Col2Im: float32 float16
    Compress: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Concat: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    ConcatFromSequence: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    ConstantOfShape: {T2: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Conv: float32 float16
    ConvTranspose: float32 float16
    Cos: float32 float16 float64
    Cosh: float32 float16
    CumSum: {T: float32 int32 int64 float16 float64, T2: int32 int64}
    DFT: {T1: float32 float16 float64, T2: int32 int64}
    DeformConv: float32 float16 float64
    DepthToSpace:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..23, T: float32 uint8 int8 float16 float64}
    DequantizeLinear:
      - {opsets: 10..18, T1: uint8 int8 int32}
      - {opsets: 19..20, T1: uint8 int8 int32, T2: float32 float16, T3: float32 float16}
      - {opsets: 21..23, T1: uint8 int8 uint16 int16 int32, T2: float32 float16, T3: float32 float16}
    Det: float32 float16
    Div:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    Dropout:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 float16 float64, T1: float32 float16 float64}
    Einsum: float32 int32 int64 float16 float64
    Elu: float32 float16
    Equal:
      - {opsets: 9..10, T: float32 int32 int64 bool float16 float64}
      - {opsets: 11..23, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64}
    Erf: float32 float16
    Exp: float32 float16 float64
    Expand: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64
    EyeLike: {T1: float32 int32 int64 float16 float64 uint64, T2: float32 int32 int64 float16 float64 uint64}
    Flatten: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Floor: float32 float16 float64
    GRU: float32 float16 float64
    Gather: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    GatherElements: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    GatherND: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Gelu: float32 float16
    Gemm: float32 float16 float64
    GlobalAveragePool: float32 float16
    GlobalLpPool: {opsets: 9..21, T: float32 float16}
    GlobalMaxPool: float32 float16
    Greater: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    GreaterOrEqual: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    GridSample:
      - {opsets: 16..19, T1: float32 float16, T2: float32 float16}
      - {opsets: 20..23, T1: float32 float16, T2: float32 float16}
      - {opsets: 20..23, T1: float64, T2: float64}
    HardSigmoid: float32 float16
    Hardmax: float32 float16
    Identity: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    InstanceNormalization: float32 float16
    IsInf:
      - {opsets: 10..19, T1: float32 float16 float64}
      - {opsets: 20..23, T1: float32 float16 float64 bfloat16}
    IsNaN:
      - {opsets: 9..19, T1: float32 float16 float64}
      - {opsets: 20..23, T1: float32 float16 float64 bfloat16}
    LRN: float32 float16
    LSTM: float32 float16 float64
    LayerNormalization: {T: float32 float16 float64 bfloat16, U: float32 float16}
    LeakyRelu: float32 float16
    Less: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    LessOrEqual: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    Log: float32 float16 float64
    LogSoftmax: float32 float16 float64
    LpNormalization: float32 float16 float64
    LpPool: float32 float16
    MatMul: float32 int32 int64 float16 float64 uint32 uint64
    Max:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
    MaxPool:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 uint8 int8 float16 float64}
    MaxRoiPool: {opsets: 9..21, T: float32 float16}
    Mean: float32 float16
    Min:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
    Mod: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64
    Mul:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    Multinomial: {opsets: 9..21, T1: float32 float16, T2: int32 int64}
    Neg: float32 int8 int16 int32 int64 float16 float64
    NonMaxSuppression: any
    NonZero: float32 uint8 int32 int64 bool float16
    Not: any
    OneHot:
      - {T1: float32 int32 int64 float16, T2: float32 float16, T3: float32 float16}
      - {T1: float32 int64 float16, T2: int64, T3: int64}
      - {T1: int32 int64, T2: int32, T3: float32 float16}
      - {T1: int64, T2: float32 float16, T3: int32}
      - {T1: int64, T2: int64, T3: float32 float16}
    Or: any
    PRelu: float32 float16
    Pad:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..12, T: float32 uint8 int8 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 13..20, T: float32 uint8 int8 int32 int64 bool float16 float64 uint32 uint64}
      - {opsets: 21..23, T: float32 uint8 int8 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Pow:
      - {opsets: 9..11, T: float32 float16 float64, T1: float32 float16 float64}
      - {opsets: 12..23, T: float32 int32 int64 float16 float64, T1: float32 int32 int64 float16 float64}
    QuantizeLinear:
      - {opsets: 10..18, T1: float32 float16, T3: uint8 int8}
      - {opsets: 19..20, T1: float32 float16, T2: float32 float16, T3: uint8 int8}
      - {opsets: 21..23, T1: float32 float16, T2: float32 float16, T3: uint8 int8 uint16 int16}
    RMSNormalization:
      - {T: float16, V: float16}
      - {T: float32 float16, V: float32 float16}
      - {T: float64, V: float64}
    RNN: float32 float16
    RandomNormal: {opsets: 9..21, T: float32 float16 float64}
    RandomNormalLike: {opsets: 9..21, T1: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, T2: float32 float16 float64}
    RandomUniform: {opsets: 9..21, T: float32 float16 float64}
    RandomUniformLike: {opsets: 9..21, T1: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, T2: float32 float16 float64}
    Range: float32 int16 int32 int64 float16 float64
    Reciprocal: float32 float16 float64
    ReduceL1: float32 int32 int64 float16 float64
    ReduceL2: float32 int32 int64 float16 float64
    ReduceLogSum: float32 int32 int64 float16 float64
    ReduceLogSumExp: float32 int32 int64 float16 float64
    ReduceMax:
      - {opsets: 9..11, T: float32 int32 int64 float16 float64}
      - {opsets: 12..19, T: float32 uint8 int8 int32 int64 float16 float64}
      - {opsets: 20..23, T: float32 uint8 int8 int32 int64 bool float16 float64}
    ReduceMean: float32 int32 int64 float16 float64
    ReduceMin:
      - {opsets: 9..11, T: float32 int32 int64 float16 float64}
      - {opsets: 12..19, T: float32 uint8 int8 int32 int64 float16 float64}
      - {opsets: 20..23, T: float32 uint8 int8 int32 int64 bool float16 float64}
    ReduceProd: float32 int32 int64 float16 float64
    ReduceSum: float32 int32 int64 float16 float64
    ReduceSumSquare: float32 int32 int64 float16 float64
    Relu:
      - {opsets: 9..13, T: float32 float16 float64}
      - {opsets: 14..23, T: float32 int8 int32 float16 float64}
    Reshape: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Resize: float32 uint8 int8 int32 float16
    ReverseSequence: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    RoiAlign: {opsets: 10..21, T1: float32 float16 float64}
    Round: float32 float16 float64
    ScatterElements: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    ScatterND: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Selu: float32 float16
    SequenceAt: {S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, I: int32 int64, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    SequenceConstruct: {T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    SequenceEmpty: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    SequenceErase: {S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, I: int32 int64}
    SequenceInsert: {S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, I: int32 int64}
    SequenceLength: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Shape: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Shrink: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64 bfloat16
    Sigmoid: float32 float16 float64
    Sign: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64 bfloat16
    Sin: float32 float16 float64
    Sinh: float32 float16
    Size: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64
    Slice:
      - {opsets: 9..9, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
      - {opsets: 10..23, T: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16, Tind: int32 int64}
    Softmax: float32 float16 float64
    Softplus: float32 float16
    Softsign: float32 float16
    SpaceToDepth: float32 uint8 int8 float16 float64
    Split: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    SplitToSequence: {T: float32 int32 int64 bool float16 float64, I: int32 int64, S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Sqrt: float32 float16 float64
    Squeeze: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Sub:
      - {opsets: 9..13, T: float32 int32 int64 float16 float64 uint32 uint64}
      - {opsets: 14..23, T: float32 uint8 int8 uint16 int16 int32 int64 float16 float64 uint32 uint64}
    Sum: float32 float16 float64
    Tan: float32 float16
    Tanh: float32 float16 float64
    ThresholdedRelu: float32 float16
    Tile: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64
    TopK:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..23, T: float32 uint8 int8 int16 int32 int64 float16 float64}
    Transpose: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Trilu: float32 int32 int64 bool float16 float64
    Unique: float32 int8 int64 float16 float64
    Unsqueeze: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16
    Where: {T: float32 uint8 int8 int32 int64 float16 float64 uint32}
    Xor: any
