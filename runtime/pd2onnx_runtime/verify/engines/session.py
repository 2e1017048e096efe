"""An ONNX file, loaded on an engine."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from google.protobuf.message import DecodeError

from ...base.dtypes import Array
from ...base.errors import ConversionError, printable
from .catalog import find_engine, has_onnxruntime
from .child import MODEL, WEIGHTS
from .declared import as_declared, checked_feed
from .process import EngineProcess, Job


def default_engine() -> str:
    return "onnxruntime" if has_onnxruntime() else "numpy"


def run_file(path: Path, inputs: Mapping[str, Array], engine: str | None = None) -> dict[str, Array]:
    """Return the outputs by name. The default engine is ONNX Runtime where it is installed."""
    with closing(Session(path, engine or default_engine(), str(path))) as session:
        return dict(zip(session.outputs, session.run(inputs), strict=True))


class Session:
    """A file that is loaded once and run many times. Errors call it by `title`.

    Sessions can share a `process` of their engine, which they then leave open.
    """

    def __init__(
        self, path: Path, engine: str, title: str, process: EngineProcess | None = None, spins: bool = True
    ) -> None:
        self.engine = find_engine(engine)
        if engine == "onnxruntime" and not has_onnxruntime():
            raise ConversionError(f"this needs ONNX Runtime: {self.engine.install}")
        model = _load(path, with_weights=engine == "numpy")
        self.graph = model.graph
        self.metadata = {entry.key: entry.value for entry in model.metadata_props}
        self.inputs = [entry.name for entry in model.graph.input]
        self.outputs = [entry.name for entry in model.graph.output]
        self._complaint = f"{engine} cannot run {title}"
        self._owns_process = process is None
        self._process = (process or EngineProcess(self.engine)) if self.engine.runner else None
        with self._reporting():
            if self._process is None:
                self._in_process = _numpy_engine(model) if engine == "numpy" else _onnxruntime_engine(path, spins)
                return
            weights = {tensor.name for tensor in model.graph.initializer}
            is_split = any(tensor.data_location == onnx.TensorProto.EXTERNAL for tensor in model.graph.initializer)
            fed = [name for name in self.inputs if name not in weights]
            self._job = Job(partial(_stage, path, is_split), fed, self.outputs)
            try:
                self._process.load(self._job)
            except BaseException:
                self.close()
                raise

    def run(self, inputs: Mapping[str, Array]) -> list[Array]:
        feed = checked_feed(self.graph, inputs)
        with self._reporting(), np.errstate(all="ignore"):
            if self._process is None:
                return [np.asarray(array) for array in self._in_process.run(None, feed)]
            if weights := sorted(feed.keys() - self._job.inputs):
                raise ValueError(f"the input '{weights[0]}' is a weight, which cannot be replaced there")
            results = self._process.run(self._job, [feed[name] for name in self._job.inputs])
            return as_declared(self.graph, feed, results) if self.engine.is_loose else results

    def close(self) -> None:
        self._in_process = None  # ONNX Runtime maps external data, and Windows cannot rename a mapped file
        if self._process is not None and self._owns_process:
            self._process.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # engines' errors share no narrower base
            if self._process is not None and isinstance(error, ConversionError):
                raise  # about the installation or the file, not about what the engine can run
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


def _stage(path: Path, is_split: bool, folder: Path) -> None:
    """Engines write beside the model, so they get a copy."""
    if is_split:
        onnx.save(_load(path, with_weights=True), folder / MODEL, save_as_external_data=True, location=WEIGHTS)
    else:
        shutil.copyfile(path, folder / MODEL)


def _onnxruntime_engine(path: Path, spins: bool) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    if not spins:  # idle threads would take the cores from the work between runs
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])


def _numpy_engine(model: onnx.ModelProto) -> Any:
    from ..reference import reference_evaluator

    return reference_evaluator(model)
