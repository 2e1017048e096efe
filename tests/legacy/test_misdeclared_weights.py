"""Weights that are stored otherwise than the graph declares, which Paddle loads all the same."""

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import engine

LEVELS = np.array([[-127, 5, 90], [3, 0, 127]], "int8")


def with_misdeclared_weight():
    model = Model(x=("float32", [-1, 2]))
    model.declare("w", "float32", LEVELS.shape, persistable=True)
    model.weights["w"] = LEVELS
    return model


@pytest.mark.parametrize("stored_scales", [[3], [1, 3]])
def test_quantizers_store_levels_as_int8_and_scales_as_a_row(tmp_path, stored_scales):
    model, scales = with_misdeclared_weight(), np.array([0.5, 1, 2], "float32")
    model.weight("scales", scales)
    model.weight("zeros", np.zeros(3, "float32"))
    model.weights["scales"] = scales.reshape(stored_scales)
    slots = {"X": "w", "Scale": "scales", "ZeroPoint": "zeros"}
    model.apply("dequantize_linear", slots, "restored", shape=[2, 3], slot="Y", quant_axis=1, bit_length=8)
    model.apply("matmul_v2", {"X": "x", "Y": "restored"}, "y", shape=[-1, 3], trans_x=False, trans_y=False)
    x = np.array([[1, -2]], "float32")
    converted = pd2onnx.to_proto(model.fetch("y").save(tmp_path))
    engine.assert_runs_as(converted, [{"x": x}], [[x @ (LEVELS * scales / np.float32(127))]])


def test_an_ordinary_weight_must_have_its_declared_dtype(tmp_path):
    model = with_misdeclared_weight()
    model.apply("matmul_v2", {"X": "x", "Y": "w"}, "y", shape=[-1, 3], trans_x=False, trans_y=False)
    with pytest.raises(pd2onnx.ConversionError, match="another model's weights"):
        pd2onnx.to_proto(model.fetch("y").save(tmp_path))


def test_a_buffer_is_declared_with_the_sizes_that_it_is_assigned(tmp_path):
    model = Model(x=("float32", [-1, 2]))
    model.declare("buffer", "float32", [-1, 2], persistable=True)
    model.weights["buffer"] = np.ones([4, 3], "float32")
    model.op("assign", {"X": "x"}, {"Out": "buffer"})
    model.apply("relu", {"X": "buffer"}, "y", shape=[-1, 2])
    x = np.array([[1, -2]], "float32")
    engine.assert_runs_as(pd2onnx.to_proto(model.fetch("y").save(tmp_path)), [{"x": x}], [[np.maximum(x, 0)]])
