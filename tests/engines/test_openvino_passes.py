"""The passes for speed that OpenVINO's file names, on OpenVINO, against the graph without them on ONNX Runtime."""

import pytest

from pd2onnx_runtime.base.dims import named_size
from pd2onnx_runtime.fit.target import Target
from pd2onnx_runtime.graph import Builder
from tests.fit.harness import sample
from tests.passes import test_convolution_layouts, test_decoders, test_transformers
from tests.passes.harness import run_plainly
from tests.rewrites.harness import fitted
from tests.support.engine import assert_same
from tests.support.tables import REWRITES, simplify
from tools.engine_runs import run_on

GRAPHS = {
    **{name: (emit, (2, 5, 2)) for name, (emit, count) in test_decoders.CASES.items() if count},
    **{name: (emit, (2, 4, 3, 3)) for name, (emit, _) in test_convolution_layouts.UPSAMPLED.items()},
    "picked token": (lambda g, x: g.Gather(test_transformers.encoder(g, x), -1, axis=1), (2, 5, 8)),
}


def converted(emit, shape, engine):
    g = Builder()
    g.graph.inputs = [g.placeholder("float32", shape, "x")]
    results = emit(g, *g.graph.inputs)
    g.graph.outputs = results if isinstance(results, list) else [results]
    simplify(g)
    return fitted(g, Target(17, engine, REWRITES))


@pytest.mark.engines("openvino")
@pytest.mark.parametrize("is_dynamic", [False, True])
@pytest.mark.parametrize("name", GRAPHS)
def test_a_pass_changes_no_result(engine, name, is_dynamic):
    emit, shape = GRAPHS[name]
    declared, reference = (named_size("n") if is_dynamic else shape[0], *shape[1:]), REWRITES.engine("onnxruntime")
    plain = converted(emit, declared, reference._replace(settings=reference.settings._replace(passes="")))
    inputs = {"x": sample(shape)}
    outputs = run_on(engine, converted(emit, declared, REWRITES.engine(engine)), inputs)
    assert_same(outputs, run_plainly(plain, inputs["x"]), 1e-3)
