"""shim/, as the tools that look for paddle2onnx call it."""

import os
import subprocess
import sys
import tomllib

import numpy as np
import onnx
import paddle
import pytest

from tests.support import engine, pir
from tests.support.command import ROOT

SHIM = ROOT / "shim"
pytestmark = pytest.mark.filterwarnings("ignore:raised the opset")


@pytest.fixture
def paddle2onnx(monkeypatch):
    monkeypatch.syspath_prepend(SHIM)
    yield __import__("paddle2onnx")
    del sys.modules["paddle2onnx"]


def command(*arguments, cwd=None):
    path = os.pathsep.join([str(SHIM), os.environ.get("PYTHONPATH", "")])
    line = [sys.executable, "-m", "paddle2onnx", *arguments]
    return subprocess.run(
        line, cwd=cwd, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True, check=True
    )


def test_the_command_line_of_paddlex(tmp_path):
    pir.affine().save(tmp_path, "inference")
    files = "--model_dir . --model_filename inference.json --params_filename inference.pdiparams"
    done = command(*files.split(), "--save_file", "new/inference.onnx", "--opset_version", "7", cwd=tmp_path)
    assert "raised the opset from 7 to 17" in done.stderr
    engine.assert_runs_as(onnx.load(tmp_path / "new/inference.onnx"), [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


def test_it_says_what_it_is_and_stays_off_package_indexes():
    assert "standing in for paddle2onnx" in command("--version").stdout
    project = tomllib.loads((SHIM / "pyproject.toml").read_text())["project"]
    assert "Private :: Do Not Upload" in project["classifiers"] and not project["dependencies"]


@pytest.mark.parametrize(
    ("op", "asked", "given"),
    [("relu", 7, 17), ("relu", 9, 9), ("hardswish", 9, 17), ("hardswish", 11, 11), ("det", 9, 17), ("det", 10, 17)],
)
def test_the_opset_gives_a_good_graph(op, asked, given, paddle2onnx, tmp_path):
    model = pir.Model()
    model.output(model.op(op, model.input("x", [-1, -1]), gives=("float32", [] if op == "det" else [-1, -1])))
    content = paddle2onnx.export(model.save(tmp_path), tmp_path / "model.pdiparams", opset_version=asked)
    assert onnx.load_from_string(content).opset_import[0].version == given


class Chooser(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.norm, self.dropout = paddle.nn.LayerNorm(3), paddle.nn.Dropout(0.5)

    def forward(self, x, doubles=False):
        return self.dropout(self.norm(x)) * (2 if doubles else 1)


def test_paddles_own_export(paddle2onnx, tmp_path):
    layer, x = Chooser(), np.float32([[1, 2, 4], [0, -3, 1]])
    spec = paddle.static.InputSpec([None, 3], "float32", "x")
    paddle.onnx.export(layer, str(tmp_path / "out"), input_spec=[spec, True], skip_prune_program=False)
    model = onnx.load(tmp_path / "out.onnx")
    assert model.opset_import[0].version == 17 and layer.training
    engine.assert_runs_as(model, [{"x": x}], [[layer.norm(paddle.to_tensor(x)).numpy() * 2]])
