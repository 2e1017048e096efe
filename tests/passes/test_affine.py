"""Scales, shifts and batch norm beside convolutions and matrix products."""

import numpy as np
import pytest

from pd2onnx_runtime.base import blobs
from pd2onnx_runtime.graph import Value
from pd2onnx_runtime.onnx_ops.info import TensorInfo
from tests.passes.harness import build_model, run_plainly, simplified, weights
from tests.support.tables import simplify

W, CHANNELS = weights(4, 4, 3, 3), weights(4, 1, 1, seed=1)


def norm(g, x):
    return g.BatchNormalization(x, *(weights(4, seed=seed) for seed in range(4)), epsilon=0.01)


CASES = {
    "bias, norm and scale": (lambda g, x: (norm(g, g.Conv(x, W) + CHANNELS) * 3 - 1) / CHANNELS, "Conv"),
    "grouped transposed": (lambda g, x: norm(g, g.ConvTranspose(x, weights(4, 2, 2, 2), group=2)), "ConvTranspose"),
    "gemm": (lambda g, x: norm(g, g.Reshape(x, [-1, 6]) @ weights(6, 4) + weights(4)), "Reshape Gemm"),
    "batched product": (lambda g, x: (x @ weights(6, 5) + weights(5)) * weights(5, seed=2), "Reshape Gemm Reshape"),
    "before a convolution": (lambda g, x: g.Conv(x * 0.5 + 2, W), "Conv"),
    "before a padded one": (lambda g, x: g.Conv(x * 0.5 + 2, W, pads=[1] * 4), "Add Conv"),
    "each channel before": (lambda g, x: g.Conv((x - CHANNELS) / CHANNELS, weights(6, 2, 3, 3), group=2), "Conv"),
    "each channel before a padded one": (lambda g, x: g.Conv((x - CHANNELS) * CHANNELS, W, pads=[1] * 4), "Sub Conv"),
    "norm before": (lambda g, x: g.Conv(norm(g, x), W), "Conv"),
    "norm before a padded one": (lambda g, x: g.Conv(norm(g, x), W, pads=[1] * 4), "BatchNormalization Conv"),
    "before a product": (lambda g, x: (x / 3) @ weights(6, 5), "MatMul"),
    "scales that overflow together": (lambda g, x: g.Conv(x * 1e-10, W) * 1e-10, "Conv BatchNormalization"),
    "varying over the image": (lambda g, x: g.Conv(x, W) * weights(4), "Conv Mul"),
    "infinite scale": (lambda g, x: g.Conv(x, W) * np.inf, "Conv Mul"),
    "result read twice": (lambda g, x: [(y := g.Conv(x, W)) * 2, y], "Conv BatchNormalization"),
    "weight read twice": (
        lambda g, x: [g.Conv(x, w := g.tensor(W)) * 2, g.Conv(-x, w)],
        "Conv BatchNormalization Neg Conv",
    ),
    "subtracted from": (lambda g, x: 2 - g.Conv(x, W), "Conv Sub"),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build) == left


def test_a_weight_is_rescaled_in_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr(blobs, "CHUNK_BYTES", 100)  # less than one row, and no divisor of it
    (tmp_path / "w").write_bytes(W.tobytes())
    stored = TensorInfo("float32", W.shape, blob=blobs.FileSpan(tmp_path / "w", 0, W.nbytes))
    assert simplified(lambda g, x: norm(g, g.Conv(x * 2, Value(g, stored)))) == "Conv"


@pytest.mark.parametrize(("offset", "scale"), [(1e6, 1), (200, 1), (12, 4096)])
def test_a_shift_that_would_cancel_stays_out_of_the_bias(offset, scale):
    weight = weights(2, 4, 3, 3)
    model = build_model(lambda g, x: g.Conv((x - offset) * scale, weight), [1, 4, 3, 3], simplify)
    deviations = (np.arange(36, dtype="float32").reshape(1, 4, 3, 3) - 17) / 8
    (result,) = run_plainly(model, deviations / scale + offset)
    np.testing.assert_allclose(result.ravel(), (weight * deviations).sum((1, 2, 3)), rtol=0, atol=1e-5)


def test_several_scales_do_not_overflow_in_the_weight():
    def build(g, x):
        return g.Conv(x, W) * 1e11 * 1e11 * 1e11 * 1e11

    (result,) = run_plainly(build_model(build, [1, 4, 3, 3], simplify), np.full([1, 4, 3, 3], 1e-30, "float32"))
    np.testing.assert_allclose(result.ravel(), W.sum((1, 2, 3)) * 1e14, rtol=1e-5)
