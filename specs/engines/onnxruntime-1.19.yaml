# ONNX Runtime 1.19 and 1.20.
define:
  loses_nan(a, b): a.rank and b.rank and (may_hold_nan(a) or may_hold_nan(b))

engine:
  name: onnxruntime-1.19
  from: onnxruntime-1.21
  title: ONNX Runtime 1.19
  tested: 1.19.0
  runner: onnxruntime-1.19
  opsets: 9..21

  rewrites:
    - match: BatchNormalization(x := MatMul, *rest, **_)
      because: &norm it merges a norm into the product before it, as though that were of matrices
      emit: again(Sum(x), *rest)
      examples:
        - {graph: "-BatchNormalization(x @ w, s, s, s, s)", x: &rows "float32[3, 2, 4]", w: &w "weight float32[4, 2]", s: [1.0, 2.0]}

    - match: ["BatchNormalization(x := Reshape, *rest, **_)", "BatchNormalization(x := Transpose, *rest, **_)"]
      because: *norm
      emit: again(Sum(x), *rest)
      examples:
        - {graph: "-BatchNormalization(Reshape(x @ w, [-1, 2]), s, s, s, s)", x: *rows, w: *w, s: [1.0, 2.0]}
        - {graph: "-BatchNormalization(Transpose(x @ w), s, s, s, s)", x: "float32[2, 4]", w: *w, s: [1.0, 2.0]}

    - match: ReduceMax(x, axes, **_)
      when: emptiable_axes(x, reduced_axes(x, axes))
      because: it fails on no elements
      emit: again(with_filler(x, reduced_axes(x, axes), lowest(x)), axes)
      examples: [{x: "float32[2, Z]", axes: [1], reference: engine}]

    - match: ReduceProd(x, axes, keepdims=keepdims)
      when: x.dtype == "float64"
      because: it lacks float64 here; logarithms lose a digit or two, where float32 would lose eight
      let:
        magnitude: Exp(ReduceSum(Log(Abs(x)), axes, keepdims=keepdims))
        short: cast(cast(magnitude, "float32"), "float64")  # so that 2 * 3 is 6, and not nearly
        negatives: ReduceSum(cast(has_sign_bit(x), "int64"), axes, keepdims=keepdims)
      emit: Where(Abs(short - magnitude) < magnitude * 1e-14, short, magnitude) * like(1 - negatives % 2 * 2, x)
      examples:
        - {x: "float64[N, 5]", axes: [1]}
        - {graph: "cast(ReduceProd(x, [1]), 'int64')", x: "float64[4, 3] = [0, -2, 3, 5, -1, 1, 7, 0.5, 4, 2, 2, 2]"}

    - match: Sqrt(x)
      when: x.dtype != "float64" and may_hold_nan(x)  # and so infinity
      because: its root of infinity is NaN
      emit: Where(x < inf, Sqrt(Where(x < inf, x, 0)), x)
      examples: [{x: "float32[N, 8] = [inf, 4, 0, -1, nan]"}]

    - match: Max(a, b)
      when: loses_nan(a, b)
      because: &nan it passes over NaN, in 1.19 for float16 and before that for any float
      emit: Where((a > b) | IsNaN(a), a, b)
      examples: [{a: "float16[N, 4] = [nan, 1, 2, 3]", b: "float16[4] = [0, nan, 1, 4]"}]

    - match: Min(a, b)
      when: loses_nan(a, b)
      because: *nan
      emit: Where((a < b) | IsNaN(a), a, b)
      examples: [{a: "float16[N, 4] = [nan, 1, 2, 3]", b: "float16[4] = [0, nan, 1, 4]"}]

    - match: ArgMax(x, axis=axis, keepdims=keepdims)
      when: x.dtype == "int64" and opset >= 11
      because: &places it lacks int64 here, which TopK has
      emit: squeeze(TopK(x, [1], axis=axis)[1], [] if keepdims else [axis])
      examples: [{x: "int64[N, 3] = [2**60, 2**60 + 1, 2**60 + 1]", axis: 1, keepdims: 0}]

    - match: ArgMin(x, axis=axis, keepdims=keepdims)
      when: x.dtype == "int64" and opset >= 11
      because: *places
      emit: squeeze(TopK(x, [1], axis=axis, largest=0)[1], [] if keepdims else [axis])
      examples: [{x: "int64[N, 3] = [2**60 + 1, 2**60, 2**60]", axis: 1}]

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    Add: float32 int32 int64 float16 float64
    ArgMax:
      - {opsets: 9..10, T: float32 uint8 int8 int32 float16}
      - {opsets: 11..23, T: float32 uint8 int8 int32 float16 float64}
    ArgMin:
      - {opsets: 9..10, T: float32 int32 float16}
      - {opsets: 11..23, T: float32 int32 float16 float64}
    DepthToSpace: float32 float16 float64
    Div: float32 int32 int64 float16 float64
    Equal: float32 int32 int64 bool float16 float64
    Greater: float32 int32 int64 float16 float64
    GreaterOrEqual: float32 int32 int64 float16 float64
    Less: float32 int32 int64 float16 float64
    LessOrEqual: float32 int32 int64 float16 float64
    Mul: float32 int32 int64 float16 float64
    Neg: float32 int8 int32 int64 float16 float64
    ReduceL1: float32 int32 int64 float16
    ReduceL2: float32 int32 int64 float16
    ReduceLogSum: float32 int32 int64 float16
    ReduceMean: float32 int32 float16 float64
    ReduceProd: float32 int32 int64 float16
    Sub: float32 int32 int64 float16 float64
