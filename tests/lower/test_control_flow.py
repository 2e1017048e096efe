"""Programs with branches, loops, lists and in-place writes, exported by jit.save as users do."""

import numpy as np
import paddle
import pytest

from tests.support import engine, pir, real_paddle
from tests.support.replay import convert_with_warnings

ROWS = [np.linspace(-1, 2, 6, dtype="float32").reshape(2, 3), -np.arange(12, dtype="float32").reshape(4, 3)]
FEEDS = [{"x": x, "n": np.array(n)} for x in ROWS for n in (0, 1, 4)]


def nested(x, n):
    i = paddle.zeros([], "int64")
    while i < n:
        j = paddle.zeros([], "int64")
        while j < i:
            if x.sum() > 0:  # noqa: SIM108
                x = x * -0.5
            else:
                x = x + 1
            j += 1
        i += 1
    return x, i


def with_break(x, n):
    for _ in range(n):
        x = x * 2
        if x.max() > 5:
            break
    return x


def swapping(x, n):
    a, b, outside = x, x, x * 3
    for _ in range(n):
        a, b = b + outside, a
    return a, b


def growing(x, n):
    rows = x[:1]
    for _ in range(n):
        rows = paddle.concat([rows, rows[-1:] * 2])
    return rows


def passing_through(x, n):
    y = x * 2
    if n > 1:
        y, x = x, y[:1]
    return x, y


def early_return(x, n):
    if n == 0:
        return x * 2
    if x.sum() > 0:
        return x[:, :2] * 3
    return -x


def assigned_inside_only(x, n):
    total = x * 2
    for _ in range(n):
        if x.sum() > 0:
            scratch = x.transpose([1, 0])
            total = total + scratch.sum()
    return total


# These spell out what Paddle makes of a Python list, since it sometimes crashes while it does that itself.
def push(array, x):
    paddle.tensor.array_write(x, paddle.tensor.array_length(array), array)


def collecting(x, n):
    states = paddle.tensor.create_array("float32", [x])
    for _ in range(n):
        push(states, states[-1] * 2)
    return paddle.stack(states), paddle.concat(states, 1), states[0] * 3


def popping(x, n):
    stack = paddle.tensor.create_array("float32", [x, x * 2])
    for _ in range(n):
        push(stack, stack[-1] * 3)
        if x.sum() > 0:
            paddle._pir_ops.array_pop(stack, -1)
    return paddle.concat(stack)


def collecting_integers(x, n):
    tokens = paddle.tensor.create_array("int64")
    for _ in range(n + 1):
        x = x[:, ::-1] * 2
        push(tokens, x.argmax(1))
    return paddle.stack(tokens, 1)


def guarded_read(x, n):
    history = paddle.tensor.create_array("float32")
    for i in range(n + 1):
        if i > 0:
            x = paddle.tensor.array_read(history, (i - 1).reshape([1])).reshape([-1, 3]) * 0.75
        paddle.tensor.array_write(x * 2, i.reshape([1]), history)
    return x


def writing_outer_value(x, n):
    y = x * 2
    for i in range(n):
        y[0] = y[-1] + i.astype("float32")
    return y


def writing_in_branch(x, n):
    y = x * 2
    before = y * 1.5
    if n > 1:
        y[:, 1] = 7.0
    return y, before


class Doubling(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, dy):
        return dy * 2


def custom_gradient(x, n):
    return Doubling.apply(x) + n.astype("float32")


class WeightsInside(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.step, self.other = paddle.nn.Linear(3, 3), paddle.nn.Linear(3, 3)

    def forward(self, x, n):
        for _ in range(n):
            x = self.step(x) if x.sum() > 0 else self.other(x)
        return x


class GreedyDecoder(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.embed, self.head = paddle.nn.Embedding(5, 3), paddle.nn.Linear(3, 5)

    def forward(self, x, n):
        tokens = paddle.zeros([paddle.shape(x)[0], 1], "int64")
        while paddle.shape(tokens)[1] <= n:
            chosen = self.head(self.embed(tokens).sum(1) + x).argmax(1, keepdim=True)
            tokens = paddle.concat([tokens, chosen], 1)
            if paddle.all(chosen == 4):
                break
        return tokens


PROGRAMS = [
    *(nested, with_break, swapping, growing, passing_through, early_return, assigned_inside_only, collecting),
    *(popping, collecting_integers, guarded_read, writing_outer_value, writing_in_branch, custom_gradient),
    *(WeightsInside, GreedyDecoder),
]


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.__name__)
def test_agrees_with_paddle(program, tmp_path, opsets):
    paddle.seed(1)
    prefix, function = tmp_path / "model", program() if isinstance(program, type) else program
    real_paddle.export_function(function, prefix, x=("float32", [-1, 3]), n=("int64", []))
    expected = real_paddle.run_saved(prefix, FEEDS)
    for opset in (opset for opset in opsets if opset >= 11):
        model, warned = convert_with_warnings(prefix, opset)
        assert not warned
        engine.assert_runs_as(model, FEEDS, expected)


def branch_on_size(x):
    if paddle.shape(x)[1] == 3:
        return x * 2
    return x * 5


@pytest.mark.parametrize(("width", "branches"), [(3, 0), (-1, 1)])
def test_only_an_unknown_condition_leaves_an_if(width, branches, tmp_path):
    real_paddle.export_function(branch_on_size, tmp_path / "model", x=("float32", [-1, width]))
    assert '"1.if"' in (tmp_path / "model.json").read_text()
    model, _ = convert_with_warnings(tmp_path / "model")
    assert engine.op_types(model.graph).count("If") == branches
    engine.assert_runs_as(model, FEEDS[:1], [[ROWS[0] * 2]])


@pytest.mark.parametrize("is_read_later", [False, True])
def test_a_write_to_a_shared_initial_value_is_a_warning(is_read_later, tmp_path):
    model = pir.Model()
    start = model.op("tanh", model.input("x", [2]))
    model.output(model.loop(model.input("go", [], "bool"), start, lambda carried: model.op("relu_", carried)))
    if is_read_later:
        model.output(start)
    _, warned = convert_with_warnings(model.save(tmp_path))
    assert ("writes in place to an initial value" in warned) == is_read_later
