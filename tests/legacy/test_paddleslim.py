"""The forms in which PaddleSlim saves a quantized model, as Paddle 2 writes and runs them."""

import subprocess
from collections import Counter

import numpy as np
import onnx
import onnxruntime
import pytest

import pd2onnx
from tests.support.command import ROOT

WITH_PAIRS = ["frozen_by_channel", "frozen_by_tensor", "frozen_in_int8", "linear"]
# The most that the file may take of the float weights.
SIZES = dict.fromkeys([*WITH_PAIRS, "weights_by_channel", "weights_by_tensor"], 0.3)
SIZES |= {"weights_of_16_bits": 0.55, "weights_by_channel_in_floats": 1.01, "min_max": 1.01}


@pytest.fixture(scope="module")
def forms(paddle2, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slim")
    script = [paddle2.python, "-m", "tests.legacy.slimming", folder]
    done = subprocess.run(script, cwd=ROOT, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.parametrize("options", [{}, {"opset": 11}, {"optimize": False}, {"int8": True}], ids=str)
@pytest.mark.parametrize("form", SIZES)
def test_the_results_are_paddles(form, options, forms, tmp_path):
    report = pd2onnx.convert(forms / form, tmp_path / "out.onnx", check=True, **options)
    with np.load(forms / form / "expected.npz") as stored:
        (actual,), expected = onnxruntime.InferenceSession(report.path).run(None, {"x": stored["x"]}), stored["y"]
    is_quantized_anew = options.get("int8") and SIZES[form] > 1
    # A value at the midpoint of two levels may go to either.
    assert np.abs(actual - expected).max() < (0.1 if is_quantized_anew else 5e-3) * expected.std()
    share = 0.3 if is_quantized_anew else 1.05 if "optimize" in options and "frozen_by" in form else SIZES[form]
    assert report.size < share * (forms / "float/model.pdiparams").stat().st_size


@pytest.mark.parametrize("form", WITH_PAIRS)
def test_the_engine_computes_in_int8_where_that_is_exact(form, forms, tmp_path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(tmp_path / "fused.onnx")
    onnxruntime.InferenceSession(pd2onnx.to_proto(forms / form).SerializeToString(), options)
    ops = Counter(node.op_type for node in onnx.load(tmp_path / "fused.onnx").graph.node)
    assert (ops["QLinearConv"], ops["MatMulIntegerToFloat"], ops["BatchNormalization"]) == (2, 1, 0)
