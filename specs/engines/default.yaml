# What a file is fitted to without --target: ONNX Runtime, and as many other engines as cost it nothing.
engine:
  name: default
  from: onnxruntime
  title: ONNX Runtime
  empty_constants: false  # for OpenVINO
