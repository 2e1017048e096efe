import numpy as np
import pytest

from pd2onnx_runtime.fit.structure import clamp_open_ends, drop_vanishing_terms, narrow_integers, wide_integers
from pd2onnx_runtime.fit.structure.ranges import Ranges
from pd2onnx_runtime.graph.control import Step, loop
from pd2onnx_runtime.graph.sizes import size_of
from pd2onnx_runtime.helpers.reductions import exact_sum
from tests.fit.harness import build, sample
from tests.fit.structure import assert_same_runs, ops_of

X = sample((4, 5))
END = 2**63 - 1


def int64_ops(g):
    return {node.op for node in g.graph.walk() if any(y.dtype == "int64" for y in node.outputs)} - {"Cast"}


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_positions_and_sizes_are_computed_in_int32(is_dynamic):
    def emit(g, x):
        best = g.ArgMax(x, axis=1, keepdims=0)
        rows = g.Range(0, size_of(x, 0), 1)
        mixed = g.Where(best > 1, best + rows, g.cast(best > 0, "int64") * -3) / 2
        ones = g.ConstantOfShape(g.Shape(x), value=np.array([1]))
        return [mixed, g.Gather(x, best % 4), g.cast(mixed, "float32"), g.Reshape(ones, [size_of(x, 1), -1])]

    assert int64_ops(assert_same_runs(emit, [[X]], narrow_integers, is_dynamic)) <= {"ArgMax", "Shape"}


def test_what_may_not_fit_stays_wide():
    def emit(g, x, ids, small):
        best, widened = g.ArgMax(x, axis=1), g.cast(small, "int64")
        (doubled,) = loop(g, lambda _, y: Step([y + y]), [best], trips=40)
        return [best * 2**30, -ids, widened - 1, g.CumSum(best + 2**30, 0), doubled, g.Abs(g.cast(x * 1e12, "int64"))]

    g = assert_same_runs(emit, [[X, np.array([2**40]), np.int32([-(2**31)])]], narrow_integers)
    assert int64_ops(g) == {"ArgMax", "Mul", "Neg", "Sub", "CumSum", "Loop", "Add", "Abs"}


def test_inputs_can_be_taken_to_fit():
    def emit(g, ids):
        return [g.Where(g.Equal(ids, 0), 1, ids + 1), ids * ids]

    g = assert_same_runs(emit, [[np.array([0, 2**20])]], lambda g: narrow_integers(g, inputs_fit=True))
    assert int64_ops(g) == {"Mul"}


@pytest.mark.parametrize(
    "op", ["Add", "Sub", "Mul", "Div", "Mod", "Min", "Max", "BitwiseAnd", "BitwiseOr", "BitwiseXor"]
)
def test_ranges_hold_every_result(op):
    spans = [(-9, -2), (-4, 6), (0, 3), (5, 8)]
    for first, second in ((a, b) for a in spans for b in spans):
        g = build(lambda g, x, y: [x, y], [np.array(0)] * 2)
        low, high = Ranges().of(g.emit(op, g.Clip(g.graph.inputs[0], *first), g.Clip(g.graph.inputs[1], *second)))
        a, b = np.arange(first[0], first[1] + 1), np.arange(second[0], second[1] + 1)
        results = g.emit(op, a[:, None], b[b != 0] if op in ("Div", "Mod") else b).constant()
        assert -100 < low <= results.min() <= results.max() <= high < 100


def test_wide_integers_are_those_that_the_graph_makes():
    def emit(g, x, ids):
        ends = g.Concat(g.Slice(ids, [0], [1]), [END], axis=0)
        return [ids * ids + size_of(x, 0), g.Slice(x, [0, 0], ends), (ids + 1) * 50_000 * 50_000, ids > 2**40]

    g = build(emit, [X, np.array([1, 2])], is_dynamic=True)
    assert [node.outputs[0] for node in wide_integers(g.graph)] == g.graph.outputs[2:]


def test_the_bound_of_float32():
    g = build(lambda g, ids: ids + 2**25, [np.array([1])])
    assert (wide_integers(g.graph), wide_integers(g.graph, 2**24)) == ([], g.graph.nodes)


def test_an_exact_sum_of_what_fits_needs_no_high_half():
    def emit(g, ids):
        return exact_sum(g, ids, [1], False)

    ids = sample((3, 4), "int64", -(2**20), 2**20)
    assert wide_integers(build(emit, [ids]).graph)
    assert ops_of(assert_same_runs(emit, [[ids]], drop_vanishing_terms)) == ["ReduceSum"]


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_open_ends_shrink(is_dynamic):
    def emit(g, x, n):
        return [
            g.Slice(x, [1, -END], [END, END]),
            g.Slice(x, [END], [-END], [-1], [-1]),
            g.Slice(x, [0], [END], [1], [2**40]),
            g.Slice(x, [0, 1], [g.Where(n < 0, END, n), END]),
        ]

    g = assert_same_runs(emit, [[X, np.array(n)] for n in (-1, 2)], clamp_open_ends, is_dynamic)
    constants = [x.data for node in g.graph.nodes for x in node.inputs if x is not None and x.is_constant]
    assert max(int(data.max()) for data in constants) == (2**31 - 1 if is_dynamic else 5)
    assert min(int(data.min()) for data in constants) == (-(2**31) if is_dynamic else -6)


def test_an_open_end_of_a_clip_is_left_out():
    def emit(g, ids):
        return [g.Clip(ids, 0, 2**62), g.Clip(ids, -END - 1, 1)]

    assert wide_integers(assert_same_runs(emit, [[np.array([-2, 3])]], drop_vanishing_terms).graph) == []
