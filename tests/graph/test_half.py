"""What `--fp16` halves, and what it leaves in float32."""

import numpy as np
import onnx
import pytest

from pd2onnx_runtime.graph.control import Step, loop
from pd2onnx_runtime.passes.half_precision import use_half_precision
from tests.passes.harness import build_model, run_plainly, weights
from tests.support import engine

W = weights(64, 64) / 64
X = weights(3, 64, seed=1)


def normalized_by_squares(g, x):
    y = x @ (W * 1000)
    return y / g.Sqrt(g.ReduceMean(y * y, [1]))


def sampling_positions(g, x):
    return g.Floor(g.Sigmoid((x @ W) @ W) * 50)


def time_major(g, x):
    steps = g.Reshape(g.Tanh(x @ np.tile(W, 2)), [0, 2, 64])
    return g.Transpose(steps, perm=[1, 0, 2]) @ W


CASES = {
    "layers": (lambda g, x: g.Softmax(g.Relu(x @ W + W[0]) @ W.T), "MatMul Add Relu MatMul Softmax"),
    "loop": (lambda g, x: loop(g, lambda _, y: Step([g.Tanh(y @ W)]), [x], trips=3), "MatMul Tanh"),
    "sum of squares": (normalized_by_squares, "MatMul"),
    "coordinates": (lambda g, x: x @ W * 8 + np.arange(64, dtype="float32") * 50, "MatMul Mul"),
    "positions": (sampling_positions, "MatMul"),
    "large mask": (lambda g, x: g.Softmax(x @ W + np.float32([0, -1e9] * 32)), "MatMul"),
    "time major": (time_major, "MatMul Tanh Reshape MatMul"),
    "weights beyond half": (lambda g, x: x @ (W * 1e7), ""),
    "power spectrum": (lambda g, x: (x * 500) ** 2 @ W, ""),
}


def half_ops(graph):
    halves = {info.name for info in graph.value_info if info.type.tensor_type.elem_type == onnx.TensorProto.FLOAT16}
    own = [node.op_type for node in graph.node if node.output[0] in halves and node.op_type != "Cast"]
    return own + [op for node in graph.node for entry in node.attribute for op in half_ops(entry.g)]


@pytest.mark.parametrize(("build", "halved"), CASES.values(), ids=CASES)
def test_ops_in_half_precision(build, halved):
    def scaled(g, x):
        return build(g, g.Clip(x, -9.0, 9.0))

    plain, half = build_model(scaled, ("n", 64), lambda g: None), build_model(scaled, ("n", 64), use_half_precision)
    onnx.checker.check_model(half, full_check=True)
    assert " ".join(half_ops(half.graph)) == halved
    engine.assert_same(engine.run(engine.open_session(half), {"x": X}), run_plainly(plain, X), tolerance=3e-2)
