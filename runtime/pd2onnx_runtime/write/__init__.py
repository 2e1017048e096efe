"""A `Graph` to the bytes of an ONNX file, without the `onnx` package."""
