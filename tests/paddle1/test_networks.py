"""Whole networks, as Paddle 1.8.5 saves them and as earlier releases did."""

from pathlib import Path

import numpy as np
import pytest

import pd2onnx
from tests.paddle1.fluid_wire import Lod, plain
from tests.support import engine
from tests.support.conversion import convert_with_warnings

SOURCE = "".join(Path(__file__).with_name(name).read_text() for name in ("networks.py", "early_networks.py"))
FIXED = {"image": "float32[N, 3, 32, 32]"}
FREE = {"image": "float32[N, 3, H, W]", "sizes": {"H": [32, 48], "W": [48, 32]}}
RESIZED = FREE | {"im_info": "float32[N, 3] = [32, 32, 1.5, 30, 27, 0.8, 31, 32, 1]"}
TEXT = {"ids": "int64[N, T, 1] in 0..9", "mask": "float32[N, T, 1] = [1, 1, 1, 0]"}
FIVE_WORDS = {"ids": "int64[N, 5, 1] in 0..9", "mask": "float32[N, 5, 1] = [1, 1, 1, 0]"}
COUNTED = {"ids": "int64[N, 6, 1] in 0..9", "lengths": "int64[N] = [4, 6, 1]"}
NETWORKS = {
    **dict.fromkeys(("alexnet", "vgg", "shufflenet", "mobilenet_ssd", "icnet", "cyclegan"), FIXED),
    **dict.fromkeys(("se_resnext", "pyramidbox", "mtcnn", "deeplab", "unet"), FREE),
    **dict.fromkeys(("mask_rcnn", "cascade_fpn", "retinanet"), RESIZED),
    **dict.fromkeys(("ernie", "transformer"), TEXT),
    **dict.fromkeys(("yolov3", "yolo_with_sizes"), FREE | {"im_size": "int32[N, 2] in 40..90"}),
    **dict.fromkeys(("lenet", "googlenet", "first_ssd", "onet", "rectified", "trained"), FIXED),
    **dict.fromkeys(("faceboxes", "pnet", "mobilenet_v3", "keypoints", "text_detector", "segmenter"), FREE),
    **dict.fromkeys(("deepfm", "language_model", "dialogue_matching"), FIVE_WORDS),
    **dict.fromkeys(("padded_sentiment", "padded_tagger", "translator"), COUNTED),
    "dcgan": {"noise": "float32[N, 6]"},
}


def export(paddle1, name, folder):
    names = ", ".join(key for key in NETWORKS[name] if key != "sizes")
    return paddle1.export_example({"call": f"{SOURCE}\n{name}({names})"} | NETWORKS[name], folder)


@pytest.mark.parametrize("name", NETWORKS)
def test_network(name, paddle1, tmp_path):
    paddle1.compare_at_every_age(tmp_path, export(paddle1, name, tmp_path), tolerance=1e-3)


@pytest.mark.parametrize("is_switch", [False, True])
@pytest.mark.parametrize(("threshold", "rank"), [(0.05, 4), (0.999, 2)])
def test_masks_have_the_rank_of_the_branch_that_runs(threshold, rank, is_switch, paddle1, tmp_path):
    call = f"{SOURCE}\nmasks_if_any(image, im_info, {threshold}, {is_switch})"
    feeds = paddle1.export_example({"call": call} | RESIZED, tmp_path)
    assert plain(paddle1.run(tmp_path, feeds)[0][1]).ndim == rank
    paddle1.compare(tmp_path, feeds, tolerance=1e-3, opset=11)
    assert all("another rank" in warned for warned in paddle1.compare_at_every_age(tmp_path, feeds, 1e-3))


def test_a_value_with_two_ranks_is_refused_if_an_op_needs_one(paddle1, tmp_path):
    call = f"{SOURCE}\nL.softmax(masks_if_any(image, im_info, 0.05, True)[1] * 2)"
    paddle1.export_example({"call": call} | RESIZED, tmp_path)
    with pytest.raises(pd2onnx.ConversionError, match="the two branches give a value different types"):
        pd2onnx.to_proto(tmp_path)


@pytest.mark.parametrize("name", ["mobilenet_ssd", "retinanet"])
def test_the_lod_of_detections_can_be_an_output(name, paddle1, tmp_path):
    feeds = export(paddle1, name, tmp_path)
    output = convert_with_warnings(tmp_path)[0].graph.output[0].name
    model, _ = convert_with_warnings(tmp_path, outputs=[output, f"{output}_lengths"])
    expected = [[found.array, np.int64(found.lengths[0])] for (found,) in paddle1.run(tmp_path, feeds)]
    engine.assert_runs_as(model, feeds, expected, 1e-3)


def test_boxes_that_are_fed_tell_their_images_by_their_lengths(paddle1, tmp_path):
    call = "L.roi_align(x, rois, 2, 2), L.roi_pool(x, rois, 2, 2), L.box_clip(rois, L.abs(x[:, 0, 0, :3]) + 4)"
    paddle1.export(call, tmp_path, x=("float32", [-1, 2, 6, 6]), rois=("float32", [-1, 4], 1))
    x = np.random.RandomState(0).uniform(-1, 1, [2, 2, 6, 6]).astype("float32")
    rois = np.float32([[0, 0, 3, 4], [1, 2, 5, 5], [2, 0, 4, 2]])
    paddle1.compare(tmp_path, [{"x": x[:1], "rois": Lod(rois, [[3]])}])
    with_lengths = [{"x": x, "rois": rois, "rois_lengths": np.int64([1, 2])}]
    paddle1.compare(tmp_path, [{"x": x, "rois": Lod(rois, [[1, 2]])}], with_lengths, lengths=True)
