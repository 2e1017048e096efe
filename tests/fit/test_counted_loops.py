"""Long loops as `Scan`, and loops whose sizes vary, for engines that take only fixed ones."""

import numpy as np
import onnx
import pytest

from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.fit.errors import UnsupportedOpset
from pd2onnx_runtime.fit.target import Target
from pd2onnx_runtime.graph.control import Step, loop
from tests.fit.harness import build, feed, to_model
from tests.fit.harness import fit as fit_by_default
from tests.support.engine import assert_same, open_session
from tests.support.tables import REWRITES

SCANNING = {"control_flow": "Scan", "max_unrolled": 20}


def fitted_ops(emit, feeds, **settings):
    engine, g = REWRITES.engine("onnxruntime"), build(emit, feeds[0])
    fit(g, Target(17, engine._replace(settings=engine.settings._replace(**settings)), REWRITES))
    model, original = to_model(g, 17), open_session(fit_by_default(emit, feeds[0], 17)[0])
    onnx.checker.check_model(model, full_check=True)
    for arrays in feeds:
        assert_same(open_session(model).run(None, feed(arrays)), original.run(None, feed(arrays)))
    return [node.op_type for node in model.graph.node]


def summing_until_large(g, x):
    def step(_, place, total):
        total = total + g.Gather(x, place)
        return Step([place + 1, total], (place + 1 < 30) & (total < 50))

    return loop(g, step, [g.tensor(0), g.tensor(0.0)])


def collecting(g, x):
    return loop(g, lambda _, y: Step([y * 0.9 + x], collected=[y]), [x], trips=30)


def growing(g, x):
    return loop(g, lambda _, y: Step([g.Concat(y * 2, x, axis=0)]), [x], trips=12)


def doubling_until_large(g, x):
    return loop(g, lambda _, y: Step([y * 2], g.ReduceSum(y, keepdims=0) < 1e4), [x])


def overwriting(g, x):
    def step(_, y, unread):
        return Step([y * 2, y], g.ReduceSum(y, keepdims=0) < 1e4)

    return loop(g, step, [x, g.tensor([0.0])])


def collecting_until_large(g, x):
    return loop(g, lambda _, y: Step([y * 2], g.ReduceSum(y, keepdims=0) < 1e4, [y]), [x])


FEEDS = [[np.full(30, value, np.float32)] for value in (1, 7, 60)]


@pytest.mark.parametrize("emit", [summing_until_large, collecting])
def test_a_long_loop_becomes_a_scan(emit):
    assert "Scan" in fitted_ops(emit, FEEDS, **SCANNING)


def test_a_short_loop_is_unrolled():
    assert not {"Loop", "Scan"} & set(fitted_ops(collecting, FEEDS, control_flow="Scan"))


@pytest.mark.parametrize("emit", [growing, doubling_until_large])
def test_a_scan_needs_fixed_sizes_and_a_bound(emit):
    with pytest.raises(UnsupportedOpset, match="has no Loop"):
        fitted_ops(emit, FEEDS, **SCANNING)


def test_only_a_loop_whose_sizes_vary_is_unrolled():
    assert "Loop" in fitted_ops(doubling_until_large, FEEDS, varying_loops=False)
    assert "Loop" in fitted_ops(collecting, FEEDS, varying_loops=False)
    assert "Loop" not in fitted_ops(growing, FEEDS, varying_loops=False)
    with pytest.raises(UnsupportedOpset, match="keep their sizes"):
        fitted_ops(growing, FEEDS, varying_loops=False, max_unrolled=5)


def test_the_size_of_an_unread_start_does_not_count():
    assert "Loop" in fitted_ops(overwriting, FEEDS, varying_loops=False)


def test_rows_need_a_trip_count():
    with pytest.raises(UnsupportedOpset, match="keep their sizes"):
        fitted_ops(collecting_until_large, FEEDS, varying_loops=False)


def test_a_list_that_is_only_appended_to_becomes_rows():
    def emit(g, x, count):
        def step(_, place, found):
            return Step([place + 1, g.SequenceInsert(found, g.Gather(x, place) * 2)], place + 1 < count)

        found = loop(g, step, [g.tensor(0), g.SequenceEmpty(dtype="float32")], proceed=g.Less(0, count))[1]
        return g.ConcatFromSequence(found, axis=0, new_axis=1)

    feeds = [[np.arange(12, dtype=np.float32).reshape(6, 2), np.array(count)] for count in (1, 5)]
    assert "Loop" in fitted_ops(emit, feeds, varying_loops=False, sequences=False, max_unrolled=1)
