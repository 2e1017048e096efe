"""Keys of an engine's file that narrow what its ops alone would allow."""

import numpy as np
import pytest

from pd2onnx_runtime.fit import fit
from pd2onnx_runtime.fit.errors import UnsupportedOpset
from pd2onnx_runtime.fit.target import Target
from pd2onnx_runtime.graph.control import Step, loop
from tests.fit.harness import build, feed, native, sample, to_model
from tests.support.engine import assert_same, open_session
from tests.support.tables import REWRITES


def fitted(emit, arrays, is_dynamic=False, **settings):
    g, engine = build(emit, arrays, is_dynamic), REWRITES.engine("onnxruntime")
    fit(g, Target(17, engine._replace(settings=engine.settings._replace(**settings)), REWRITES))
    return list(g.graph.walk())


def repeated_tanh(g, x):
    return loop(g, lambda _, y: Step([g.Tanh(y)]), [x], trips=g.Gather(g.Shape(x), 0))


def test_a_dtype_that_is_not_trusted_is_widened():
    nodes = fitted(lambda g, x: x + x, [sample((3,), "int8")], dtypes="float32 int32")
    assert [node.outputs[0].dtype for node in nodes if node.op == "Add"] == ["int32"]


@pytest.mark.parametrize(("ops", "loops"), [("Tanh", 0), ("Sigmoid", 1)])
def test_only_a_loop_around_a_top_level_op_is_unrolled(ops, loops):
    nodes = fitted(repeated_tanh, [sample((3,))], top_level_ops=ops)
    assert sum(node.op == "Loop" for node in nodes) == loops


def test_a_top_level_op_that_stays_in_a_loop_is_refused():
    with pytest.raises(UnsupportedOpset, match="runs no Tanh inside Loop"):
        fitted(repeated_tanh, [sample((3,))], is_dynamic=True, top_level_ops="Tanh")


@pytest.mark.parametrize("mode", ["half_pixel", "output_half_pixel"])
@pytest.mark.parametrize("ratio", [0, 2])
def test_regions_are_aligned_without_a_loop(ratio, mode):
    corners = sample((40, 2), low=-9, high=20)
    rois = np.concatenate([corners, corners + sample((40, 2), low=0.1, high=6, seed=1) ** 2], axis=1)
    arrays = [sample((3, 2, 9, 13)), rois, sample((40,), "int64", 0, 2)]

    def emit(g, *inputs):
        sizes = {"output_height": 2, "output_width": 3, "spatial_scale": 0.5}
        return g.RoiAlign(*inputs, sampling_ratio=ratio, coordinate_transformation_mode=mode, **sizes)

    g, engine = build(emit, arrays), REWRITES.engine("onnxruntime")
    settings = engine.settings._replace(control_flow="", data_sizes=False, max_unrolled=0)
    fit(g, Target(17, engine._replace(settings=settings, ops={**engine.ops, "RoiAlign": ()}), REWRITES))
    assert_same(open_session(to_model(g, 17)).run(None, feed(arrays)), native(emit, arrays), 1e-4)
