"""Scripts written for paddle2onnx and p2o."""

import functools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import paddle
import pytest

import pd2onnx as package
from tests.support import engine, pir
from tests.support.command import pd2onnx

LONG = ["--model_dir", ".", "--model_filename", "model.json", "--params_filename", "model.pdiparams"]


@pytest.fixture
def folder(tmp_path):
    return pir.affine().save(tmp_path).parent


def affine_opset(model):
    engine.assert_runs_as(model, [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])
    return model.opset_import[0].version


@pytest.mark.parametrize(
    ("arguments", "opset"),
    [
        (["model.json", "model.pdiparams", "out.onnx"], 17),
        (["--opset", "13", "model.json", "model.pdiparams", "out.onnx", "--strict"], 13),
        ([*LONG, "--save_file", "out.onnx", "--opset_version", "11", "--enable_onnx_checker", "True"], 11),
        (["-m", ".", "-mf", "model.json", "-pf", "model.pdiparams", "-s", "out.onnx", "-ov", "12"], 12),
        (["--model_dir=.", "--save_file=out.onnx", "--enable_verbose=False"], 9),
    ],
)
def test_old_command_lines(arguments, opset, folder):
    assert not pd2onnx(*arguments, cwd=folder).stderr
    assert affine_opset(onnx.load(folder / "out.onnx")) == opset


def test_the_opset_rises_only_in_this_form_and_unless_turned_off(tmp_path):
    model = pir.Model()
    model.output(model.op("det", model.input("x", [-1, -1]), gives=("float32", [])))
    model.save(tmp_path)
    old = ["-m", ".", "-s", "out.onnx", "-ov", "7"]
    assert (
        "opset 7 is not supported"
        in pd2onnx(*old, "--enable_auto_update_opset", "False", cwd=tmp_path, expect=1).stderr
    )
    assert "It converts at opset 11 to" in pd2onnx(".", "--opset", "9", cwd=tmp_path, expect=1).stderr
    assert "raised the opset from 7 to 11" in pd2onnx(*old, cwd=tmp_path).stderr
    assert onnx.load(tmp_path / "out.onnx").opset_import[0].version == 11


@pytest.mark.parametrize("names", ["['z']", "{'y': 'z'}"])
def test_shapes_names_and_flags_without_meaning(names, folder):
    flags = ["--input_shape_dict", "{'x': [4, 2]}", "--output_names", names, "--deploy_backend", "rknn"]
    done = pd2onnx(*LONG, "-s", "out.onnx", *flags, "--optimize_tool", "None", cwd=folder)
    assert "output z: float32[4, 2]" in done.stdout
    assert "--deploy_backend has no effect" in done.stderr and "--optimize_tool has no effect" in done.stderr


def test_version_bad_booleans_and_the_main_help():
    assert pd2onnx("-v").stdout == f"pd2onnx {package.__version__}\n"
    assert "expected True or False" in pd2onnx(*LONG, "-s", "o", "--export_fp16_model", "yes", expect=2).stderr
    assert "model_dir" not in pd2onnx("--help").stdout


def test_export_writes_a_file_or_returns_bytes(folder):
    files = str(folder / "model.json"), str(folder / "model.pdiparams")
    assert package.export(*files, str(folder / "out.onnx"), opset_version=11) is None
    assert package.export(*files, opset_version=11) == (folder / "out.onnx").read_bytes()
    with pytest.warns(UserWarning, match="raised the opset from 7 to 9"):
        assert affine_opset(onnx.load_from_string(package.export(*files))) == 9


def test_export_layer_evaluates_and_leaves_the_layer_as_it_was(tmp_path):
    layer = paddle.nn.Sequential(paddle.nn.Linear(3, 2), paddle.nn.Dropout(0.5))
    spec = paddle.static.InputSpec([None, 3], "float32", "x")
    report = package.export_layer(layer, tmp_path / "out.onnx", [spec], opset=13)
    assert layer.training and layer[1].training
    x = np.ones((4, 3), "float32")
    engine.assert_runs_as(onnx.load(report.path), [{"x": x}], [[layer[0](paddle.to_tensor(x)).numpy()]])


def test_export_layer_in_several_threads(tmp_path):
    layers = [paddle.nn.Sequential(paddle.nn.Linear(3, 2), paddle.nn.Dropout(0.5)) for _ in range(2)] * 4
    spec, x = paddle.static.InputSpec([None, 3], "float32", "x"), np.ones((4, 3), "float32")
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(package.export_layer, layers[i], tmp_path / f"{i}.onnx", [spec]) for i in range(8)]
    for layer, job in zip(layers, jobs, strict=True):
        engine.assert_runs_as(onnx.load(job.result().path), [{"x": x}], [[layer[0](paddle.to_tensor(x)).numpy()]])
        assert layer[1].training


class Head(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear, self.dropout = paddle.nn.Linear(3, 2), paddle.nn.Dropout(0.5)

    def forward(self, x):
        return self.dropout(self.linear(x))

    def doubled(self, x):
        return self.forward(x) * 2


@pytest.mark.parametrize("form", ["closure", "decorated", "method", "partial", "no weights"])
def test_export_layer_takes_a_function(form, tmp_path):
    head, x = Head(), np.ones((4, 3), "float32")

    def closure(x):
        return head(x) * 2

    def through(x, f):
        return f(x)

    def alone(x):
        return x * 2

    forms = {"closure": closure, "decorated": paddle.jit.to_static(closure), "method": head.doubled}
    forms["partial"] = functools.partial(through, f=closure)
    result = x * 2 if form == "no weights" else head.linear(paddle.to_tensor(x)).numpy() * 2
    spec = paddle.static.InputSpec([None, 3])
    report = package.export_layer(forms.get(form, alone), tmp_path / "out.onnx", [spec])
    engine.assert_runs_as(onnx.load(report.path), [{"x": x}], [[result]])
    assert head.dropout.training


class Successor(paddle.nn.Layer):
    def forward(self, x):
        return x + 1, x * 2


@pytest.mark.parametrize("target", [Successor(), Successor().forward], ids=["layer", "function"])
def test_export_layer_keeps_a_sum_that_paddle_drops(target, tmp_path):
    x, spec = np.float32([1, 2]), paddle.static.InputSpec([2], "float32", "x")
    report = package.export_layer(target, tmp_path / "out.onnx", [spec])
    engine.assert_runs_as(onnx.load(report.path), [{"x": x}], [[x + 1, x * 2]])


def test_no_weight_file_and_a_fixed_size_set_free(tmp_path):
    model = pir.Model()
    model.output(model.op("relu", model.input("x.0", [1, 2])))
    model.save(tmp_path)
    pd2onnx(*LONG, "-s", "out.onnx", "--input_shape_dict", "{'x.0': [-1, 2]}", cwd=tmp_path)
    x = pir.AFFINE_FEED["x"]
    engine.assert_runs_as(onnx.load(tmp_path / "out.onnx"), [{"x.0": x}], [[np.maximum(x, 0)]])
    pir.affine().save(tmp_path)
    assert "cannot read typo" in pd2onnx(*LONG[:-1], "typo", "-s", "out.onnx", cwd=tmp_path, expect=1).stderr
