"""After fitting, the graph is tidied again, but not back into what the target cannot run."""

import numpy as np

from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.fit.target import Target
from tests.fit.harness import build, feed, reference, sample, to_model
from tests.support.engine import assert_same, op_types, open_session
from tests.support.tables import REWRITES, default_target


def fitted_ops(emit, arrays, target, may_optimize=True):
    g = build(emit, arrays)
    fit(g, target, may_optimize)
    model = to_model(g, target.opset)
    assert_same(open_session(model).run(None, feed(arrays)), reference(emit, arrays))
    return " ".join(op_types(model.graph))


def test_the_seam_between_two_expansions_goes():
    def emit(g, x):
        return g.LogSoftmax(g.Softmax(x, axis=1), axis=1)

    arrays, target = [sample((2, 3, 4))], default_target(11)
    assert fitted_ops(emit, arrays, target, may_optimize=False).count("Transpose") == 4
    assert fitted_ops(emit, arrays, target) == "Transpose Softmax LogSoftmax Transpose"


def test_no_op_comes_in_that_the_engine_lacks():
    def emit(g, x):
        return g.Softmax(x, axis=1)  # its transposes move only an axis of size 1

    arrays, engine = [sample((2, 3, 1))], REWRITES.engine()
    assert fitted_ops(emit, arrays, default_target(11)) == "Reshape Softmax Reshape"
    lacking = Target(11, engine._replace(ops={**engine.ops, "Reshape": ()}), REWRITES)
    assert fitted_ops(emit, arrays, lacking) == "Transpose Softmax Transpose"


def test_what_avoids_an_engines_fault_stays():
    def emit(g, x, start):
        return -g.Gather(x, g.Range(start, 2, 1), axis=1)

    assert fitted_ops(emit, [sample((2, 3)), np.array(-2)], default_target(17)) == "Range Reshape Gather Neg"
