"""Convert in this process, without importing Paddle."""

import warnings

import pd2onnx
from pd2onnx_runtime.api.options import DEFAULT_OPSET


def convert_with_warnings(prefix, opset=DEFAULT_OPSET, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = pd2onnx.to_proto(prefix, opset=opset, **options)
    return model, " ".join(str(warning.message) for warning in caught if warning.category is UserWarning)
