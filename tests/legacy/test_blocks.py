"""Branches, loops and tensor arrays as Paddle 2 writes them."""

import inspect
import textwrap

import numpy as np
import paddle
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.lower import test_control_flow as programs
from tests.support import engine
from tests.support.replay import convert_with_warnings


def check_program(program, paddle2, folder, opsets, warning=None):
    sources = ["import paddle", inspect.getsource(programs.Doubling), inspect.getsource(program)]
    (path := folder / "program.py").write_text("\n".join(sources))
    prefix, feeds = folder / "model", [(feed["x"].tolist(), int(feed["n"])) for feed in programs.FEEDS]
    expected = paddle2.outputs(prefix, "export_program", str(path), program.__name__, str(prefix), feeds)
    for opset in (opset for opset in opsets if opset >= 11):
        model, warned = convert_with_warnings(prefix, opset)
        assert warning in warned if warning else not warned
        engine.assert_runs_as(model, programs.FEEDS, expected)
    return model


def first_assigned_in_the_loop(x, n):
    for _ in range(n + 1):
        x = x * 2
        last = x.sum(0)
    return last


def return_in_while(x, n):
    i = paddle.zeros([], "int64")
    while i < n:
        x = x * 2
        if x.max() > 5:
            return x.argmax(1)
        i += 1
    return x.argmin(1)


def return_in_inner_loop(x, n):
    for _i in range(n):
        for _j in range(n):
            x = x * 2
            if x.max() > 9:
                return x[:, :2]
        x = x - 1
    return x[:, 1:] * 3


def state_starts_as_none(x, n):
    state = None
    for i in range(n + 1):
        if i == 0:  # noqa: SIM108
            state = x * 2
        else:
            state = state * 0.5 + x
    return state


def none_is_read_but_not_chosen(x, n):
    state = None
    for i in range(n + 1):
        state = paddle.where(i == 0, x, state + x)
    return state


# Paddle 2.6 cannot export these, or returns a variable's filler where the loop does not run.
BEYOND_PADDLE_2 = ("collecting", "popping", "collecting_integers", "guarded_read", "writing_outer_value")
PROGRAMS = [program for program in programs.PROGRAMS if program.__name__ not in BEYOND_PADDLE_2]
PROGRAMS += [first_assigned_in_the_loop, return_in_while, return_in_inner_loop, state_starts_as_none]


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.__name__)
def test_agrees_with_paddle(program, paddle2, tmp_path, opsets):
    check_program(program, paddle2, tmp_path, opsets)


def test_reading_a_variable_that_is_none_is_a_warning(paddle2, tmp_path):
    check_program(none_is_read_but_not_chosen, paddle2, tmp_path, [17], "before assigning it")


@pytest.mark.parametrize("trips", [0, 3])
def test_a_loop_fills_an_array(trips, paddle2, tmp_path):
    call = """
        rows = paddle.tensor.array_write(x * 2, paddle.zeros([1], "int64"))
        def step(i, rows):
            last = paddle.tensor.array_read(rows, i)
            return i + 1, paddle.tensor.array_write(last + 1, paddle.tensor.array_length(rows), rows)
        _, rows = paddle.static.nn.while_loop(lambda i, rows: i < n, step, [paddle.zeros([1], "int64"), rows])
        paddle.concat(rows), paddle.stack(rows, 1), rows[0] + 1, paddle.concat(paddle.slice(rows, [0], [0], [1]))
    """
    # Paddle 2.6 loses the array's members when it runs this file.
    expect = "rows = x * 2 + np.arange(n[0] + 1, dtype='float32').reshape(-1, 1, 1)\n"
    expect += "np.concatenate(rows), np.stack(rows, 1), rows[0] + 1, rows[0]"
    entry = {"call": textwrap.dedent(call), "expect": expect, "x": "float32[N, 3]", "n": f"int64[1] = [{trips}]"}
    paddle2.check(entry, tmp_path / "model")


def if_else(x, n):
    if n > 1:
        a, b, c = x * 2, x.sum(), 1
    else:
        a, b, c = x - 1, x.max(), 2
    return a * c, b


def test_two_blocks_and_their_selections_are_one_if(paddle2, tmp_path):
    model = check_program(if_else, paddle2, tmp_path, [17])
    assert engine.op_types(model.graph).count("If") == 1


def test_a_block_may_read_what_follows_from_the_other_side(tmp_path):
    model = Model(x=("float32", [2]), c=("bool", [1]))
    first, second = model.block(), model.block()
    first.op("scale", {"X": "x"}, {"Out": "x"}, scale=2.0)
    model.op("conditional_block", {"Cond": "c"}, {"Out": "x"}, sub_block=first.index, is_scalar_condition=True)
    model.apply("scale", {"X": "x"}, "between", bias=1.0)
    model.apply("logical_not", {"X": "c"}, "other", "bool")
    second.op("scale", {"X": "between"}, {"Out": "x"}, scale=3.0)
    model.op("conditional_block", {"Cond": "other"}, {"Out": "x"}, sub_block=second.index, is_scalar_condition=True)
    model.apply("assign", {"X": "x"}, "y")
    x = np.float32([1, -2])
    feeds = [{"x": x, "c": np.array([c])} for c in (True, False)]
    engine.assert_runs_as(pd2onnx.to_proto(model.fetch("y").save(tmp_path)), feeds, [[x * 2], [(x + 1) * 3]])


@pytest.mark.parametrize("reverse", [False, True])
def test_recurrent(reverse, paddle2, tmp_path):
    model = Model(x=("float32", [-1, 2, 3]), start=("float32", [2, 3]))
    step = model.block()
    for name in ("x", "before", "scaled", "state"):
        step.declare(name, shape=[2, 3])
    step.op("scale", {"X": "before"}, {"Out": "scaled"}, scale=0.5)
    step.op("elementwise_add", {"X": "scaled", "Y": "x"}, {"Out": "state"})
    model.declare("state", shape=[-1, 2, 3])
    model.declare("scopes", kind=11)
    inputs = {"inputs": "x", "initial_states": "start", "parameters": []}
    attrs = {"ex_states": ["before"], "states": ["state"], "has_states": True, "reverse": reverse, "is_train": False}
    model.op("recurrent", inputs, {"outputs": "state", "step_scopes": "scopes"}, sub_block=step.index, **attrs)
    prefix, values = model.fetch("state").save(tmp_path), np.arange(24, dtype="float32").reshape(4, 2, 3)
    feeds = [{"x": values[:count], "start": -values[1]} for count in (4, 1)]
    engine.assert_runs_as(pd2onnx.to_proto(prefix), feeds, paddle2.run(prefix, feeds))
