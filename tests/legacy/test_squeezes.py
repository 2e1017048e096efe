"""Paddle squeezes an axis only on runs where its size is 1, in both formats."""

import numpy as np
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, RuntimeException

from tests.support import engine, real_paddle
from tests.support.conversion import convert_with_warnings
from tests.support.example import Example

X = "float32[N, 4, 1, M]"
SHAPES = [[2, 4, 1, 5], [1, 4, 1, 1], [2, 4, 1, 1], [1, 4, 1, 5]]
FEEDS = [{"x": np.random.RandomState(0).uniform(-2, 2, shape).astype("float32")} for shape in SHAPES]


@pytest.fixture(params=["pir", "legacy"])
def export(request, paddle2, tmp_path):
    """Save a call on `x`, and return the prefix and a function that runs it."""

    def saved(call):
        entry, prefix = {"call": call, "x": X, "sizes": {"N": [1, 1], "M": [1, 1]}}, tmp_path / "model"
        if request.param == "pir":
            real_paddle.export_example(Example.parse(entry), prefix, True)
            return prefix, lambda feeds: real_paddle.run_saved(prefix, feeds)
        paddle2.ask("export", entry, str(prefix), True)
        return prefix, lambda feeds: paddle2.run(prefix, feeds)

    return saved


@pytest.mark.parametrize(
    "call",
    [
        "x.squeeze([0, 2, -1])",
        "F.sigmoid(x.squeeze([2, 3])).scale(2.0, 1.0)",
        "[F.softmax(x.squeeze([2, 3]), axis) for axis in (0, 1, -1, -2)]",
        "F.log_softmax(x.squeeze([0, -1]).exp())",
    ],
)
def test_an_output_has_paddles_rank_on_every_run(call, export):
    prefix, run = export(call)
    for opset in (11, 17):
        model, warned = convert_with_warnings(prefix, opset)
        engine.assert_runs_as(model, FEEDS, run(FEEDS))
        assert "higher rank than it declares" in warned


def test_a_reshape_needs_no_rank(export):
    prefix, run = export("x.squeeze([0, 2, 3]).reshape([-1, 2])")
    model, warned = convert_with_warnings(prefix)
    engine.assert_runs_as(model, FEEDS, run(FEEDS))
    assert not warned


@pytest.mark.parametrize("call", ["x.squeeze([2, 3]).t()", "x.squeeze([0, 2, 3]).unsqueeze(0).flip(1)"])
def test_other_data_fails_where_later_ops_need_one_rank(call, export):
    prefix, run = export(call)
    model, warned = convert_with_warnings(prefix, strict=True)
    assert "assumed to have size 1" in warned
    engine.assert_runs_as(model, FEEDS[1:2], run(FEEDS[1:2]))
    with pytest.raises((Fail, InvalidArgument, RuntimeException), match="Squeeze"):
        engine.run(engine.open_session(model), FEEDS[0])


def test_input_shapes_settle_it(export):
    prefix, run = export("F.softmax(x.squeeze([0, 2, 3])), x.squeeze([0, 3]).cumsum(0)")
    for shape, feed in zip(SHAPES, FEEDS, strict=True):
        model, warned = convert_with_warnings(prefix, input_shapes={"x": shape})
        engine.assert_runs_as(model, [feed], run([feed]))
        assert not warned
        assert "Compress" not in engine.op_types(model.graph)
