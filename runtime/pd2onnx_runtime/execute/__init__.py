"""Run ONNX files. A conversion never imports this package."""
