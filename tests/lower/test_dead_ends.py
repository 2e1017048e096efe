"""Blocks that cannot run with the sizes that the user has fixed."""

import numpy as np
import paddle
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import InvalidArgument

import pd2onnx
from tests.support import engine, real_paddle
from tests.support.replay import convert_with_warnings

X = np.arange(6, dtype="float32").reshape(2, 3)


def in_then(x, n):
    if n > 2:
        return x.reshape([4, 3]).sum(0)
    return x.sum(0)


def in_else(x, n):
    if n <= 2:
        return x * 2
    return x + paddle.ones([4, 3])


def in_loop(x, n):
    # Spelled out, since Paddle has crashed while exporting this as a `for` loop.
    start = [paddle.full([], 2, "int64"), x.sum(0)]
    return paddle.static.nn.while_loop(lambda i, y: i < n, lambda i, y: [i + 1, y + x.reshape([4, 3])[0]], start)[1]


def in_both_inner_branches(x, n):
    if n > 2:
        return x.reshape([4, 3]).sum(0) if x.sum() > 0 else x.reshape([3, 3]).sum(0)
    return x.sum(0)


def in_both(x, n):
    return x.reshape([4, 3]).sum(0) if n > 2 else x.reshape([3, 3]).sum(0)


def export(program, folder):
    real_paddle.export_function(program, folder / "model", x=("float32", [-1, 3]), n=("int64", []))
    return folder / "model"


@pytest.mark.parametrize("program", [in_then, in_else, in_loop, in_both_inner_branches], ids=lambda f: f.__name__)
def test_only_a_run_that_enters_the_block_fails(program, tmp_path):
    prefix, feeds = export(program, tmp_path), [{"x": X, "n": np.array(1)}]
    model, warned = convert_with_warnings(prefix, input_shapes={"x": [2, 3]})
    assert "stops with an error, as in Paddle" in warned
    engine.assert_runs_as(model, feeds, real_paddle.run_saved(prefix, feeds))
    with pytest.raises(InvalidArgument, match="out of data bounds"):
        engine.run(engine.open_session(model), {"x": X, "n": np.array(3)})


def test_a_model_that_can_never_run_is_refused(tmp_path):
    with pytest.raises(pd2onnx.ConversionError, match=r"neither branch can run: at reshape_\d+.*cannot become"):
        pd2onnx.to_proto(export(in_both, tmp_path), input_shapes={"x": [2, 3]})
