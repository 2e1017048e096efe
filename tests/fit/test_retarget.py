"""Refusals, and the form that the graph takes."""

import pickle

import numpy as np
import onnx
import onnxruntime
import pytest

from pd2onnx_runtime.base.errors import Origin
from pd2onnx_runtime.fit.errors import UnsupportedOpset, describe_opsets
from tests.fit.harness import build, fit, op, sample, to_model, workable_opsets
from tests.support.engine import op_types
from tests.support.tables import retarget

X = sample((1, 2, 4, 4))


def two_late_ops(g, x):
    g.origin = Origin("det", "det_0")
    determinant = g.Det(x)
    g.origin = Origin("grid_sample", "grid_sample_0")
    return [determinant, g.GridSample(x, sample((1, 2, 2, 2)), mode="cubic")]


def test_a_refusal_names_each_op_and_the_opsets_that_work():
    with pytest.raises(UnsupportedOpset) as caught:
        retarget(build(two_late_ops, [X]), 10)
    assert [finding.origin.op for finding in caught.value.findings] == ["det", "grid_sample"]
    assert "opset 10 has no Det" in str(caught.value)
    assert str(caught.value).endswith("It converts at opset 16 to 23.")
    assert pickle.loads(pickle.dumps(caught.value)).opsets == list(range(16, 24))


def test_asking_for_the_opsets_leaves_the_graph_alone():
    g = build(two_late_ops, [X])
    before = to_model(g, 23)
    assert workable_opsets(g) == list(range(16, 24))
    assert to_model(g, 23) == before


def test_opsets_are_described_in_runs():
    assert describe_opsets([9, 11, 12, 13, 21]) == "9, 11 to 13, 21"


@pytest.mark.parametrize(
    ("case", "opset"),
    [
        (op("Gelu", X), 20),
        (op("Mish", X), 18),
        (op("LayerNormalization", X, X[0, 0, 0]), 17),
        (op("RMSNormalization", X, X[0, 0, 0]), 23),
        (op("Pad", X, [0, 0, 1, 1] * 2, mode="wrap"), 19),
        (op("Resize", X, None, [1, 1, 2, 2]), 11),
        (op("Clip", X, 0, 6), 9),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_native_op_is_kept(case, opset):
    is_dynamic = case.name != "Pad"  # ONNX Runtime cannot wrap a tensor that may be empty
    assert op_types(fit(case, case.arrays, opset, is_dynamic=is_dynamic)[0].graph) == [case.name]


@pytest.mark.parametrize("opset", [11, 13])
@pytest.mark.parametrize("name", ["Gelu", "LayerNormalization"])
def test_onnx_runtime_fuses_the_fallback(name, opset, tmp_path):
    weights = [[1, 2, 3, 4]] * 2 * (name != "Gelu")

    def emit(g, x):
        return g.Neg(g.emit(name, x @ sample((4, 4)), *weights))

    model, _ = fit(emit, [np.zeros((2, 3, 4), "f")], opset, True)
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath, options.log_severity_level = str(tmp_path / "fused.onnx"), 4
    onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    assert op_types(onnx.load(tmp_path / "fused.onnx").graph) == ["MatMul", name, "Neg"]
