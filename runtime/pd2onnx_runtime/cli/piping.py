"""`-o -`: the model's bytes on standard output."""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..api.functions import Report
from ..base.errors import ConversionError
from ..write.files import data_path


def convert_to_stdout(convert: Callable[[str, Path], Report], model: str) -> Report:
    """Go through a file, so that nothing is sent of a model that fails its checks."""
    with tempfile.TemporaryDirectory(prefix="pd2onnx-") as scratch:
        report = convert(model, Path(scratch, "model.onnx"))
        if data_path(report.path).exists():
            raise ConversionError("a model of over 2 GB is two files, which standard output cannot take: name a file")
        with report.path.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    return replace(report, path=Path("-"))
