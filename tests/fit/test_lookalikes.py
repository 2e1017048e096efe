import numpy as np

from pd2onnx_runtime.fit.workarounds.lookalikes import separate_lookalikes
from tests.fit.harness import sample
from tests.fit.structure import assert_same_runs


def test_only_lookups_at_computed_positions_read_copies():
    def emit(g, x, i):
        return [g.Gather(x, i), g.Gather(x, i + 1), g.Gather(x, -i), g.Gather(x, [0, 2])]

    g = assert_same_runs(emit, [[sample((4, 3)), np.array([1, 2])]], separate_lookalikes)
    first, second, third, fixed = (y.node.given(0) for y in g.graph.outputs)
    assert first is fixed is g.graph.inputs[0]
    assert second.node.inputs == [first, first]
    assert third.node.inputs == [second, second]
