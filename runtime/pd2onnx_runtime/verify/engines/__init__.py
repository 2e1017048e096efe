"""Run an ONNX file on an engine."""

from .catalog import ENGINE_HELP, ENGINES, find_engine, has_onnxruntime
from .process import EngineProcess
from .session import Session, default_engine, run_file

__all__ = [
    "ENGINES",
    "ENGINE_HELP",
    "EngineProcess",
    "Session",
    "default_engine",
    "find_engine",
    "has_onnxruntime",
    "run_file",
]
