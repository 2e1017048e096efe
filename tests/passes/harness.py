"""Build a small graph twice, and hold the simplified one against the plain one on ONNX Runtime."""

import numpy as np
import onnx
import onnxruntime

from pd2onnx_runtime.base.dims import named_size
from pd2onnx_runtime.graph import Builder
from pd2onnx_runtime.passes.dead_code import remove_dead_nodes
from pd2onnx_runtime.write.model import encode_model
from pd2onnx_runtime.write.wire import chunks_of
from tests.support import engine
from tests.support.tables import retarget, simplify


def weights(*shape, seed=0):
    return np.random.RandomState(seed).uniform(0.5, 1.5, shape).astype("float32")


def signed(*shape, seed=0):
    return (weights(*shape, seed=seed) - 1) / 2


def features(g, x, channels=4):
    """A tensor deep in a network, where no infinity arrives."""
    return g.Tanh(g.Conv(x, signed(channels, x.shape[1], 1, 1, seed=9)))


def build_model(build, shape, transform):
    g = Builder()
    x = g.placeholder("float32", tuple(named_size(size) if isinstance(size, str) else size for size in shape), "x")
    results = build(g, x)
    g.graph.inputs, g.graph.outputs = [x], list(results) if isinstance(results, list | tuple) else [results]
    remove_dead_nodes(g.graph)
    if transform:
        transform(g)
    retarget(g, 17, may_optimize=transform is not None)
    remove_dead_nodes(g.graph)
    encoded = encode_model(g.graph, [f"y{index}" for index in range(len(g.graph.outputs))], 17)
    return onnx.load_from_string(b"".join(chunks_of(encoded.inline())))


def run_plainly(model, x):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, {"x": x})


def feeds(shape):
    """An ordinary input, one with an infinity and a NaN, and one with an empty batch."""
    rng = np.random.RandomState(1)
    ordinary, wild = (rng.normal(size=[size if isinstance(size, int) else n for size in shape]) for n in (3, 5))
    wild.flat[0], wild.flat[-1] = np.inf, np.nan
    return [array.astype("float32") for array in (ordinary, wild, *([ordinary[:0]] if shape[0] == "n" else []))]


def simplified(build, shape=("n", 4, 6, 6), transform=simplify):
    """Return the ops that are left, having checked that the results are the same."""
    plain, lean = build_model(build, shape, None), build_model(build, shape, transform)
    onnx.checker.check_model(lean, full_check=True)
    for x in feeds(shape):
        engine.assert_same(run_plainly(lean, x), run_plainly(plain, x), tolerance=1e-3)
    return " ".join(engine.op_types(lean.graph))
