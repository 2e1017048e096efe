# ONNX Runtime 1.21 and 1.22.
engine:
  name: onnxruntime-1.21
  from: onnxruntime-1.23
  title: ONNX Runtime 1.21
  tested: 1.21.0
  runner: onnxruntime-1.21
  opsets: 9..22

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    SplitToSequence: {T: float32 int32 int64 float16 float64, I: int32 int64, S: float32 uint8 int8 uint16 int16 int32 int64 bool float16 float64 uint32 uint64 bfloat16}
