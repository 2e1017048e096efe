# ONNX Runtime 1.23 to 1.30. Each fault names the last release that has it.
define:
  is_one_number(x, axes): all(x.shape[axis] == 1 for axis in axes)

engine:
  name: onnxruntime-1.23
  from: onnxruntime-1.31
  title: ONNX Runtime 1.23
  tested: 1.23.0
  runner: onnxruntime-1.23

  lacks:
    - match: ["LayerNormalization(x, *_, axis=axis, outputs=_, **_)", "RMSNormalization(x, _, axis=axis, **_)"]
      when: is_one_number(x, range(axis_in(x, axis), x.rank))
      because: &single some releases fail to normalize a single number
      examples:
        - {graph: "LayerNormalization(x, s, s)", x: &column "float32[N, 4, 1]", s: &one "weight float32[1]"}
        - {graph: "RMSNormalization(x, s)", x: *column, s: *one, opset: 23}

    - match: AffineGrid(theta, _, **_)
      when: theta.dtype == "float64"
      because: through 1.24, its grid is of float32
      examples: [{graph: "AffineGrid(theta, [2, 1, 3, 7])", theta: "float64[2, 2, 3]", opset: 20, reference: engine}]

    - match: Einsum(*operands, **_)
      when: not all(count(operand) for operand in operands)
      because: through 1.23, it crashes on an empty operand
      examples: [{graph: "Einsum(a, b, equation='ij,jk->ik')", a: "float32[Z, 3]", b: "float32[3, 2]"}]

  rewrites:
    - match: x / (root := Sqrt(ReduceMean(squared ** 2, axes) + _))
      when: known(axes) and is_one_number(squared, known(axes))
      because: *single
      emit: x / Sum(root)
      examples: [{graph: "x / Sqrt(ReduceMean(x ** 2, [-1]) + 0.1) * s", x: *column, s: *one}]

    - match: TopK(x, k, axis=axis, **_)
      when: emptiable_axes(x, other_axes(x, axis))
      because: through 1.30, it crashes where there are no rows
      let:
        axes: emptiable_axes(x, other_axes(x, axis))
        parts: again(with_filler(x, axes, 0), k)
      emit: "[Slice(part, [0] * len(axes), [-1] * len(axes), axes) for part in parts]"
      examples: [{x: "float32[Z, 3]", k: [2], reference: engine}, {x: "int64[3, Z, N]", k: [2], axis: 0, reference: engine}]

    - match: x * Sigmoid(y)
      when: x.dtype == "float64"
      because: through 1.30, it merges the two into an op that lacks float64
      emit: x / (Exp(-y) + 1)
      examples: [{graph: x * Sigmoid(x), x: "float64[N, 4] = [-800, -1.5, 0.3, 800]"}]

    - match: QuantizeLinear(x, scale, zero, **_)
      when: x.dtype == "float16"
      because: through 1.29, it truncates float16 instead of rounding
      emit: again(cast(x, "float32"), cast(scale, "float32"), zero)
      examples: [{x: "float16[4] = [0.2, 0.9, 1.4, 3.1]", scale: "weight float16[] = [0.25]", opset: 19}]

    - match: AveragePool(x, ceil_mode=1, count_include_pad=1, pads=pads, **_)
      when: opset < 22
      because: through 1.28, a window that overhangs the padding is divided by its whole size
      let:
        amounts: "[0, 0, *(pads or [])[:x.rank - 2], 0, 0, *(pads or [])[x.rank - 2:]]"
      emit: again(padded_apart(x, x, amounts, None, opset) if any(amounts) else x, pads=None, count_include_pad=0)
      examples:
        - graph: AveragePool(x, kernel_shape=[3, 3], strides=[2, 2], pads=[1, 1, 1, 1], ceil_mode=1, count_include_pad=1)
          x: "float32[N, 2, 6, 6]"
          reference: engine

    - match: ReduceMax(x, axes, **_)
      when: is_integer(x) and emptiable_axes(x, reduced_axes(x, axes))
      because: &zero through 1.26, the extreme of no integers is 0
      emit: again(with_filler(x, reduced_axes(x, axes), lowest(x)), axes)
      examples: [{x: "int32[2, Z]", axes: [1], reference: engine}]

    - match: ReduceMin(x, axes, **_)
      when: is_integer(x) and emptiable_axes(x, reduced_axes(x, axes))
      because: *zero
      emit: again(with_filler(x, reduced_axes(x, axes), highest(x)), axes)
      examples: [{x: "int32[2, Z]", reference: engine}]

    - match: Erf(x)
      when: has_kernel and may_hold_nan(x)
      because: through 1.26, it turns NaN into 1
      emit: Where(IsNaN(x), x, Erf(Where(x < inf, x, inf)))
      examples: [{x: "float32[N, 4] = [nan, inf, -inf, 0.5]"}]

    - match: Cast(x := Cast(source, **_), to="bool")
      when: not is_lossless(source.dtype, x.dtype)
      because: through 1.25, it drops any cast before one to bool
      emit: ~Equal(x, 0)
      examples: [{graph: "~cast(cast(x, 'int32'), 'bool')", x: "float32[4] = [0, 0.4, -1, 3]"}]

    - match: ["(a := Transpose) @ b", "(a := Cast(Transpose, **_)) @ b"]
      when: a.dtype == "float64"
      because: &transposed through 1.25, it merges a Transpose into a product that lacks float64
      emit: Sum(a) @ b
      examples:
        - {graph: Transpose(a) @ b, a: "float64[3, 2]", b: "float64[3, 3]"}
        - {graph: "cast(Transpose(a), 'float64') @ b", a: "float32[3, 2]", b: "float64[3, 3]"}

    - match: ["a @ (b := Transpose)", "a @ (b := Cast(Transpose, **_))"]
      when: b.dtype == "float64"
      because: *transposed
      emit: a @ Sum(b)
      examples:
        - {graph: a @ Transpose(b), a: "float64[3, 3]", b: "float64[2, 3]"}
        - {graph: "a @ cast(Transpose(b), 'float64')", a: "float64[3, 3]", b: "float32[2, 3]"}

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    Cos: float32 float16
    DeformConv: none
    DepthToSpace:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..23, T: float32 uint8 float16 float64}
    DequantizeLinear:
      - {opsets: 10..18, T1: uint8 int8 int32}
      - {opsets: 19..20, T1: uint8 int8 int32, T2: float32 float16, T3: float32 float16}
      - {opsets: 21..22, T1: uint8 int8 uint16 int16 int32, T2: float32 float16, T3: float32 float16}
      - {opsets: 23..23, T1: uint8 int8 uint16 int16 int32, T2: float32 float16}
    LayerNormalization: {T: float32 float16 float64, U: float32 float16}
    LpNormalization: {opsets: 9..21, T: float32 float16 float64}
    Max:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 int32 int64 float16 float64 uint32 uint64}
    Min:
      - {opsets: 9..11, T: float32 float16 float64}
      - {opsets: 12..23, T: float32 int32 int64 float16 float64 uint32 uint64}
    QuantizeLinear:
      - {opsets: 10..18, T1: float32 float16, T3: uint8 int8}
      - {opsets: 19..20, T1: float32 float16, T2: float32 float16, T3: uint8 int8}
      - {opsets: 21..22, T1: float32 float16, T2: float32 float16, T3: uint8 int8 uint16 int16}
      - {opsets: 23..23, T1: float32 float16, T2: uint8 int8 uint16 int16}
    SpaceToDepth: float32 float16 float64
    TopK:
      - {opsets: 9..10, T: float32 float16 float64}
      - {opsets: 11..23, T: float32 int32 int64 float16 float64}
    Trilu: float32 int64 bool float16 float64
    Where: {T: float32 uint8 int32 int64 float16 float64}
