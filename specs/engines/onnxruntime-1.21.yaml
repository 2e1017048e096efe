# ONNX Runtime 1.21 and 1.22.
engine:
  name: onnxruntime-1.21
  from: onnxruntime-1.23
  title: ONNX Runtime 1.21
  tested: 1.21.0
  runner: onnxruntime-1.21
  opsets: 9..22

  rewrites:
    - match: ["(inner := x * a) * b", "(inner := x / a) * b", "(inner := x * a) / b", "(inner := x / a) / b"]
      when: >
        is_float(x) and None not in (only_number(a), only_number(b)) and max(a.rank, b.rank) > x.rank
        and model_has("MatMul")
      because: it merges a whole row of factors into a product, and forgets their ranks
      emit: again(Sum(inner), b)
      examples:
        - {graph: "m @ (x * [[1.5]] * 0.7)", m: &column "float32[3, 1]", x: &vector "float32[3]"}
        - {graph: "m @ (x / [[1.5]] * 0.7)", m: *column, x: *vector}
        - {graph: "-(m @ Transpose(m) * 1.5 / [[[0.7]]])", m: *column}
        - {graph: "-(m @ Transpose(m) / 1.5 / [[[0.7]]])", m: *column}

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    SplitToSequence: {T: float32 int32 int64 float16 float64, I: int32 int64, S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
