"""`pd2onnx inspect` and `pd2onnx ops`."""

import json

import pytest

from tests.support import pir
from tests.support.command import pd2onnx


@pytest.mark.parametrize("has_weights", [True, False])
def test_inspect_describes_a_model(has_weights, tmp_path):
    graph = pir.affine().save(tmp_path)
    if not has_weights:
        graph.with_suffix(".pdiparams").unlink()
    description = json.loads(pd2onnx("inspect", tmp_path, "--json").stdout)
    assert description.pop("targets")["onnxruntime"] == []
    assert description == {
        "format": "pir",
        "version": 4,
        "inputs": [{"name": "x", "dtype": "float32", "shape": [-1, 2]}],
        "outputs": [{"name": "y", "dtype": "float32", "shape": [-1, 2]}],
        "weights": {"count": 2, "elements": 4, "bytes": 16},
        "ops": {"add": 1, "multiply": 1, "relu": 1},
        "unsupported": [],
        "opsets": list(range(9, 24)),
    }


def test_inspect_says_what_is_unsupported(tmp_path):
    model = pir.affine()
    model.output(model.op("unheard_of", 1))
    text = pd2onnx("inspect", model.save(tmp_path)).stdout
    assert "unsupported unheard_of (1, first at unheard_of_8): there is no rule for this op" in text
    assert text.endswith("opsets that work: none\n")


def test_ops_lists_the_rules_and_shows_one():
    names = json.loads(pd2onnx("ops", "--json").stdout)
    assert {"conv2d", "relu"} <= set(names) and names == pd2onnx("ops").stdout.split()
    assert "g.HardSigmoid(x, alpha=slope, beta=offset)" in pd2onnx("ops", "hardsigmoid").stdout
    assert json.loads(pd2onnx("ops", "hardsigmoid", "--json").stdout)["attrs"] == {"slope": "float", "offset": "float"}
    assert "did you mean 'conv2d'?" in pd2onnx("ops", "conv2dd", expect=1).stderr
