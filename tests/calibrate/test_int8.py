"""`--int8`, with and without samples, against Paddle."""

import numpy as np
import onnx
import pytest

import pd2onnx
from pd2onnx_runtime.calibrate.choosing import ranked
from tests.calibrate.models import Saved, fused_ops, ops_of, stored_bytes
from tests.support import command

RESIDUAL = {
    "call": """
y = F.relu(F.conv2d(x, a, bias, padding=1))
y = F.relu(y + F.conv2d(F.relu(F.conv2d(y, b, bias, padding=1)), c, padding=1))
F.hardswish(F.conv2d(y, d, groups=32)).mean([2, 3]) @ e + bias
""",
    "x": "float32[N, 3, 8, 8]",
    "a": "weight float32[32, 3, 3, 3] in -0.3..0.3",
    "b": "weight float32[32, 32, 3, 3] in -0.1..0.1",
    "c": "weight float32[32, 32, 3, 3] in -0.1..0.1",
    "d": "weight float32[32, 1, 3, 3]",
    "e": "weight float32[32, 32]",
    "bias": "weight float32[32] in -0.3..0.3",
}
DIGITS = command.ROOT / "tests/example"


@pytest.fixture(scope="module")
def residual(tmp_path_factory):
    return Saved(tmp_path_factory.mktemp("residual"), **RESIDUAL)


@pytest.mark.parametrize("opset", [9, 17, 23])
def test_without_samples_only_weights_are_quantized(residual, opset):
    whole, report = residual.convert(opset=opset).size, residual.convert(int8=True, opset=opset)
    assert "QuantizeLinear" not in ops_of(report.path)
    assert report.size < 0.4 * whole
    assert 0 < residual.error(report) < 0.02
    assert (report.precision.computed, report.precision.stored, report.precision.samples) == (0, 3, 0)


@pytest.mark.parametrize(
    "options", [{"opset": 13}, {"opset": 21}, {"external_data": True}, {"optimize": False}], ids=str
)
def test_with_samples_the_engine_computes_in_int8(residual, options):
    report = residual.convert(int8=True, calibrate=residual.samples(8), strict=True, **options)
    (reported,), error = report.precision.errors.values(), residual.error(report)
    assert error < 0.05
    assert 0.5 * error < reported < 2 * error
    assert (report.precision.computed, report.precision.kept) == (5, [])
    fused = fused_ops(report.path)
    assert (fused["QLinearConv"], fused["Conv"]) == (4, 0)
    assert fused["QLinearAdd"] == 1 or "optimize" in options


def test_weights_have_a_step_for_each_channel_and_the_file_repeats(residual):
    files = [residual.convert(int8=True, calibrate=residual.samples(2)).path.read_bytes() for _ in range(2)]
    assert files[0] == files[1]
    graph = onnx.load_from_string(files[0]).graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    weights = [node for node in graph.node if node.op_type == "DequantizeLinear" and node.input[0] in stored]
    assert {tuple(stored[node.input[1]].dims) for node in weights} == {(32,)}


def test_an_engine_without_zero_points_gets_none(residual):
    report = residual.convert(int8=True, calibrate=residual.samples(4), target="tensorrt", strict=True)
    assert stored_bytes(report.path, "uint8") == stored_bytes(report.path, "int32") == 0
    assert report.precision.computed == 5
    assert residual.error(report) < 0.08


def test_a_sensitive_layer_stays_in_float(tmp_path):
    """The first layer's input is small differences on a large level, which 256 levels cannot hold."""
    call = "F.relu(F.relu(x @ (a - a.mean(0))) @ b) @ c"
    weights = dict.fromkeys("abc", "weight float32[64, 64]")
    model = Saved(tmp_path, call, x="float32[N, 64] in 300..301", **weights)
    report = model.convert(int8=True, calibrate=model.samples(8))
    assert report.precision.computed == 2
    assert model.error(report) < 0.08


def test_uneven_channels_are_evened(tmp_path):
    call = "F.conv2d(F.relu(F.conv2d(x, a * s.reshape([-1, 1, 1, 1]))), b / s.reshape([1, -1, 1, 1]))"
    weights = {"a": "weight float32[16, 8, 1, 1]", "b": "weight float32[8, 16, 1, 1]"}
    model = Saved(tmp_path, call, x="float32[N, 8, 9, 9]", s="weight float32[16] = [60, 1, 1, 1]", **weights)
    report = model.convert(int8=True, calibrate=model.samples(8))
    assert report.precision.computed == 2
    assert model.error(report) < 0.08


def test_a_confident_softmax_hides_no_error(tmp_path):
    call = "F.softmax(x @ (a - a.mean(0)) + bias)"
    tensors = {"a": "weight float32[64, 64]", "bias": "weight float32[64] = [9] + [0] * 63"}
    model = Saved(tmp_path, call, x="float32[N, 64] in 300..301", **tensors)
    assert model.convert(int8=True, calibrate=model.samples(4)).precision.computed == 0


def test_loops_branches_tables_and_shared_weights(tmp_path):
    call = """
y = F.embedding(ids, table) @ w
y = paddle.static.nn.cond(y.sum() > -1e9, lambda: (y @ w).tanh(), lambda: y)
y = paddle.static.nn.while_loop(lambda i, y: i < 2, lambda i, y: (i + 1, (y @ v).tanh()), [paddle.zeros([1]), y])[1]
y, paddle.topk(y, 3)[0]
"""
    weights = dict.fromkeys(("table", "w", "v"), "weight float32[64, 64] in -0.2..0.2")
    model = Saved(tmp_path, call, ids="int64[N] in 0..64", **weights)
    for samples in (None, model.samples(4)):
        report = model.convert(int8=True, calibrate=samples)
        assert stored_bytes(report.path, "int8") == 3 * 64 * 64
        assert 0 < model.error(report) < 0.08
    assert [error is None for error in report.precision.errors.values()] == [False, True]


def test_a_table_of_angles_is_not_quantized(tmp_path):
    model = Saved(tmp_path, "F.embedding(ids, w).sin()", ids="int64[N] in 0..64", w="weight float32[64, 64] in 0..900")
    report = model.convert(int8=True)
    assert "nothing has changed" in report.warnings[0]
    assert model.error(report) < 1e-3


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"int8": False}, "--calibrate needs --int8 or --fp16"),
        ({"fp16": True}, "exclude each other"),
        ({"opset": 12}, "needs opset 13"),
        ({"target": "mnn"}, "weights only"),
        ({"target": "opencv4", "calibrate": None}, "cannot take --int8"),
        ({"calibrate": {"x": np.zeros((2, 3, 8, 8), "float32")}}, "one value throughout"),
    ],
)
def test_what_cannot_be_honoured_is_refused(residual, options, complaint):
    with pytest.raises(pd2onnx.ConversionError, match=complaint):
        residual.convert(**{"int8": True, "calibrate": residual.samples(1), **options})


def test_a_sample_that_the_model_cannot_run_is_named(tmp_path):
    model = Saved(tmp_path, "F.embedding(ids, w) @ w", ids="int64[N] in 0..64", w="weight float32[64, 64]")
    with pytest.raises(pd2onnx.ConversionError, match="cannot calibrate on sample 1"):
        model.convert(int8=True, calibrate={"ids": np.array([3, 64])})


def test_the_command_reports_and_verifies(tmp_path):
    with np.load(DIGITS / "answers.npz") as answers:
        np.savez(tmp_path / "samples.npz", image=answers["images"])
        np.savez(tmp_path / "expected.npz", answers["scores"])
        np.save(tmp_path / "image.npy", answers["images"])
    verifying = ["--verify", "--input", "image=image.npy", "--expected", "expected.npz"]
    done = command.pd2onnx(DIGITS / "model", "--int8", "--calibrate", "samples.npz", *verifying, cwd=tmp_path)
    assert "int8   3 layers compute in it" in done.stdout
    assert "error on 8 samples" in done.stdout
    assert "verify int8 against float32, on the given inputs" in done.stdout


def test_verifying_fails_outside_the_calibrated_range(residual):
    (sample,) = residual.samples(1)
    quiet = [{"x": sample["x"] / 100}]
    assert residual.convert(int8=True, calibrate=quiet, verify=True).verification[-1].verdict == "ok"
    with pytest.raises(pd2onnx.VerificationError, match="far from the float32 one"):
        residual.convert(int8=True, calibrate=quiet, verify=True, feeds=sample)


def test_few_trials_still_find_the_one_sensitive_layer():
    trials = []

    def survey(layers):
        trials.append(layers)
        return 1.0 if 37 in layers else 0.01

    assert ranked(dict.fromkeys(range(64), 1.0), survey, allowance=16)[-1] == 37
    assert len(trials) <= 16
