"""The options, the pipeline, the public functions and their paddle2onnx forms."""
