"""Which targets get the forms for ONNX Runtime's CPU, and which its own ops."""

import pytest

from pd2onnx_runtime.api.options import Options
from pd2onnx_runtime.base.dims import named_size
from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.graph import Builder
from tests.passes.harness import weights
from tests.support.tables import TABLES


def ops_for(target, may_optimize=True):
    g = Builder()
    x = g.placeholder("float32", (named_size("n"), 5, 64), "x")
    q, k, v = (g.Reshape(x @ weights(64, 64, seed=seed), [0, 0, 2, 32]) for seed in range(3))
    scores = g.Transpose(q, perm=[0, 2, 1, 3]) @ g.Transpose(k, perm=[0, 2, 3, 1])
    mixed = g.Softmax(scores) @ g.Transpose(v, perm=[0, 2, 1, 3])
    g.graph.inputs, g.graph.outputs = [x], [mixed, g.LayerNormalization(x + g.Relu(x), weights(64))]
    fit(g, TABLES.target(Options(target=target)), may_optimize)
    return [node.op for node in g.graph.nodes]


@pytest.mark.parametrize("target", [None, "onnxruntime", "onnxruntime-1.23", "onnxruntime-web", "tensorrt"])
def test_only_the_explicit_target_has_ops_of_its_own(target):
    assert ("com.microsoft.MultiHeadAttention" in ops_for(target)) == (target == "onnxruntime")


@pytest.mark.parametrize(("target", "may_optimize"), [("tensorrt", True), ("onnxruntime", False)])
def test_the_model_keeps_its_own_forms(target, may_optimize):
    ops, tuned = ops_for(target, may_optimize), ops_for(None)
    assert (ops.count("MatMul"), "Sum" in ops) == (5, False)
    assert (tuned.count("MatMul"), "Sum" in tuned) == (3, True)
