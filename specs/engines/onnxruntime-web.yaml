# ONNX Runtime's WebAssembly build, which has the CPU provider's kernels and faults.
engine:
  name: onnxruntime-web
  from: onnxruntime-1.31
  title: ONNX Runtime Web
  tested: 1.31.1
  runner: onnxruntime-web
  needs: the wasm provider

  lacks:
    - match: AffineGrid(theta, _, **_)
      when: theta.dtype == "float16"
      because: it fails on float16 as it runs
      examples: [{graph: "AffineGrid(cast(theta, 'float16'), [1, 1, 3, 4])", theta: "float32[1, 2, 3]", opset: 20}]
