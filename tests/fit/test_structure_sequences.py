import numpy as np
import pytest

from pd2onnx_runtime.fit.structure import remove_sequences
from pd2onnx_runtime.graph.control import Step, branch, loop
from tests.fit.harness import sample
from tests.fit.structure import assert_same_runs, ops_of

X = sample((4, 3))


def check_removed(emit, numbers, is_dynamic=False):
    ops = ops_of(assert_same_runs(emit, [[X, np.array(n)] for n in numbers], remove_sequences, is_dynamic))
    assert [op for op in ops if "Sequence" in op] == []
    return ops


def test_known_members_need_no_tensor_to_hold_them():
    def emit(g, x, _):
        members = g.SequenceErase(g.SequenceInsert(g.SequenceConstruct(x, -x, g.Sin(x)), g.Cos(x), -1), 0)
        return [g.SequenceAt(members, 1), g.SequenceAt(g.SequenceErase(members), -2), g.SequenceLength(members)]

    assert sorted(check_removed(emit, [0])) == ["Cos", "Neg"]


@pytest.mark.parametrize("is_dynamic", [False, True])
@pytest.mark.parametrize(("axis", "new_axis"), [(0, 0), (-1, 0), (0, 1), (-1, 1)])
def test_members_of_one_shape_are_stacked(axis, new_axis, is_dynamic):
    def emit(g, x, n):
        def body(i, members):
            return Step([g.SequenceInsert(members, x + g.cast(i, "float32"))])

        (members,) = loop(g, body, [g.SequenceEmpty(dtype="float32")], trips=n)
        members = g.SequenceInsert(g.SequenceInsert(members, -x), x * 3, n - 2)
        (members,) = branch(g, n > 2, lambda: [g.SequenceErase(members, 2 - n)], lambda: [g.SequenceErase(members)])
        joined = g.ConcatFromSequence(members, axis=axis, new_axis=new_axis)
        return [joined, g.SequenceAt(members, -1), g.SequenceLength(members)]

    ops = check_removed(emit, [1, 2, 3, 5], is_dynamic)
    assert ops.count("Loop") == 1
    assert "ReduceSum" not in ops


@pytest.mark.parametrize("axis", [0, 1])
def test_ragged_members_are_packed(axis):
    def emit(g, x, n):
        def body(i, members):
            return Step([g.SequenceInsert(members, g.Slice(x, [0], [i], [axis]))])

        (members,) = loop(g, body, [g.SequenceEmpty(dtype="float32")], trips=n)
        return [g.ConcatFromSequence(members, axis=axis), g.SequenceAt(members, n - 1)]

    assert check_removed(emit, [1, 4]).count("Loop") == 1 + axis


@pytest.mark.parametrize("is_dynamic", [False, True])
@pytest.mark.parametrize("is_ragged", [False, True])
@pytest.mark.parametrize(("split", "keepdims"), [(None, 0), (None, 1), (2, 1), ([1, 2], 1)])
def test_a_split(split, keepdims, is_ragged, is_dynamic):
    def emit(g, x, n):
        members = g.SplitToSequence(x, None if split is None else g.tensor(split), axis=-1, keepdims=keepdims)
        if is_ragged:
            members = g.SequenceInsert(members, x if keepdims else g.Reshape(x, [-1]))
        return [g.SequenceAt(members, n), g.SequenceAt(members, 0), g.SequenceLength(members)]

    check_removed(emit, [0, 1, -1], is_dynamic)
