# NVIDIA's TensorRT, which was not run. The ops, dtypes and restrictions are those that docs/operators.md of
# github.com/onnx/onnx-tensorrt gives for TensorRT 10.15; the limit of NMS is from NVIDIA's operator reference.
# That a Loop collects as many rows as its trip count says is from the parser's source.
# It starts from ONNX Runtime and lists only what that runs too, so that a file can be checked without a GPU.
define:
  with_height(numbers): None if numbers is None else [1, *numbers]

engine:
  name: tensorrt
  from: onnxruntime
  inherits_optimizations: false  # they are for a CPU, and would hide the patterns that it fuses
  int8: symmetric
  title: TensorRT
  tested: not run
  needs: TensorRT 10
  runner: tensorrt
  opset: 17
  opsets: 13..20
  varying_loops: false
  max_unrolled: 10000
  sequences: false
  max_rank: 8
  input_dtypes: &outer float32 float16 bfloat16 int32 int64 uint8 bool
  output_dtypes: *outer
  may_round: float64  # it would do so itself, in silence

  ops:
    Acos: &floats float32 float16
    Acosh: *floats
    Asin: *floats
    Asinh: *floats
    Atan: *floats
    Atanh: *floats
    AveragePool: *floats
    Ceil: *floats
    Clip: *floats
    Conv: *floats
    ConvTranspose: *floats
    Cos: *floats
    Cosh: *floats
    CumSum: *floats
    Elu: *floats
    Erf: *floats
    Exp: *floats
    Floor: *floats
    Gelu: *floats
    Gemm: *floats
    GlobalAveragePool: *floats
    GlobalMaxPool: *floats
    GRU: *floats
    HardSigmoid: *floats
    HardSwish: *floats
    InstanceNormalization: *floats
    IsNaN: *floats
    LeakyRelu: *floats
    Log: *floats
    LogSoftmax: *floats
    LRN: *floats
    LSTM: *floats
    MatMul: *floats
    MaxPool: *floats
    Mish: *floats
    NonZero: *floats
    PRelu: *floats
    Reciprocal: *floats
    ReduceL2: *floats
    ReduceLogSumExp: *floats
    Relu: *floats
    RNN: *floats
    Round: *floats
    Selu: *floats
    Sigmoid: *floats
    Sin: *floats
    Sinh: *floats
    Softmax: *floats
    Softplus: *floats
    Softsign: *floats
    Sqrt: *floats
    Sum: *floats
    Tan: *floats
    Tanh: *floats
    ThresholdedRelu: *floats

    Abs: &numbers float32 float16 int32 int64
    Add: *numbers
    ArgMax: *numbers
    ArgMin: *numbers
    Div: *numbers
    Equal: *numbers
    Greater: *numbers
    GreaterOrEqual: *numbers
    Less: *numbers
    LessOrEqual: *numbers
    Max: *numbers
    Min: *numbers
    Mod: *numbers
    Mul: *numbers
    Neg: *numbers
    Range: *numbers
    ReduceL1: *numbers
    ReduceMax: *numbers
    ReduceMean: *numbers
    ReduceMin: *numbers
    ReduceProd: *numbers
    ReduceSum: *numbers
    ReduceSumSquare: *numbers
    ScatterElements: *numbers
    ScatterND: *numbers
    Sign: *numbers
    Sub: *numbers
    TopK: *numbers

    Concat: &all float32 float16 int32 int64 bool
    Expand: *all
    Flatten: *all
    Gather: *all
    GatherElements: *all
    GatherND: *all
    Reshape: *all
    ReverseSequence: *all
    Shape: *all
    Size: *all
    Slice: *all
    Split: *all
    Squeeze: *all
    Tile: *all
    Transpose: *all
    Trilu: *all
    Unsqueeze: *all

    BatchNormalization: {T: *floats, T1: *floats, T2: *floats}
    Cast: {T1: &casts float32 float16 bfloat16 float64 int32 int64 uint8 bool, T2: *casts}
    Celu: float32
    ConstantOfShape: {T2: *all}
    DepthToSpace: *floats
    DequantizeLinear: int8
    GridSample: {T1: *floats, T2: *floats}
    Identity: *casts
    IsInf: float32
    LayerNormalization: {T: *floats}
    LpPool: {T: *floats, p: 1 2}
    Pad: {T: *numbers, mode: constant reflect edge}
    Pow: [{T: float32, T1: float32}, {T: float16, T1: float16}, {T: int32, T1: int32}, {T: int64, T1: int64}]
    QuantizeLinear: {T1: float32, T3: int8}
    RandomNormal: float32
    RandomNormalLike: {T1: float32, T2: float32}
    RandomUniform: float32
    RandomUniformLike: {T1: float32, T2: float32}
    Resize:
      T1: *floats
      mode: nearest linear
      coordinate_transformation_mode: half_pixel pytorch_half_pixel asymmetric align_corners
      antialias: 0
      keep_aspect_ratio_policy: stretch
    RoiAlign: {T1: *floats}
    SpaceToDepth: *floats
    Where: {T: *numbers}
    And: bool
    Not: bool
    Or: bool
    Xor: bool
    NonMaxSuppression: any

    # It has these only in some forms, or they are never written.
    DeformConv: none
    Dropout: none
    Einsum: none
    EyeLike: none
    GlobalLpPool: none
    Hardmax: none
    LpNormalization: none
    Mean: none
    OneHot: none
    ReduceLogSum: none
    RMSNormalization: none
    Attention: none
    RotaryEmbedding: none
    Shrink: none

    # It lacks these.
    AffineGrid: none
    BitShift: none
    BitwiseAnd: none
    BitwiseNot: none
    BitwiseOr: none
    BitwiseXor: none
    Col2Im: none
    Compress: none
    ConcatFromSequence: none
    Det: none
    DFT: none
    MaxRoiPool: none
    Multinomial: none
    SequenceAt: none
    SequenceConstruct: none
    SequenceEmpty: none
    SequenceErase: none
    SequenceInsert: none
    SequenceLength: none
    SplitToSequence: none
    Unique: none

  lacks:
    - match: ["QuantizeLinear(_, _, zero, **_)", "DequantizeLinear(_, _, zero, **_)"]
      when: zero is not None and not holds_only(zero, 0)
      because: the zero point has to be 0
      examples:
        - graph: DequantizeLinear(QuantizeLinear(x, 0.5, cast(3, "int8")), 0.5, cast(3, "int8"))
          x: "float32[N, 3]"
          refused: int8
          unrewritten: &documented not run; documented

    - match: ["AveragePool(_, dilations=dilations, **_)", "LpPool(_, dilations=dilations, **_)"]
      when: is_dilated(dilations)
      because: it pools without dilations
      examples:
        - {graph: "AveragePool(x, kernel_shape=[2, 2], dilations=[2, 1])", x: &image "float32[N, 2, 5, 6]", opset: 19, unrewritten: *documented}
        - {graph: "LpPool(x, kernel_shape=[2, 2], dilations=[2, 1])", x: *image, opset: 19, reference: engine, unrewritten: *documented}

    - match: MaxPool(_, dilations=dilations, outputs=n, **_)
      when: is_dilated(dilations) or n > 1
      because: it pools without dilations, and gives no indices
      examples: [{graph: "MaxPool(x, kernel_shape=[2, 2], dilations=[2, 1])", x: *image, unrewritten: *documented}]

    - match: LayerNormalization(*_, outputs=n, **_)
      when: n > 1
      because: it gives no statistics
      examples: [{graph: "LayerNormalization(x, s, outputs=3)", x: "float32[N, 3]", s: "float32[3]", unrewritten: *documented}]

    - match: GridSample(x, _, **_)
      when: x.rank != 4
      because: it samples only images
      examples: [{graph: "GridSample(x, g)", x: "float32[1, 2, 3, 3, 3]", g: "float32[1, 2, 2, 2, 3] in -1..1", opset: 20, unrewritten: *documented}]

  preparations:
    - match: TopK(x, k, axis=axis, **_)
      lower:
        - when: not is_constant(k)
          warn: the number of values to select or sort is dynamic, and TensorRT fails unless it is below 3840
          emit: None
        - when: only_number(k) >= 3840
          # The second half comes from the values that the first half leaves, which close up in their order.
          let:
            half: only_number(k) // 2
            first: again(x, [half])[1]
            left: size(x, axis) - half
            is_taken: ScatterElements(full_like(x, 0, "float32"), first, full_like(first, 1, "float32"), axis=axis)
            places: expand(along(iota(size(x, axis)), axis, x.rank), sizes(x))
            moved: Where(is_taken > 0, left, places - cast(CumSum(is_taken, axis), "int64"))
            others: narrow(ScatterElements(places, moved, places, axis=axis), axis, 0, left)
            second: again(GatherElements(x, others, axis=axis), [only_number(k) - half])[1]
            chosen: Concat(first, GatherElements(others, second, axis=axis), axis=axis)
          emit: (GatherElements(x, chosen, axis=axis), chosen)
      because: K has to be below 3840
      examples:
        - {x: "float32[N, 9000]", k: [8001], axis: 1, unrewritten: *documented}
        - {graph: "TopK(x, [4000], axis=0, largest=0)", x: "int32[4000, 2] in 0..9", unrewritten: *documented}

    - match: NonMaxSuppression(boxes, scores, *rest, **_)
      when: not (is_static(*scores.shape[1:]) and prod(scores.shape[1:]) <= 5000)
      because: it looks at no more than 5000 candidates of an image, so each class becomes an image
      lower:
        - when: scores.shape[1] == 1
          warn: TensorRT's NMS looks only at the 5000 best boxes of a class
          emit: None
        - let:
            images, classes, length: sizes(scores)
            spread: reshape(expand(unsqueeze(boxes, [1]), [images, classes, length, 4]), [images * classes, length, 4])
            rows: again(spread, reshape(scores, [images * classes, 1, length]), *rest)
            groups: narrow(rows, 1, 0, 1)
          emit: Concat(groups / classes, groups % classes, narrow(rows, 1, 2), axis=1)
      examples:
        - graph: NonMaxSuppression(boxes, scores, [3], [0.5], [0.1])
          boxes: "float32[2, 100, 4]"
          scores: "float32[2, 60, 100]"
          reference: engine
          unrewritten: *documented

  rewrites:
    - match: Cast(narrow_integers := Cast(x, **_), **_)
      when: narrow_integers.dtype in ("int8", "uint8")
      because: int8 is only for quantized values, and uint8 only for inputs and outputs
      let:
        least: lowest(narrow_integers)
        whole: cast(x, "int64" if x.dtype == "int64" else "int32")
      emit: whole if x.dtype == "bool" else (whole - least) % 256 + least
      examples:
        - {graph: "cast(cast(x, 'uint8'), 'float32')", x: "float32[N, 3] in 0..255", unrewritten: *documented}
        - {graph: "cast(cast(x, 'int8'), 'int32')", x: "int64[N, 3] in -999..999", unrewritten: *documented}

    - match: Cast(x, **_)
      when: x.dtype == "int8"
      because: int8 is only for quantized values
      emit: DequantizeLinear(x, 1.0, cast(0, "int8"))
      examples: [{graph: "cast(QuantizeLinear(x, 0.5, cast(0, 'int8')), 'int32')", x: "float32[N, 3]", unrewritten: *documented}]

    - match:
        - y := RandomNormal(*model, **_)
        - y := RandomUniform(*model, **_)
        - y := RandomNormalLike(*model, **_)
        - y := RandomUniformLike(*model, **_)
      when: y.dtype == "float64"
      because: it has no float64
      emit: again(*model, dtype="float32")
      examples:
        - graph: >
            [RandomNormal(shape=[3], dtype="float64") < 99, RandomUniform(shape=[3], dtype="float64") < 99,
            RandomNormalLike(x, dtype="float64") < 99, RandomUniformLike(x, dtype="float64") < 99]
          x: "float32[3] in 50..60"
          unrewritten: *documented

    - match: CumSum(x, *_, **_)
      when: is_integer(x) and count(x) is None
      because: it sums only floats, and the usual expansion needs a Loop whose sizes vary
      pattern: sums.row_by_row
      examples:
        - {graph: "CumSum(x, 1)", x: "int64[N, H]", unrewritten: *documented}
        - {graph: "CumSum(x, 0, exclusive=1, reverse=1)", x: "int32[Z, 3]", unrewritten: *documented}

    - match:
        - AveragePool(x, kernel_shape=kernel, strides=strides, dilations=dilations, pads=pads, **_)
        - MaxPool(x, kernel_shape=kernel, strides=strides, dilations=dilations, pads=pads, **_)
      when: x.rank == 3
      because: it pools in two or three dimensions
      let:
        flat: >
          again(unsqueeze(x, [2]), kernel_shape=with_height(kernel), strides=with_height(strides),
          dilations=with_height(dilations), pads=None if pads is None else [0, pads[0], 0, pads[1]])
      emit: squeeze(flat, [2])
      examples: [{x: "float32[N, 2, 7]", kernel: [3], strides: [2], pads: [1, 1], unrewritten: *documented}]
