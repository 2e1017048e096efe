"""Hold a graph that a pass has changed against the unchanged one, both on ONNX Runtime."""

import onnx

from tests.fit.harness import build, feed, fit, to_model
from tests.support.engine import assert_same, open_session
from tests.support.tables import retarget


def ops_of(g):
    return [node.op for node in g.graph.walk()]


def assert_same_runs(emit, feeds, change, is_dynamic=False):
    """Return the changed graph, as it is before fitting."""
    original = open_session(fit(emit, feeds[0], 17, is_dynamic)[0])
    shown, fitted = (build(emit, feeds[0], is_dynamic) for _ in range(2))
    change(shown)
    change(fitted)
    retarget(fitted, 17)
    model = to_model(fitted, 17)
    onnx.checker.check_model(model, full_check=True)
    session = open_session(model)
    for arrays in feeds:
        assert_same(session.run(None, feed(arrays)), original.run(None, feed(arrays)))
    return shown
