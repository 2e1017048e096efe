"""Control flow and empty tensors on OpenVINO: right as its file has it, and failing with that one key changed."""

import numpy as np
import pytest

from pd2onnx_runtime.base.errors import ConversionError
from pd2onnx_runtime.fit.target import Target
from pd2onnx_runtime.graph.control import Step, branch, loop
from pd2onnx_runtime.patterns.open_rank import squeeze
from tests.engines.conftest import SELECTED
from tests.fit.harness import build, feed, sample
from tests.rewrites.examples import plain_session
from tests.rewrites.harness import fitted
from tests.support.engine import assert_same
from tests.support.tables import REWRITES
from tools.engine_runs import session_on

pytestmark = pytest.mark.skipif("openvino" not in SELECTED, reason="OpenVINO is not among the engines")

IMAGE = sample((1, 3, 9, 12))


def collecting(g, x, n):
    return loop(g, lambda i, a, b: Step([a + 1, a * 3], collected=[i]), [x, x * 2], trips=n)


def growing(g, x, n):
    start = g.constant(np.zeros((0, 3, 9, 12)), "float32")
    return loop(g, lambda i, a: Step([g.Concat(a, x, axis=0)]), [start], trips=n)


def padded_convolution(g, x, n):
    (padded,) = branch(g, n > 1, lambda: [g.Pad(x, [0, 0, n, n, 0, 0, n, n])], lambda: [x])
    padded.shape = (1, 3, *padded.shape[2:])
    return g.Conv(padded, g.constant(sample((16, 3, 3, 3)), "float32"), strides=[2, 2])


def output_in_a_branch(g, x, n):
    y = x * 2
    return [y, *branch(g, n > 1, lambda: [y + 1], lambda: [x - 1])]


def reading_from_outside(read):
    def emit(g, x, n):
        outer = g.Sin(x)
        return loop(g, lambda i, a: Step([a * 0.5 + read(g, outer, a)]), [x], trips=n)

    return emit


def softmax(g, outer, carried):
    return g.Softmax(outer, axis=-1)


def sum_of_views(g, outer, carried):
    return g.Reshape(g.Reshape(outer, [3, 108]) + g.Reshape(carried, [3, 108]), list(IMAGE.shape))


def check(emit, counts, without=None):
    engine = REWRITES.engine("openvino")
    target = Target(17, engine._replace(workarounds=engine.workarounds - {without}), REWRITES)
    reference = fitted(build(emit, [IMAGE, np.array(0)]), Target(17, REWRITES.engine("onnxruntime"), REWRITES))
    with session_on("openvino", fitted(build(emit, [IMAGE, np.array(0)]), target)) as session:
        for count in counts:
            arrays = [IMAGE, np.array(count)]
            assert_same(session.run(feed(arrays)), plain_session(reference).run(None, feed(arrays)))


@pytest.mark.parametrize(
    ("emit", "workaround"),
    [
        (collecting, "guarded_loops"),
        (growing, "computed_empty_tensors"),
        (padded_convolution, "copied_branch_results"),
        (output_in_a_branch, "separate_outputs"),
        (reading_from_outside(softmax), "copied_loop_operands"),
        (reading_from_outside(sum_of_views), "copied_loop_operands"),
    ],
)
def test_a_workaround_is_needed(emit, workaround):
    check(emit, [2, 0, 3])
    with pytest.raises((AssertionError, ConversionError)):
        check(emit, [2, 0, 3], without=workaround)


def test_a_negative_count_runs_no_iteration():
    check(collecting, [-2])


def test_a_rank_that_differs_from_run_to_run_is_refused():
    g = build(lambda g, x: squeeze(g, x, [1]), [IMAGE], is_dynamic=True)
    with pytest.raises(ConversionError, match="rank depends on the sizes"):
        fitted(g, Target(17, REWRITES.engine("openvino"), REWRITES))
