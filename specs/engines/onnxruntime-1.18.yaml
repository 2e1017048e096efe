# ONNX Runtime 1.18.
engine:
  name: onnxruntime-1.18
  from: onnxruntime-1.19
  title: ONNX Runtime 1.18
  tested: 1.18.0
  runner: onnxruntime-1.18

  workarounds:
    no_inner_shapes: it shares buffers by them, which can spoil a later run with other sizes

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    Trilu: float32 int64 float16 float64
