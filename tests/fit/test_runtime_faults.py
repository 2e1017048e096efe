"""Faults of ONNX Runtime's optimizer in graphs that the examples in its engine's file do not reach."""

import numpy as np
import pytest

from pd2onnx_runtime.graph.control import branch
from tests.fit.harness import check, sample


@pytest.mark.parametrize("name", ["MatMul", "Gemm"])
def test_a_transposed_quantized_weight_leaves_the_activations_alone(name):
    def emit(g, x):
        weight = g.DequantizeLinear(sample((16, 32), "int8", -127, 127), 0.02, np.int8(0))
        return g.emit(name, x, g.Transpose(weight))

    check(emit, [sample((4, 32))], may_warn=[9])


@pytest.mark.parametrize(("dtype", "wider"), [("float32", "float64"), ("int32", "int64"), ("int32", "float64")])
def test_a_round_trip_of_casts_that_a_branch_reads(dtype, wider):
    def build(g, x, flag):
        same = g.cast(g.cast(x, wider), dtype)
        return branch(g, flag, lambda: [same + same], lambda: [x * x])[0]

    check(build, [sample((2, 3), dtype), np.array(True)])
