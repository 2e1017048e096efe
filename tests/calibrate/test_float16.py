"""The values that `--fp16` gives, against Paddle. NumPy runs the files, since it really computes in float16."""

import onnx
import pytest

from pd2onnx_runtime.verify.engines import run_file
from tests.calibrate.models import Saved, stored_bytes

TOLERANCE = 5e-3
W = "weight float32[64, 64] in -0.2..0.2"
FILTERS = {"a": "weight float32[16, 3, 3, 3]", "b": "weight float32[16, 16, 3, 3] in -0.1..0.1"}
FREQUENCIES = "weight float32[1, 2048] = [10000 ** (-i / 2048) for i in range(2048)]"
CASES = {
    "folded scale": ("F.conv2d(F.relu(F.conv2d(x * 1e-7, a)), b)", {"x": "float32[N, 3, 8, 8] in 0..1e7", **FILTERS}),
    "folded shift": ("F.conv2d(F.relu(F.conv2d(x - 200, a)), b)", {"x": "float32[N, 3, 8, 8] in 199..201", **FILTERS}),
    "scale of one feature": (
        "(x @ (w * s)).tanh() @ v",
        {"x": "float32[N, 64] = [3e7, 1, -2, 0.5]", "s": "weight float32[64, 1] = [1e-7, 1, 1, 1]", "w": W, "v": W},
    ),
    "large input": ("F.relu(x @ w) @ v", {"x": "float32[N, 64] in -1e6..1e6", "w": W, "v": W}),
    "large input, normalized": (
        "F.layer_norm(F.relu(x @ w) @ v, [64]) @ u",
        {"x": "float32[N, 64] in -1e6..1e6", "w": W, "v": W, "u": W},
    ),
    "large weights": (
        "(F.relu((x.tanh() @ (w * 2e5))) @ v)",
        {"x": "float32[N, 64]", "w": W, "v": "weight float32[64, 64]"},
    ),
    "rotary angles": ("(at.astype('float32') @ f).cos()", {"at": "int64[N, 1] in 0..9000", "f": FREQUENCIES}),
    "table of angles": (
        "F.embedding(at, t).sin() * (x.tanh() @ w)",
        {"at": "int64[N] in 0..64", "x": "float32[N, 64]", "t": "weight float32[64, 64] in 0..90", "w": W},
    ),
    "time steps": ("(t * f).sin()", {"t": "float32[N, 1] in 0..1000", "f": FREQUENCIES}),
    "quiet bins": (
        "((x @ (t * t.T * (np.pi / 32)).cos()) ** 2 + 1e-8).log()",
        {"x": "float32[N, 64] = [100 + 1e-4 * i * i for i in range(64)]", "t": "weight float32[64, 1] = range(64)"},
    ),
}


def on_numpy(path, feed):
    return list(run_file(path, feed, "numpy").values())


@pytest.mark.parametrize(("call", "tensors"), CASES.values(), ids=CASES)
def test_values(call, tensors, tmp_path):
    model = Saved(tmp_path, call, **tensors)
    floor = model.error(model.convert(), on_numpy)
    for opset in (11, 17):
        assert model.error(model.convert(fp16=True, opset=opset), on_numpy) < TOLERANCE + floor


def test_samples_show_an_overflow_that_the_graph_does_not(tmp_path):
    call = "F.relu(F.relu(x.tanh() @ a) @ b) @ c"
    weights = {"a": "weight float32[64, 64] in -200..200", "b": "weight float32[64, 64] in -200..200", "c": W}
    model = Saved(tmp_path, call, x="float32[N, 64]", **weights)
    report = model.convert(fp16=True, calibrate=model.samples(4))
    assert model.error(report, on_numpy) < TOLERANCE
    assert (report.precision.computed, report.precision.stored) == (1, 2)


def test_samples_settle_the_scale_of_an_input(tmp_path):
    model = Saved(tmp_path, "F.relu(x @ w) @ v", x="float32[N, 64]", w=W, v=W)
    report = model.convert(fp16=True, calibrate=model.samples(4))
    (reported,), error = report.precision.errors.values(), model.error(report, on_numpy)
    assert report.precision.computed == 2
    assert 0.3 * error < reported < 3 * error < 3 * TOLERANCE


def test_a_sensitive_layer_stays_in_float32(tmp_path):
    model = Saved(tmp_path, "F.relu(x @ (w - w.mean(0))) @ v", x="float32[N, 64] in 300..301", w=W, v=W)
    report = model.convert(fp16=True, calibrate=model.samples(4))
    assert len(report.precision.kept) == 1
    assert stored_bytes(report.path, "float16") == 2 * 64 * 64
    assert model.error(report, on_numpy) < TOLERANCE


def test_a_picture_model_computes_in_float16_after_its_first_layer(tmp_path):
    model = Saved(tmp_path, "F.conv2d(F.relu(F.conv2d(x, a)), b)", x="float32[N, 3, 8, 8] in 0..255", **FILTERS)
    report = model.convert(fp16=True)
    graph = onnx.load(report.path).graph
    halves = {tensor.name for tensor in graph.initializer if tensor.data_type == tensor.FLOAT16}
    assert [node.input[1] in halves for node in graph.node if node.op_type == "Conv"] == [False, True]
    assert 0 < model.error(report, on_numpy) < TOLERANCE
