"""What OpenCV gets wrong across nodes or runs, and so no example of a rewrite can show."""

import numpy as np
import pytest

from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.fit.errors import UnsupportedOpset
from pd2onnx_runtime.fit.target import Target
from pd2onnx_runtime.graph.control import Step, branch, loop
from tests.fit.harness import as_written, build, feed, sample
from tests.fit.harness import fit as fit_default
from tests.support.engine import assert_same, open_session
from tests.support.tables import REWRITES
from tools.engine_runs import session_on


def check(engine, emit, *runs, is_dynamic=False):
    """One loaded model takes each list of inputs in turn."""
    described = REWRITES.engine(engine)
    target, g = Target(described.settings.opset, described, REWRITES), build(emit, runs[0], is_dynamic)
    fit(g, target)
    reference = open_session(fit_default(emit, runs[0], 17, is_dynamic)[0])
    with session_on(engine, as_written(g, target.opset)) as session:
        for arrays in runs:
            assert_same(session.run(feed(arrays)), reference.run(None, feed(arrays)), 1e-4)


def counter_as_index(g, x, n):
    return loop(g, lambda i, total: Step([total + g.Gather(x, i)]), [g.Gather(x, 0)], trips=n)


def one_start_for_two_values(g, x, n):
    start = g.Tanh(x)
    return [start, *loop(g, lambda _, a, b: Step([a + b, b * 2]), [start, start], trips=n)]


def one_result_for_two_values(g, x, n):
    return loop(g, lambda _, a, b: Step([a * b + 1] * 2), [x, g.Tanh(x)], trips=n)


def outer_value_in_a_branch(g, x, n):
    outer = g.Tanh(x)

    def body(i, total):
        (term,) = branch(g, i < 9, lambda: [g.Exp(g.Neg(outer) * total)], lambda: [total])
        return Step([g.Tanh(total + term) * g.Sigmoid(term)])

    return loop(g, body, [x], trips=n)


def nested_loops(g, x, n):
    outer = g.Tanh(x)

    def body(i, value):
        (inner,) = loop(g, lambda _, total: Step([g.Tanh(total + g.Relu(outer))]), [outer], trips=i + 1)
        return Step([inner * value - 1])

    return loop(g, body, [x], trips=n)


def two_choices_by_one_condition(g, x, n):
    first = branch(g, n > 2, lambda: [g.Tanh(x)], lambda: [x])
    return first + branch(g, n > 2, lambda: [g.Exp(x)], lambda: [g.Neg(x)])


def choices_that_cannot_be_arithmetic(g, x, n):
    def body(i, a, b):
        t, u = g.Tanh(a), g.Sigmoid(b)

        def grown():  # which would fail if it ran with i = 0
            pairs = g.Reshape(g.Slice(g.Concat(t, u, axis=0), [0], [i * 2], [0]), [i, 2, 3])
            return [g.Concat(a, g.ReduceMax(pairs, [0], keepdims=0), axis=0), g.Concat(b, g.Neg(u), axis=0)]

        return Step(branch(g, i > 0, grown, lambda: [a, b]))

    return loop(g, body, [x, g.Exp(x)], trips=n)


def pooled_outer_value(g, x, n):
    image = g.Reshape(x, [1, 2, 2, 3])
    pooled = g.MaxPool(image, kernel_shape=[3, 3], pads=[1] * 4)
    return loop(g, lambda _, total: Step([g.Tanh(total + pooled)]), [image], trips=n)


def work_after_a_loop(g, x, n):
    (total,) = loop(g, lambda i, total: Step([total + g.Gather(x, i)]), [g.Gather(x, 0)], trips=n)
    return g.Exp(total) * g.Sigmoid(total) + g.Tanh(total) * g.Neg(total)


def growing_product(g, x, n):
    def body(_, rows):
        return Step([g.Concat(rows, g.Softmax(rows @ sample((3, 3))), axis=0)])

    return loop(g, body, [x], trips=n)


def collected_rows(g, x, n):
    return loop(g, lambda i, total: Step([total * 2], collected=[g.Gather(total, i % 4)]), [x], trips=n + 1)


@pytest.mark.engines("opencv5")
@pytest.mark.parametrize(
    "emit",
    [
        counter_as_index,
        one_start_for_two_values,
        one_result_for_two_values,
        outer_value_in_a_branch,
        nested_loops,
        two_choices_by_one_condition,
        choices_that_cannot_be_arithmetic,
        pooled_outer_value,
        work_after_a_loop,
        growing_product,
        collected_rows,
    ],
)
def test_control_flow(engine, emit):
    check(engine, emit, *([sample((4, 3), seed=trips), np.array(trips)] for trips in (3, 0, 1, 4, 0, 2)))


@pytest.mark.engines("opencv5")
@pytest.mark.parametrize("shape", [(4,), (1, 4, 2), (2, 4, 3)])
def test_a_product_with_a_weight_follows_the_batch(engine, shape):
    runs = [[sample((batch, 2, 3, 4))] for batch in (2, 7, 3)]
    check(engine, lambda g, x: x @ sample(shape), *runs, is_dynamic=True)


@pytest.mark.engines("opencv5")
def test_a_zero_state_follows_the_batch(engine):
    def emit(g, x):
        return g.GRU(x, sample((1, 6, 3)), sample((1, 6, 2)), hidden_size=2, linear_before_reset=1)

    check(engine, emit, *([sample((4, batch, 3))] for batch in (2, 5)), is_dynamic=True)


@pytest.mark.engines("opencv4")
def test_a_constant_has_several_readers(engine):
    def emit(g, x):
        weight = g.tensor(sample((3, 3)))
        return [weight @ x, weight @ g.Tanh(x), g.Concat(g.Exp(x), weight, axis=1)]

    check(engine, emit, [sample((3, 3))])


@pytest.mark.engines("opencv4")
def test_an_input_is_not_read(engine):
    check(engine, lambda g, x, _: g.Tanh(x), [sample((2, 3)), sample((2, 2))])


@pytest.mark.engines("opencv4")
def test_a_large_tensor_is_made_of_constants(engine):
    def emit(g, x):
        return x + g.Exp(g.tensor(sample((300, 1))) * g.tensor(sample((1, 300))))

    check(engine, emit, [sample((1, 300))])


@pytest.mark.engines("opencv4")
def test_a_tensor_without_elements_is_refused(engine):
    with pytest.raises(UnsupportedOpset, match="has no tensors without elements"):
        check(engine, lambda g, x: g.Tanh(x), [sample((0, 3))])
