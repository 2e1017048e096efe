"""pd2onnx, standing in for paddle2onnx. This is not the paddle2onnx of the PaddlePaddle project."""

from importlib.util import find_spec
from typing import Any

# PaddleX asks for exactly this release, which a local version satisfies: `paddlex --install paddle2onnx` keeps it.
__version__ = "2.0.2rc3+pd2onnx"
__all__ = ["dygraph2onnx", "export"]

_MISSING = "this paddle2onnx only stands in for pd2onnx, which is not installed: run `pip install .` in its checkout"


def export(*arguments: Any, **keywords: Any) -> Any:
    """Convert `(model_filename, params_filename, save_file=None, opset_version=7, ...)`."""
    return _exporters().export(*arguments, **keywords)


def dygraph2onnx(*arguments: Any, **keywords: Any) -> None:
    """Convert `(layer, save_file, input_spec=None, opset_version=9, **configs)`, as `paddle.onnx.export` asks."""
    _exporters().dygraph2onnx(*arguments, **keywords)


def main() -> int | str:
    if find_spec("pd2onnx") is None:
        return f"paddle2onnx: {_MISSING}"
    from pd2onnx.__main__ import main

    return main("stand_in")


def _exporters() -> Any:
    if find_spec("pd2onnx") is None:
        raise ImportError(_MISSING)
    from pd2onnx._bound import _api
    from pd2onnx_runtime.api.compat import Exporters
    from pd2onnx_runtime.api.rising import to_good

    return Exporters(_api, to_good)
