"""Run an ONNX file on ONNX Runtime or on NumPy."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from google.protobuf.message import DecodeError

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable, unknown
from .arrays import as_real

ENGINES = ("onnxruntime", "numpy")


def has_onnxruntime() -> bool:
    return importlib.util.find_spec("onnxruntime") is not None


def run_file(path: Path, inputs: Mapping[str, Array], engine: str | None = None) -> dict[str, Array]:
    """Return the outputs by name. The default engine is ONNX Runtime where it is installed."""
    session = Session(path, engine or ("onnxruntime" if has_onnxruntime() else "numpy"), str(path))
    return dict(zip(session.outputs, session.run(inputs), strict=True))


class Session:
    """A file that is loaded once and run many times. Errors call it by `title`."""

    def __init__(self, path: Path, engine: str, title: str) -> None:
        if engine not in ENGINES:
            raise ConversionError(unknown("engine", engine, ENGINES))
        if engine == "onnxruntime" and not has_onnxruntime():
            raise ConversionError("this needs ONNX Runtime: pip install onnxruntime")
        model = _load(path, with_weights=engine == "numpy")
        self.graph = model.graph
        self.inputs = [entry.name for entry in model.graph.input]
        self.outputs = [entry.name for entry in model.graph.output]
        self._complaint = f"{engine} cannot run {title}"
        with self._reporting():
            self._engine = _numpy_engine(model) if engine == "numpy" else _onnxruntime_engine(path)

    def run(self, inputs: Mapping[str, Array]) -> list[Array]:
        feed = _checked_feed(self.graph, inputs)
        with self._reporting(), np.errstate(all="ignore"):
            return [np.asarray(array) for array in self._engine.run(None, feed)]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # neither engine's errors share a narrower base
            raise ConversionError(printable(f"{self._complaint}: {error}")) from error


def _load(path: Path, with_weights: bool) -> onnx.ModelProto:
    try:
        model = onnx.load(path, format="protobuf", load_external_data=with_weights)
    except OSError as error:
        raise ConversionError(printable(f"cannot read {path}: {error.strerror}")) from error
    except (DecodeError, onnx.checker.ValidationError) as error:
        raise ConversionError(printable(f"{path} is not a whole ONNX file: {error}")) from error
    if not model.graph.output:
        raise ConversionError(printable(f"{path} is not an ONNX model with outputs"))
    return model


def _checked_feed(graph: onnx.GraphProto, inputs: Mapping[str, Array]) -> dict[str, Array]:
    declared = {entry.name: entry.type.tensor_type for entry in graph.input}
    feed = {name: as_real(array) for name, array in inputs.items()}
    for name, array in feed.items():
        if name not in declared:
            raise ConversionError(printable(unknown("input", name, declared)))
        dtype = onnx.helper.tensor_dtype_to_np_dtype(declared[name].elem_type)
        shape = [dim.dim_value if dim.HasField("dim_value") else dim.dim_param for dim in declared[name].shape.dim]
        fits = len(shape) == array.ndim and all(
            isinstance(wanted, str) or wanted == size for wanted, size in zip(shape, array.shape, strict=True)
        )
        if array.dtype != dtype or (declared[name].HasField("shape") and not fits):
            given = f"{array.dtype}{list(array.shape)}"
            raise ConversionError(printable(f"the input '{name}' must be {dtype}{shape}, not {given}"))
    if missing := sorted(declared.keys() - feed.keys() - {tensor.name for tensor in graph.initializer}):
        raise ConversionError(printable(f"no value is given for the input '{missing[0]}'"))
    return feed


def _onnxruntime_engine(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])


def _numpy_engine(model: onnx.ModelProto) -> Any:
    from .reference import reference_evaluator

    return reference_evaluator(model)
