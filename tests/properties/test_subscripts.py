"""What Tensor.__getitem__ and __setitem__ become under jit.save, with dynamic sizes."""

import numpy as np
import paddle
import pytest

from tests.support import engine, real_paddle
from tests.support.replay import convert_with_warnings


def reads(x, i):
    last = paddle.shape(x)[1] - 1
    basic = x[..., None, ::-1], x[0, last], x[i[0]], x[:, i[1] :], x[-1, 1::2, -1], x[:, : last // 2]
    advanced = x[i], x[:, i, 1], x[i, :, i], x[i[:, None], i], x[..., [2, 0]], x[True], x[np.array([1, 0])]
    return *basic, *advanced, x[x > 0], x[x[:, 0, 0] > 0], x[:, :, [True, False, True]]


def writes_slices(x, i):
    y = x * 2
    y[:, 0] = 1
    y[1:, ::-2, :2] = x[:-1, ::2, 1:]
    y[i[0], :, i[1]] = x[0, :, 0]
    y[..., None, -1] = np.array([7], "float32")
    y[:, 1:3] += 5
    return (y,)


def writes_positions(x, i):
    y = x * 2
    y[i] = -1.0
    y[y > 1] = 0.5
    y[:, i, i] = 3.0
    y[x[:, 0, 0] > 0] = x[0]
    y[1:, :, [0, 2]] = 4.0
    return (y,)


def writes_in_a_loop(x, i):
    y = paddle.zeros_like(x)
    for column in range(paddle.shape(x)[1]):
        y[:, column] = x[:, column] + y[:, column - 1] * i[1].astype("float32")
    return (y,)


def writes_a_shape(x, i):
    shape = paddle.shape(x)
    shape[2] = 1
    return (paddle.ones(shape) * i[1].astype("float32"),)


@pytest.mark.parametrize("function", [reads, writes_slices, writes_positions, writes_in_a_loop, writes_a_shape])
def test_subscripts_agree_with_paddle(function, tmp_path, opsets):
    prefix, rng = tmp_path / "model", np.random.RandomState(0)
    real_paddle.export_function(function, prefix, x=("float32", [-1, -1, 3]), i=("int64", [2]))
    feeds = [
        {"x": rng.randn(*shape).astype("float32"), "i": np.array(positions)}
        for shape, positions in (((3, 5, 3), [0, 2]), ((4, 6, 3), [-2, 1]), ((3, 4, 3), [-1, -3]))
    ]
    expected = real_paddle.run_saved(prefix, feeds)
    for opset in opsets:
        engine.assert_runs_as(convert_with_warnings(prefix, opset)[0], feeds, expected)
