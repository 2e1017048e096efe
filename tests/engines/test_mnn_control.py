"""What MNN gets wrong in branches and loops, and lists whose members differ in size there."""

import numpy as np
import pytest

from pd2onnx_runtime.fit.errors import UnsupportedOpset
from pd2onnx_runtime.graph.control import Step, branch, loop
from tests.engines.test_opencv import check
from tests.fit.harness import sample

RUNS = [[sample((4 + trips % 2, 3), seed=trips), np.array(trips)] for trips in (3, 1, 4, 0, 2)]
CHANGES = {
    "append": lambda g, items, rows: g.SequenceInsert(items, rows),
    "prepend": lambda g, items, rows: g.SequenceInsert(items, rows, 0),
    "replace": lambda g, items, rows: g.SequenceInsert(g.SequenceErase(items, 0), rows),
}


def joined_after(change):
    def emit(g, x, n):
        def body(i, items):
            return Step([change(g, items, g.Slice(x, [0], [i + 1], [0]) * 2)])

        return g.ConcatFromSequence(*loop(g, body, [g.SequenceConstruct(x)], trips=n), axis=0)

    return emit


@pytest.mark.engines("mnn")
@pytest.mark.parametrize("change", CHANGES)
def test_a_loop_changes_a_list(engine, change):
    check(engine, joined_after(CHANGES[change]), *RUNS, is_dynamic=True)


@pytest.mark.engines("mnn")
def test_a_loop_that_reads_one_back_is_refused(engine):
    def grown(g, items, rows):
        return g.SequenceInsert(items, g.Concat(g.SequenceAt(items, -1), rows, axis=0))

    with pytest.raises(UnsupportedOpset, match="has no lists of tensors"):
        check(engine, joined_after(grown), *RUNS, is_dynamic=True)


@pytest.mark.engines("mnn")
def test_a_float_from_outside_is_cast_in_a_branch_and_in_a_loop(engine):
    def emit(g, x, n):
        start = g.constant(np.zeros((1, 3)), "int64")
        chosen = branch(g, n > 1, lambda: [g.cast(x, "int64") * 2], lambda: [start])
        return chosen + loop(g, lambda i, total: Step([total + g.cast(g.Gather(x, i), "int64")]), [start], trips=n)

    check(engine, emit, *RUNS, is_dynamic=True)
