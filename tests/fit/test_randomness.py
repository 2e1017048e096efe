"""Random ops are held to their distributions, with seeds."""

import numpy as np
import onnx
import pytest

from tests.fit.harness import feed, fit, op
from tests.support.engine import open_session

pytestmark = pytest.mark.parametrize("opset", [9, 17, 23])


def draw(case, opset):
    model, losses = fit(case, case.arrays, opset)
    onnx.checker.check_model(model, full_check=True)
    session = open_session(model)
    first, second = (session.run(None, feed(case.arrays))[0] for _ in range(2))
    assert not losses and not np.array_equal(first, second)
    np.testing.assert_array_equal(open_session(model).run(None, feed(case.arrays))[0], first, "the seed is lost")
    return first


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_uniform_and_normal(opset, dtype):
    like = np.zeros((100, 100), "int32")
    for case in (
        op("RandomUniform", shape=[100, 100], dtype=dtype, low=2.0, high=4.0, seed=1.0),
        op("RandomUniformLike", like, dtype=dtype, low=2.0, high=4.0, seed=1.0),
    ):
        values = draw(case, opset)
        assert (values.dtype, values.shape) == (dtype, like.shape)
        np.testing.assert_allclose(np.quantile(values.astype("d"), [0, 0.25, 0.5, 1]), [2, 2.5, 3, 4], atol=0.04)
    values = draw(op("RandomNormalLike", like.astype(dtype), mean=1.0, scale=2.0, seed=1.0), opset)
    assert values.dtype == dtype
    np.testing.assert_allclose(np.quantile(values.astype("d"), [0.1587, 0.5, 0.9772]), [-1, 1, 5], atol=0.2)


@pytest.mark.parametrize("name", ["RandomNormal", "RandomUniform"])
def test_a_scalar(opset, name):
    assert draw(op(name, shape=[], seed=1.0), opset).shape == ()


def test_bernoulli(opset):
    values = draw(op("Bernoulli", np.tile(np.float32([0, 0.2, 1]), (5000, 1)), seed=1.0), opset)
    np.testing.assert_allclose(values.mean(0), [0, 0.2, 1], atol=0.02)


def test_multinomial(opset):
    logits = np.float32([[0, -np.inf, np.log(3)]])
    values = draw(op("Multinomial", logits, sample_size=5000, dtype="int64", seed=1.0), opset)
    np.testing.assert_allclose(np.bincount(values[0]) / 5000, [0.25, 0, 0.75], atol=0.02)
