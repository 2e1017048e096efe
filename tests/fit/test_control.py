import numpy as np
import pytest

from pd2onnx_runtime.graph.control import Step, branch, loop
from tests.fit.harness import check, fit, sample

X = sample((2, 3))


def prefixes(g, x, count):
    """A list of ever wider slices."""

    def body(index, members):
        return Step([g.SequenceInsert(members, g.Slice(x, [0], [index], [1]))])

    return loop(g, body, [g.SequenceEmpty(dtype=x.dtype)], trips=count)[0]


def test_a_ragged_list_through_a_loop():
    def emit(g, x, count):
        members = g.SequenceErase(g.SequenceInsert(prefixes(g, x, count), x * 2, 1), -2)
        picks = [g.SequenceAt(members, position) for position in (0, 1, -1)]
        return [g.ConcatFromSequence(members, axis=1), g.SequenceLength(members), *picks]

    joined = np.concatenate([X * 2, X[:, :1], X], 1)
    check(emit, [X, np.array(4)], expected=[joined, np.array(4), X[:, :0], X * 2, X], since=11)


@pytest.mark.parametrize("condition", [True, False])
def test_a_list_through_a_branch(condition):
    def emit(g, x, condition):
        members = g.SequenceConstruct(x, -x)
        (chosen,) = branch(g, condition, lambda: [members], lambda: [g.SequenceInsert(members, x + 1)])
        return g.ConcatFromSequence(chosen, axis=-1, new_axis=1)

    expected = np.stack([X, -X, X + 1][: 3 - condition], -1)
    check(emit, [X, np.array(condition)], expected=[expected], since=11)


def test_fallbacks_reach_into_bodies():
    def emit(g, x, count):
        return loop(g, lambda _, y: Step([g.HardSwish(y)], collected=[g.Trilu(y)]), [x], trips=count)

    once = X * np.clip(X / 6 + 0.5, 0, 1)
    expected = [once * np.clip(once / 6 + 0.5, 0, 1), np.triu([X, once])]
    check(emit, [X, np.array(2)], expected=expected)


@pytest.mark.parametrize("dtype", ["float32", "int64", "bool"])
@pytest.mark.parametrize("count", [0, 2])
def test_a_carried_empty_vector_is_not_stored(dtype, count):
    def emit(g, x, count):
        nothing = g.constant([], dtype)
        (grown,) = loop(g, lambda _, so_far: Step([g.Concat(so_far, x, axis=0)]), [nothing], trips=count)
        return [grown, *branch(g, count > 0, lambda: [x], lambda: [nothing])]

    x = sample((3,), dtype)
    arrays = [x, np.array(count)]
    check(emit, arrays, expected=[np.tile(x, count), x if count else x[:0]], since=11)
    assert [0] not in [list(tensor.dims) for tensor in fit(emit, arrays, 17)[0].graph.initializer]
