"""`--nms fixed`, and the unpadded form for targets without control flow, give Paddle's detections."""

import numpy as np
import onnx
import pytest

import pd2onnx
from tests.support import engine, real_paddle
from tests.support.replay import convert_with_warnings

from .cases import CASES, SHARED, multiclass, saved


def shapes(infos):
    return [[dim.dim_param or dim.dim_value for dim in info.type.tensor_type.shape.dim] for info in infos]


@pytest.mark.parametrize("dynamic", [False, True], ids=["static", "dynamic"])
@pytest.mark.parametrize("case", CASES)
def test_both_forms_give_paddles_rows(case, dynamic, tmp_path):
    prefix, feeds = saved(CASES[case], tmp_path, dynamic)
    expected = real_paddle.run_saved(prefix, feeds)
    for opset in (11, 17):
        model, warned = convert_with_warnings(prefix, opset, nms="fixed")
        onnx.checker.check_model(model, full_check=True)
        assert not {"If", "Loop", "NonZero", "Compress"} & set(engine.op_types(model.graph))
        assert ("highest scores" in warned) if (case, dynamic) == ("matrix", True) else not warned
        assert dynamic or all(isinstance(size, int) for shape in shapes(model.graph.output) for size in shape)
        constants = {tensor.name for tensor in model.graph.initializer}
        for node in model.graph.node:
            if node.op_type in ("TopK", "NonMaxSuppression") and not node.name.startswith("argsort"):
                assert set(node.input[1 if node.op_type == "TopK" else 2 :]) <= constants
        for feed, wanted in zip(feeds, expected, strict=True):
            outputs = list(zip(engine.run(engine.open_session(model), feed), wanted, strict=True))
            engine.assert_same([ours[: len(theirs)] for ours, theirs in outputs], wanted)
            assert all(np.all(ours[len(theirs) :] == -1) for ours, theirs in outputs)
    engine.assert_shapes_hold(model, feeds[-1])

    model = unpadded(prefix, tmp_path)
    assert not {"If", "Loop"} & set(engine.op_types(model.graph))
    engine.assert_runs_as(model, feeds, expected)


def unpadded(prefix, tmp_path):
    spec = tmp_path / "engine.yaml"
    spec.write_text("engine: {name: straight, from: onnxruntime, control_flow: Loop}")
    return convert_with_warnings(prefix, target="straight", specs=[spec])[0]


def test_each_image_has_room_for_keep_top_k_rows(tmp_path):
    prefix, _ = saved({"call": multiclass((0.3, 5, 6, 0.4, True, 1.0, -1)), **SHARED}, tmp_path, True)
    model = pd2onnx.to_proto(prefix, nms="fixed", input_shapes={"p": [4, 9, 2], "s": [4, 9, 2], "c": [4, 3, 9]})
    assert shapes(model.graph.output) == [[24, 6], [24, 1], [4]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [((0.1, 5, 6, 0.9, True, 0.7, -1), "threshold adapts"), ((0.1, -1, -1, 0.4, True, 1.0, -1), "--input-shape")],
)
def test_what_cannot_be_fixed_is_refused_but_converts_unpadded(options, cause, tmp_path):
    prefix, feeds = saved({"call": multiclass(options), **SHARED}, tmp_path, True)
    with pytest.raises(pd2onnx.ConversionError, match=cause):
        pd2onnx.to_proto(prefix, nms="fixed")
    engine.assert_runs_as(unpadded(prefix, tmp_path), feeds, real_paddle.run_saved(prefix, feeds))


def test_an_output_that_cannot_be_padded_is_a_warning(tmp_path):
    call = f"labels = {multiclass((0.3, 5, 6, 0.4, True, 1.0, -1))}[0][0][:, 0]\npaddle.nonzero(labels)"
    prefix, _ = saved({"call": call, **SHARED}, tmp_path, False)
    assert "depends on the data" in convert_with_warnings(prefix, nms="fixed")[1]


def test_a_models_own_branch_goes_and_its_rows_are_padded(tmp_path):
    """An R-CNN gives an image without detections one made-up row."""
    call = f"""
rows, _, counts = {multiclass((0.9, 5, 6, 0.4, True, 1.0, -1))}[0]
paddle.static.nn.cond(counts[0] == 0, lambda: paddle.zeros([1, 6]), lambda: rows[: counts[0]]) * 2
"""
    prefix, (feed, *_) = saved({"call": call, **SHARED}, tmp_path, False)
    model = pd2onnx.to_proto(prefix, nms="fixed", strict=True)
    assert "If" not in engine.op_types(model.graph)
    ((length, _),) = shapes(model.graph.output)
    feeds = [feed, feed | {"c": feed["c"] / 2}]
    for feed, (rows,) in zip(feeds, real_paddle.run_saved(prefix, feeds), strict=True):
        engine.assert_runs_as(model, [feed], [[np.pad(rows, [(0, length - len(rows)), (0, 0)], constant_values=-1)]])


@pytest.mark.parametrize(("nms_top_k", "ranking_nodes"), [(-1, 1), (3, 2)])
def test_matrix_nms_has_a_constant_k_at_fixed_sizes(nms_top_k, ranking_nodes, tmp_path):
    call = f"paddle.vision.ops.matrix_nms(paddle.concat([p, p + s], 2), c, 0.2, 0.1, {nms_top_k}, 6)[0]"
    prefix, feeds = saved({"call": call, **SHARED}, tmp_path, False)
    model = pd2onnx.to_proto(prefix)
    graphs = [model.graph, *(each.g for node in model.graph.node for each in node.attribute if each.HasField("g"))]
    counts = [node.input[1] for graph in graphs for node in graph.node if node.op_type == "TopK"]
    assert len(counts) == ranking_nodes
    assert set(counts) <= {tensor.name for graph in graphs for tensor in graph.initializer}
    engine.assert_runs_as(model, feeds, real_paddle.run_saved(prefix, feeds))


def test_the_exact_form_has_a_constant_k_at_fixed_sizes(tmp_path):
    prefix, feeds = saved({"call": multiclass((0.3, 5, 6, 0.4, True, 1.0, -1)), **SHARED}, tmp_path, False)
    model = pd2onnx.to_proto(prefix)
    graphs = [model.graph, *(each.g for node in model.graph.node for each in node.attribute if each.HasField("g"))]
    counts = [node.input[1] for graph in graphs for node in graph.node if node.op_type == "TopK"]
    assert len(counts) == 4
    assert set(counts) <= {tensor.name for graph in graphs for tensor in graph.initializer}
    engine.assert_runs_as(model, feeds, real_paddle.run_saved(prefix, feeds))
