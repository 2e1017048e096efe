"""Windows, macOS and conda's Python lack some of the calls that Linux has."""

import subprocess
import sys

import numpy as np
import pytest

from tests.support import engine, pir

WITHOUT_POSIX = """
import os, signal, sys
import numpy
for name in "copy_file_range sendfile splice posix_fadvise posix_fallocate pread pwrite fork O_DIRECTORY".split():
    vars(os).pop(name, None)
for name in ("SIGHUP", "SIGKILL", "SIGPIPE", "SIGALRM", "alarm"):
    delattr(signal, name)
sys.modules.update(fcntl=None, resource=None, termios=None)
from pd2onnx.__main__ import main
sys.exit(main())
"""


@pytest.mark.parametrize("flags", [[], ["--external-data"]])
def test_a_large_weight_converts_without_the_calls_of_linux(tmp_path, flags):
    weight, model = np.random.default_rng(0).random((2, 300_000), "float32"), pir.Model()
    model.output(model.op("add", model.input("x", weight.shape), model.weight("w", weight)))
    command = [sys.executable, "-c", WITHOUT_POSIX, model.save(tmp_path / "model"), "-o", tmp_path / "out.onnx", *flags]
    for _ in ("a new output", "one that is replaced"):
        subprocess.run(command, check=True, timeout=300)
        engine.assert_same(engine.run(engine.open_session(tmp_path / "out.onnx"), {"x": weight}), [weight * 2])
