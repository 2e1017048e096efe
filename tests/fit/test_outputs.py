import numpy as np

from pd2onnx_runtime.fit.workarounds.boundaries import separate_outputs
from tests.fit.harness import sample
from tests.fit.structure import assert_same_runs


def test_each_output_gets_a_node_that_depends_on_an_input():
    def emit(g, x):
        inner = g.Relu(x)
        constants = [g.tensor([2**40, 1]), g.tensor(0.5), g.tensor([True, False]), g.tensor(3, "int32")]
        return [x, inner, inner, g.Sigmoid(inner), *constants]

    feeds = [[sample((2, 3))], [np.full((2, 3), np.inf, np.float32)]]
    graph = assert_same_runs(emit, feeds, separate_outputs).graph
    assert [value.node.op for value in graph.outputs] == [*["Max"] * 3, "Sigmoid", "Max", "Max", "And", "Max"]
    assert len(set(graph.outputs)) == len(graph.outputs)
    assert not any(value.is_constant for value in graph.outputs)
