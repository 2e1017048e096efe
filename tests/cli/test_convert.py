"""The command, as a user meets it."""

import subprocess
import sys

import numpy as np
import onnx
import pytest

from pd2onnx.op_type_lookup import TABLE
from pd2onnx_codegen.user_specs import extend_tables
from pd2onnx_runtime.api.functions import Api
from pd2onnx_runtime.cli import run_command
from tests.support import engine, pir
from tests.support.command import pd2onnx
from tests.support.tables import TABLES


@pytest.fixture
def release(tmp_path):
    """A folder as PaddleX releases it."""
    folder = pir.affine().save(tmp_path / "release", "inference").parent
    (folder / "config.json").write_text('{"Global": {"model_name": "affine"}}')
    (folder / "inference.yml").write_text("Global:\n  model_name: affine\n")
    return folder


def assert_is_affine(path):
    engine.assert_runs_as(onnx.load(path), [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


@pytest.mark.parametrize("suffix", ["", "/inference.json", "/inference"])
def test_model_is_a_folder_a_graph_or_a_prefix(suffix, release, tmp_path):
    done = pd2onnx(f"{release}{suffix}", cwd=tmp_path)
    assert_is_affine(tmp_path / "inference.onnx")
    assert done.stdout.splitlines()[:2] == ["input  x: float32[x_dim0, 2]", "output y: float32[x_dim0, 2]"]
    assert "inference.onnx (opset 17, " in done.stdout
    assert not done.stderr


def test_params_opset_and_missing_parent_folders(release, tmp_path):
    weights = (release / "inference.pdiparams").rename(tmp_path / "weights.bin")
    pd2onnx(release, "--params", weights, "--opset", 13, "-o", tmp_path / "a/b/out.onnx")
    assert onnx.load(tmp_path / "a/b/out.onnx").opset_import[0].version == 13
    assert_is_affine(tmp_path / "a/b/out.onnx")


def test_two_models_are_listed(release):
    pir.affine().save(release, "other")
    message = pd2onnx(release, cwd=release, expect=1).stderr
    assert "inference.json" in message and "other.json" in message and "config.json" not in message


@pytest.mark.parametrize("arguments", [[], ["model", "--opset", "new"], ["model", "--no-such-flag"]])
def test_bad_usage_exits_2(arguments):
    assert "usage: pd2onnx" in pd2onnx(*arguments, expect=2).stderr


def test_every_problem_is_reported_at_once_and_the_old_output_stays(tmp_path):
    model = pir.Model()
    y = model.op("unheard_of", model.op("unheard_of", model.input("x", [2]), struct_name="/Net/Head/"))
    y = model.op("gelu", model.op("relu", y, leak=0.5), approximate="yes")
    y = model.op("3.my_kernel", y)
    model.output(model.op("tanh", y, y))
    output = tmp_path / "out" / "model.onnx"
    output.parent.mkdir()
    output.write_bytes(b"old")
    lines = pd2onnx(model.save(tmp_path), "-o", output, expect=1).stderr.splitlines()
    assert lines[:6] == [
        f"pd2onnx: cannot convert {tmp_path / 'model.json'}:",
        "  unheard_of: there is no rule for this op (2 times, first at unheard_of_2 in /Net/Head/)",
        "  relu: the attribute 'leak' is unknown (once, at relu_4)",
        "  gelu: approximate='yes' is not a supported value of type bool (once, at gelu_5)",
        "  custom_op.my_kernel: there is no rule for this op (once, at custom_op.my_kernel_6)",
        "  tanh: it has 2 operands, not the 1 of ['x'] (once, at tanh_7)",
    ]
    assert [(path.name, path.read_bytes()) for path in output.parent.iterdir()] == [("model.onnx", b"old")]


def test_an_unsupported_op_that_no_output_needs_does_no_harm(tmp_path):
    model = pir.affine()
    model.op("unheard_of", 1)
    pd2onnx(model.save(tmp_path), "-o", tmp_path / "out.onnx")
    assert_is_affine(tmp_path / "out.onnx")


def test_a_loss_is_a_warning_or_under_strict_a_refusal(tmp_path):
    model = pir.Model()
    geometry = {"strides": [1, 1], "paddings": [0, 0], "dilations": [1, 1], "groups": 1}
    operands = model.input("x", [1, 1, 2, 2], "float64"), model.weight("w", np.ones((1, 1, 1, 1)))
    model.output(model.op("conv2d", *operands, **geometry, padding_algorithm="EXPLICIT", data_format="NCHW"))
    graph = model.save(tmp_path)
    assert "conv2d: float64 is computed in float32" in pd2onnx(graph, "--strict", cwd=tmp_path, expect=1).stderr
    assert not (tmp_path / "model.onnx").exists()
    assert "warning: conv2d: float64 is computed in float32" in pd2onnx(graph, cwd=tmp_path).stderr


@pytest.mark.parametrize("debug", [[], ["--debug"]])
def test_a_bug_exits_70_and_names_the_op(debug, release, tmp_path, capsys):
    def load_with_a_bug(family):
        rules = dict(TABLE.load_family(family))
        return rules | {"relu": TABLE.rule("relu")._replace(handler=lambda g, x: x.no_such_field)}

    api = Api(TABLES._replace(ops=TABLE._replace(load_family=load_with_a_bug)), extend_tables)
    assert run_command(api, [str(release), "-o", str(tmp_path / "out.onnx"), *debug]) == 70
    message = capsys.readouterr().err
    assert "while lowering relu_6" in message and "This is a bug" in message
    assert ("Traceback" in message) == bool(debug)
    assert not (tmp_path / "out.onnx").exists()


def test_converting_imports_no_heavy_package(tmp_path):
    graph = pir.affine().save(tmp_path)
    command = [sys.executable, "-X", "importtime", "-m", "pd2onnx", graph, "-o", tmp_path / "out.onnx"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"paddle", "onnx", "onnxruntime", "yaml", "jinja2", "google", "pd2onnx_codegen"}
