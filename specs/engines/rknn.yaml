# RKNN-Toolkit2, for Rockchip's NPUs, as its simulator runs a model built for the RK3588 without quantization.
engine:
  name: rknn
  title: RKNN
  tested: 2.5.0
  needs: --input-shape; it computes in float16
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
  scalar_inputs: false
  shared_outputs: false  # it silently drops the others
  float_bits: 16
  may_round: float64

  ops:
    # Unless it is asked to quantize, it fails on a convolution that has quantized operands.
    QuantizeLinear: none
    # They fail only on a divisor that is not constant, which a rewrite guards.
    Div: float32 float16 int64 int32
    Mod: int64 int32
    # It refuses its own expansions of these.
    Bernoulli: none
    Multinomial: none

  rewrites:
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
