"""The progress bar appears on a terminal once work lasts, and nowhere else."""

import io
import sys

import pytest

from pd2onnx._bound import _api
from pd2onnx_runtime.cli import progress_bar, run_command
from tests.support import pir


@pytest.mark.parametrize(
    ("is_terminal", "delay", "flags", "is_shown"),
    [(True, 0, [], True), (True, 3600, [], False), (False, 0, [], False), (True, 0, ["--quiet"], False)],
)
def test_progress_bar(is_terminal, delay, flags, is_shown, tmp_path, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress_bar, "DELAY_SECONDS", delay)
    assert run_command(_api, [str(pir.affine().save(tmp_path)), "-o", str(tmp_path / "o"), *flags]) == 0
    text = stream.getvalue()
    assert (text.startswith("\rconverting [") and text.endswith(" \r")) if is_shown else not text
