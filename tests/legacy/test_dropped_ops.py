"""Ops of Paddle 1 that have rules of their own and that Paddle 2.6 cannot run, against their definitions."""

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import engine

RNG = np.random.RandomState(0)
IMAGE, OTHER = (RNG.uniform(-2, 2, [2, channels, 2, 4]).astype("float32") for channels in (4, 3))


@pytest.fixture
def check(tmp_path):
    def run(kind, inputs, expected, **attrs):
        """Both `inputs` and `expected` map slots to arrays. Every size is dynamic."""
        model = Model(**{slot: ("float32", [-1] * array.ndim) for slot, array in inputs.items()})
        for slot in expected:
            model.declare(f"{slot}_out")
        model.op(kind, {slot: slot for slot in inputs}, {slot: f"{slot}_out" for slot in expected}, **attrs)
        converted = pd2onnx.to_proto(model.fetch(*(f"{slot}_out" for slot in expected)).save(tmp_path))
        engine.assert_runs_as(converted, [inputs], [[np.float32(array) for array in expected.values()]])

    return run


def test_pad_constant_like(check):
    padded = np.full_like(IMAGE, 1.5)
    padded[:, :3, :, :2] = OTHER[..., :2]
    check("pad_constant_like", {"X": IMAGE, "Y": OTHER[..., :2]}, {"Out": padded}, pad_value=1.5)


def test_space_to_depth(check):
    spread = np.empty([2, 1, 4, 8])
    for channel in range(4):
        spread[:, 0, channel // 2 :: 2, channel % 2 :: 2] = IMAGE[:, channel]
    check("space_to_depth", {"X": IMAGE}, {"Out": spread.reshape(2, 16, 1, 2)}, blocksize=2)


def test_lstm_unit(check):
    gates, before = IMAGE.reshape(2, -1), OTHER[:, 0].reshape(2, -1)
    admit, keep, show, fresh = np.split(gates, 4, axis=1)
    cell = before / (1 + np.exp(-keep - 0.5)) + np.tanh(fresh) / (1 + np.exp(-admit))
    hidden = np.tanh(cell) / (1 + np.exp(-show))
    check("lstm_unit", {"X": gates, "C_prev": before}, {"C": cell, "H": hidden}, forget_bias=0.5)
