"""The engines that a file can be run on, and where each is installed."""

from __future__ import annotations

import importlib.util
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from ...base.errors import ConversionError, printable, unknown

FOLDER_VARIABLE = "PD2ONNX_ENGINES"


class Engine(NamedTuple):
    name: str
    install: str  # the command that installs it
    runner: str | None = None  # a key of child.RUNNERS; without one it runs in this process
    version: str = ""  # how the installed version must begin
    is_loose: bool = False  # it returns other dtypes, and adds or drops axes of size 1
    rounding: float = 0.0  # how far it moves a float in any model, as a share of the output's largest


_LISTED = (
    Engine("onnxruntime", "pip install onnxruntime"),
    Engine("numpy", "pip install numpy"),
    Engine("onnxruntime-web", "npm install onnxruntime-web", "web"),
    Engine("openvino", "pip install openvino", "openvino"),
    Engine("opencv4", 'pip install "opencv-python-headless==4.*"', "opencv", "4", is_loose=True),
    Engine("opencv5", 'pip install "opencv-python-headless==5.*"', "opencv", "5", is_loose=True),
    Engine("mnn", "pip install MNN", "mnn", is_loose=True, rounding=0.01),  # it approximates exp and its kin
    Engine("ncnn", "pip install --no-deps pnnx ncnn", "ncnn", is_loose=True),
    Engine("rknn", "pip install rknn-toolkit2", "rknn", is_loose=True, rounding=0.04),  # it computes in float16
    Engine("tract", "pip install tract", "tract"),
)
ENGINES = (*(engine.name for engine in _LISTED), "onnxruntime-VERSION")
ENGINE_HELP = f"one of {', '.join(ENGINES)}; default: onnxruntime where it is installed"


def find_engine(name: str) -> Engine:
    if version := onnxruntime_version(name):
        return Engine(name, f'pip install "onnxruntime=={version}.*"', "onnxruntime", version)
    if name == "tensorrt":
        raise ConversionError("pd2onnx cannot run tensorrt, which needs an NVIDIA GPU; run the file with its trtexec")
    listed = {engine.name: engine for engine in _LISTED}
    if name not in listed:
        raise ConversionError(printable(unknown("engine", name, listed)))
    return listed[name]


def onnxruntime_version(name: str) -> str | None:
    match = re.fullmatch(r"onnxruntime-([0-9]+(?:\.[0-9]+){1,2})", name)
    return match[1] if match else None


def has_onnxruntime() -> bool:
    return importlib.util.find_spec("onnxruntime") is not None


def environment_of(engine: Engine) -> Path | None:
    """Return the engine's own virtual environment, if the user keeps one."""
    folder = os.environ.get(FOLDER_VARIABLE)
    if not folder:
        return None
    if not os.path.isdir(folder):
        raise ConversionError(printable(f"{FOLDER_VARIABLE} names {folder}, which is not a folder"))
    environment = Path(folder).absolute() / engine.name
    return environment if environment.is_dir() else None


def environment_python(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
