"""`--int8 --target NAME` gives a file that is right on that engine, or is refused."""

import numpy as np
import pytest

import pd2onnx
from pd2onnx_runtime.verify.compare import relative_error
from pd2onnx_runtime.verify.engines import run_file
from tests.support.command import ROOT

DIGITS = ROOT / "tests/example"
NEITHER, WEIGHTS_ONLY = {"ncnn", "opencv4"}, {"mnn", "opencv5", "rknn"}


@pytest.mark.parametrize("is_calibrated", [False, True])
def test_the_digits_are_read(engine, is_calibrated, tmp_path):
    with np.load(DIGITS / "answers.npz") as answers:
        feed, expected = {"image": answers["images"]}, answers["scores"]
    options = {
        "target": engine,
        "input_shapes": {"image": [8, 1, 16, 12]},
        "calibrate": feed if is_calibrated else None,
    }
    if engine in NEITHER or (is_calibrated and engine in WEIGHTS_ONLY):
        with pytest.raises(pd2onnx.ConversionError, match="--int8"):
            pd2onnx.convert(DIGITS / "model", tmp_path / "out.onnx", int8=True, **options)
        return
    report = pd2onnx.convert(DIGITS / "model", tmp_path / "out.onnx", int8=True, **options)
    assert report.precision.computed == 3 * is_calibrated
    assert relative_error([expected], [*run_file(report.path, feed, engine).values()]) < 0.05
