"""Buffers that a model overwrites, in both formats."""

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import pir
from tests.support.replay import convert_with_warnings


def in_place(folder):
    model = pir.Model()
    model.output(model.op("add_", model.weight("total", np.float32([1, 2])), model.input("x", [2])))
    return model.save(folder)


def after_its_last_read(folder):
    model = pir.Model()
    x, total = model.input("x", [2]), model.weight("total", np.float32([1, 2]))
    model.output(model.op("multiply", x, total))
    model.op("add_", total, x)
    return model.save(folder)


def legacy(folder, source="total", in_branch=False):
    model = Model(x=("float32", [2]), c=("bool", [1]))
    model.weight("total", np.float32([1, 2]))
    model.apply("elementwise_add", {"X": "x", "Y": source}, "sum")
    block = model.block() if in_branch else model
    block.op("assign", {"X": "sum"}, {"Out": "total"})
    if in_branch:
        model.op("conditional_block", {"Cond": "c"}, {"Out": "total"}, sub_block=block.index, is_scalar_condition=True)
    model.apply("relu", {"X": "total"}, "y")
    return model.fetch("y").save(folder)


def legacy_branch(folder):
    return legacy(folder, "x", in_branch=True)


@pytest.mark.parametrize("write", [in_place, after_its_last_read, legacy, legacy_branch], ids=lambda f: f.__name__)
def test_state_is_a_warning_or_a_refusal(write, tmp_path):
    path = write(tmp_path)
    assert "reads the buffer 'total'" in convert_with_warnings(path)[1]
    with pytest.raises(pd2onnx.ConversionError, match="reads the buffer 'total'"):
        pd2onnx.to_proto(path, strict=True)


def test_a_buffer_whose_old_value_is_never_read_is_no_state(tmp_path):
    assert not convert_with_warnings(legacy(tmp_path, "x"))[1]
