"""`--nms none` and `--inputs`, and verifying what they and `--nms fixed` write."""

import numpy as np
import pytest

import pd2onnx
from pd2onnx_runtime.verify.cuts import without_padding
from tests.support import engine, real_paddle
from tests.support.command import pd2onnx as command
from tests.verify.models import export, legacy_chain, spec

from .cases import BOXES, CASES, SHARED, multiclass, saved

NMS = multiclass((0.3, 5, 6, 0.4, True, 1.0, -1))


def names(infos):
    return [info.name for info in infos]


def label(model, op):
    return next(
        value["name"] for value in pd2onnx.inspect(model, values=True)["values"] if value["name"].startswith(op)
    )


@pytest.mark.parametrize("case", ["shared", "matrix", "plain"])
def test_none_gives_what_the_nms_reads(case, tmp_path):
    prefix, feeds = saved(CASES[case], tmp_path, True)
    model = pd2onnx.to_proto(prefix, nms="none", outputs=["boxes", "scores"])
    for feed in feeds:
        boxes = np.concatenate([feed["p"], feed["p"] + feed["s"]], -1)
        engine.assert_runs_as(model, [feed], [[np.array(array, ndmin=3) for array in (boxes, feed["c"])]])


def test_boxes_per_class_give_the_same_detections_under_an_ordinary_nms(tmp_path):
    options = (0.2, -1, 20, 0.3, True, 1.0, -1)
    prefix, feeds = saved(CASES["per class"] | {"call": multiclass(options, counts="n")}, tmp_path, True)
    boxes, scores = engine.run(engine.open_session(pd2onnx.to_proto(prefix, nms="none")), feeds[0])
    call = multiclass(options, boxes="paddle.to_tensor(b)", scores="paddle.to_tensor(c)")
    rows, _, counts = (tensor.numpy() for tensor in real_paddle.evaluate(call, {"b": boxes, "c": scores}))
    their_rows, _, their_counts = real_paddle.run_saved(prefix, feeds)[0]
    assert counts.tolist() == their_counts.tolist()
    assert sorted(rows.tolist()) == sorted(their_rows.tolist())


def test_none_keeps_other_outputs_and_drops_unread_inputs(tmp_path):
    second = multiclass((0.1, 5, 6, 0.4, True, 1.0, -1), scores="c * c")
    model = export(tmp_path, f"{NMS}[0][0] * k, p.exp(), {second}[0][0]", k="float32[1]", **SHARED)
    proto = pd2onnx.to_proto(model, nms="none", rename={"scores_1": "squares"})
    assert names(proto.graph.input) == ["p", "s", "c"]
    assert names(proto.graph.output) == ["boxes", "scores", "boxes_1", "squares", "fetch_name_1"]
    assert names(pd2onnx.to_proto(model, nms="none", outputs=["scores"]).graph.input) == ["c"]
    with pytest.raises(pd2onnx.ConversionError, match="comes after the NMS"):
        pd2onnx.to_proto(model, nms="none", outputs=["fetch_name_0"])


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"call": "c.exp()", "c": "float32[N]"}, "has no NMS op"),
        (CASES["proposals"], "only inside generate_proposals"),
        (
            {"call": f"paddle.static.nn.cond(c.sum() > 0, lambda: {NMS}[0][0], lambda: c[0])", **SHARED},
            "inside a branch or a loop",
        ),
    ],
)
def test_none_says_why_it_cannot_cut(entry, cause, tmp_path):
    with pytest.raises(pd2onnx.ConversionError, match=cause):
        pd2onnx.to_proto(export(tmp_path, **entry), nms="none")


@pytest.mark.parametrize(
    ("case", "options"),
    [
        ("shared", {"nms": "fixed"}),
        ("read by the model", {"nms": "fixed", "input_shapes": {"c": [2, 3, -1]}}),
        ("matrix", {"nms": "none", "rename": {"boxes": "b"}}),
        ("per class", {"nms": "none"}),
        ("unsorted", {"nms": "none"}),
    ],
)
def test_verify(case, options, tmp_path):
    unsorted = {"call": f"paddle.vision.ops.nms({BOXES}, 0.2)", "p": "float32[L, 2]", "s": "float32[L, 2] in 1..2"}
    prefix, feeds = saved(CASES.get(case, unsorted), tmp_path, True)
    given = None if "input_shapes" in options else feeds[1]
    report = pd2onnx.convert(prefix, tmp_path / "out.onnx", verify=True, feeds=given, **options)
    # Ranks are the same on every feed, which proves nothing.
    assert {check.verdict for check in report.verification[: 1 if case == "unsorted" else None]} == {"ok"}


def test_only_padding_is_excused():
    rows = np.float32([[0, 0.5], [1, 0.25], [-1, -1]])
    assert [len(without_padding([rows], [rows[:count]])[0]) for count in (1, 2)] == [3, 2]
    assert without_padding([np.full((3, 6), -1.0)], [np.float32([[-1]])])[0].tolist() == [[-1]]


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    """The first half has an op without a rule."""
    call = "front = paddle.linalg.eigvalsh(x @ x.transpose([0, 2, 1])).tanh()\nfront.sin() * y"
    model = export(tmp_path_factory.mktemp("halves"), call, x="float32[N, 3, 3]", y="float32[3]")
    return model, label(model, "tanh")


def test_inputs_start_the_model_at_an_inner_value(halves):
    model, cut = halves
    proto = pd2onnx.to_proto(model, inputs=[cut], input_shapes={cut: [2, 3]}, rename={cut: "h"})
    assert names(proto.graph.input) == ["h", "y"]
    assert [dim.dim_value for dim in proto.graph.output[0].type.tensor_type.shape.dim] == [2, 3]
    assert engine.op_types(proto.graph) == ["Sin", "Mul"]
    h, y = np.float32([[1, 2, 3], [4, 5, 6]]), np.float32([2, 3, 4])
    engine.assert_runs_as(proto, [{"h": h, "y": y}], [[np.sin(h) * y]])


def test_inputs_of_a_legacy_model(tmp_path):
    proto = pd2onnx.to_proto(legacy_chain(tmp_path, "tanh", "exp"), inputs=["sum"], outputs=["tanh.out"])
    x = np.float32([[1, 2, 3, 4]])
    engine.assert_runs_as(proto, [{"sum": x}], [[np.tanh(x)]])


def test_bad_inputs_are_refused(halves):
    model, cut = halves
    for inputs, cause in [
        (["nothing"], "inspect --values"),
        ([cut, cut], "twice"),
        ([cut, label(model, "matmul")], "no output depends on 'matmul"),
        (cut, "list of names"),
    ]:
        with pytest.raises(pd2onnx.ConversionError, match=cause):
            pd2onnx.to_proto(model, inputs=inputs)


def test_verify_feeds_the_cut_from_paddle(halves, tmp_path):
    model, cut = halves
    np.save(tmp_path / "y.npy", np.float32([1, 2, 3]))
    flags = ["--inputs", cut, "--input-shape", f"{cut}=2,3", "--rename", f"{cut}=h", "--verify", "--input", "y=y.npy"]
    assert "x[2, 3, 3]" in command(model, *flags, cwd=tmp_path).stdout
    wrong = spec(tmp_path, "sin:\n  inputs: [x]\n  emit: Cos(x)\n")
    with pytest.raises(pd2onnx.VerificationError, match="first Paddle op whose result differs is sin"):
        pd2onnx.convert(model, tmp_path / "out.onnx", inputs=[cut], verify=True, specs=[wrong])


def test_stored_outputs_go_with_arrays_for_the_cut(halves, tmp_path):
    model, cut = halves
    feeds = {cut: np.float32([[1, 2, 3]]), "y": np.float32([2, 3, 4])}
    expected = [np.sin(feeds[cut]) * feeds["y"]]
    report = pd2onnx.convert(model, tmp_path / "out.onnx", verify=True, inputs=[cut], feeds=feeds, expected=expected)
    assert [check.verdict for check in report.verification] == ["ok"]
