# ONNX Runtime 1.16.
define:
  filled(x, axes, fill): with_filler(x, reduced_axes(x, axes), fill)

engine:
  name: onnxruntime-1.16
  from: onnxruntime-1.17
  title: ONNX Runtime 1.16
  tested: 1.16.3
  runner: onnxruntime-1.16
  opsets: 9..19

  lacks:
    - match: SplitToSequence(x, _, **_)
      when: x.dtype == "float16"
      because: it does not widen float16 here
      examples: [{graph: "ConcatFromSequence(SplitToSequence(x), axis=1)", x: "float16[2, 3]", refused: widen}]

  rewrites:
    - match: Cast(x := Cast(source, **_), to=dtype)
      when: x.dtype != "bool" and not is_lossless(source.dtype, x.dtype) and (is_float(x) or not is_float(source))
      because: it drops the first of two casts, although that rounds or wraps around
      emit: cast(disguised(x), dtype)
      examples:
        - {graph: "-cast(cast(x, 'uint8'), 'int32')", x: "int32[N, 2] = [300, -5]"}
        - {graph: "-cast(cast(x, 'float32'), 'float64')", x: "float64[] = [0.1]"}
        - {graph: "-cast(cast(x, 'float16'), 'float32')", x: "float32[N, 2] = [2049, 0.1]", tolerance: 1e-6}

    - match: ["Softmax(x, **_)", "LogSoftmax(x, **_)"]
      when: x.dtype == "float16" and opset >= 18
      because: it expands these for float16, into ops of an older opset
      emit: again(cast(x, "float32"))
      examples: [{x: "float16[N, 3]", opset: 18}]

    - match:
        - ReduceL1(x, axes, **_)
        - ReduceL2(x, axes, **_)
        - ReduceLogSum(x, axes, **_)
        - ReduceSum(x, axes, **_)
        - ReduceSumSquare(x, axes, **_)
      when: emptiable_axes(x, reduced_axes(x, axes))
      because: &empty reducing an empty axis fails, or leaves it empty
      emit: again(filled(x, axes, 0), axes)
      examples: [{x: "float32[2, Z] in 1..2", axes: [1], reference: engine}]

    - match: ReduceProd(x, axes, **_)
      when: emptiable_axes(x, reduced_axes(x, axes))
      because: *empty
      emit: again(filled(x, axes, 1), axes)
      examples: [{x: "float32[Z, N]", reference: engine}]

    - match: ReduceMin(x, axes, **_)
      when: emptiable_axes(x, reduced_axes(x, axes))
      because: *empty
      emit: again(filled(x, axes, highest(x)), axes)
      examples: [{x: "float32[2, Z]", axes: [1], reference: engine}]

    - match: ReduceLogSumExp(x, axes, **_)
      when: emptiable_axes(x, reduced_axes(x, axes))
      because: *empty
      emit: again(filled(x, axes, lowest(x)), axes)
      examples: [{x: "float32[2, Z]", axes: [1], reference: engine}]

    - match: ReduceMean(x, axes, keepdims=keepdims)
      when: emptiable_axes(x, reduced_axes(x, axes))
      because: *empty
      let:
        total: ReduceSum(cast(x, "float32") if x.dtype == "float16" else x, axes, keepdims=keepdims)
      emit: total / like(max(reduction_count(x, known_axes(axes)), 1), total)
      examples: [{x: "float32[2, Z]", axes: [1], reference: engine}]
