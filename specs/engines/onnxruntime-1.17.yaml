# ONNX Runtime 1.17.
engine:
  name: onnxruntime-1.17
  from: onnxruntime-1.18
  title: ONNX Runtime 1.17
  tested: 1.17.0
  runner: onnxruntime-1.17
  opsets: 9..20

  rewrites:
    - match: Gemm(a, b, c, alpha=alpha, beta=beta, transA=turns_a, transB=turns_b)
      when: a.dtype == "float64"
      because: it merges an activation in, and then lacks float64
      let:
        product: transposed_if(turns_a, a) @ transposed_if(turns_b, b)
        scaled: product if alpha == 1 else product * alpha
      emit: scaled if c is None else scaled + c * beta
      examples: [{graph: "-Relu(Gemm(a, b, c, transB=1, alpha=0.5))", a: "float64[2, 3]", b: "float64[4, 3]", c: "float64[4]"}]

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    ConstantOfShape:
      - {opsets: 9..19, T2: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64}
      - {opsets: 20..23, T2: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
    Gelu: none
    IsInf: float32 float16 float64
    IsNaN: float32 float16 float64
