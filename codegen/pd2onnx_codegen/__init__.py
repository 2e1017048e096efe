"""The generator: specs are loaded, checked and rendered as Python. Private: programs import `pd2onnx`."""
