"""Run ONNX files on engines and models on Paddle, and compare. A plain conversion imports only `outcome`."""

USUAL_ENGINE = "onnxruntime"
