"""Run many small models on engines, with one process for each engine."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import onnx

from pd2onnx_runtime.base.dtypes import Array
from pd2onnx_runtime.verify.engines import EngineProcess, Session, find_engine


@cache
def shared_process(engine: str) -> EngineProcess:
    # The limit keeps an engine that misreads a size from taking the machine down.
    return EngineProcess(find_engine(engine), timeout=120, memory_limit=6 << 30)


@contextmanager
def session_on(engine: str, model: onnx.ModelProto) -> Iterator[Session]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.onnx")
        onnx.save(model, path)
        yield Session(path, engine, "the model", shared_process(engine))


def run_on(engine: str, model: onnx.ModelProto, feed: Mapping[str, Array]) -> list[Array]:
    """Return the outputs in order. Where the engine fails, this raises `ConversionError`."""
    with session_on(engine, model) as session:
        return session.run(feed)
