"""The hand-written half of pd2onnx. Private: programs import `pd2onnx`."""

VERSION = "0.1.0"
