# ONNX Runtime 1.18.
engine:
  name: onnxruntime-1.18
  from: onnxruntime-1.19
  title: ONNX Runtime 1.18
  tested: 1.18.0
  runner: onnxruntime-1.18

  workarounds:
    no_inner_shapes: it shares buffers by them, which can spoil a later run with other sizes

  rewrites:
    - match: LayerNormalization(x, scale, outputs=_, **_)
      when: has_kernel
      because: its fusions read the bias that is not there, which ends the process
      emit: again(x, scale, full_like(scale, 0))
      examples: [{graph: "(y := LayerNormalization(x @ w, s)) * Sigmoid(y)", x: "float32[N, 3, 4]", w: "weight float32[4, 4]", s: "weight float32[4]"}]

  ops:  # written by `make tables`: where its registry of CPU kernels differs
    Trilu: float32 int64 float16 float64
