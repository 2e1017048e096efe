"""The steps after a model, against the predictors' decoding."""

import cv2
import numpy as np
import pytest

import pd2onnx as package

from . import predictors as p
from .support import Converted, detector, mirror, oracle, picture, release, segmenter, transforms

OPSETS = pytest.mark.parametrize("opset", [11, 17, 23])
STRETCH = {"Resize": {"target_size": [64, 96], "keep_ratio": False}}
TABLE = {"ResizeTableImage": {"max_len": 64}}, {"PaddingTableImage": {"size": [64, 64]}}
SOURCE = picture(100, 200)


def peaked(classes, count, heights=0.9):
    """Probabilities whose best classes are these."""
    heights = np.broadcast_to(heights, np.shape(classes))[..., None]
    return np.where(np.eye(count)[classes] > 0, heights, (1 - heights) / count).astype(np.float32)


def answering(folder, model, configuration, **options):
    return Converted(release(folder, model, configuration), postprocess=True, **options)


@OPSETS
def test_text_is_merged_and_then_loses_its_blanks(opset, tmp_path):
    steps = [[1, 1, 0, 1, 4, 2, 2, 3], [0] * 8]
    x = peaked(steps, 5, [0.9, 0.5, 0.9, 0.8, 0.7, 0.6, 0.99, 0.5])
    after = {"name": "CTCLabelDecode", "character_dict": ["\u3000", "e\u0301", "1"]}
    model = answering(tmp_path, oracle(x), transforms(after=after), opset=opset)
    characters, scores = model(SOURCE, SOURCE)
    assert [(each.name, each.dtype) for each in model.report.outputs] == [
        ("characters", "int64"),
        ("scores", "float32"),
    ]
    assert model.metadata["character"].split("\n") == ["\u3000", "e\u0301", "1", " "]
    assert characters.tolist() == [[0, 0, 3, 1, 2, -1, -1, -1], [-1] * 8]
    np.testing.assert_allclose(scores, [0.7, 0], 1e-6)


def test_a_dictionary_must_fit_the_model(tmp_path):
    configuration = transforms(after={"name": "CTCLabelDecode", "character_dict": ["a", "b"]})
    assert answering(tmp_path, oracle(peaked([[1]], 3)), configuration).metadata["character"] == "a\nb"
    with pytest.raises(package.ConversionError, match=r"a line for each class .* gives \[1, 1, 6\]; there are 2 names"):
        answering(tmp_path, oracle(peaked([[1]], 6)), configuration)
    with pytest.raises(package.ConversionError, match="add --labels"):
        answering(tmp_path, oracle(peaked([[1]], 6)), transforms(after={"name": "CTCLabelDecode"}))


@pytest.mark.parametrize(
    ("after", "labels", "scores"),
    [
        ({"Topk": {"topk": 2, "label_list": [0, "no", "c"]}}, [[1, 2], [0, 2]], [[3, 0.6], [0.7, 0.2]]),
        (
            {"main_indicator": "Topk", "Topk": {"topk": 9}, "Other": {}},
            [[1, 2, 0], [0, 2, 1]],
            [[3, 0.6, -1], [0.7, 0.2, 0.1]],
        ),
        ({"name": "ClsPostProcess"}, [[1], [0]], [[3], [0.7]]),
        ({"MultiLabelThreshOutput": {"threshold": 0.5}}, [[1, 2, -1], [0, -1, -1]], [[3, 0.6, -1], [0.7, 0.2, 0.1]]),
    ],
)
def test_the_best_classes_get_no_softmax(after, labels, scores, tmp_path):
    model = answering(tmp_path, oracle(np.float32([[-1, 3, 0.6], [0.7, 0.1, 0.2]])), transforms(after=after))
    found = model(SOURCE, SOURCE)
    assert [each.name for each in model.report.outputs] == ["labels", "scores"]
    assert found[0].tolist() == labels
    np.testing.assert_allclose(found[1], scores, 1e-6)
    assert model.metadata.get("labels") == ("0\nno\nc" if len(labels[0]) == 2 else None)


def test_a_threshold_between_two_classes_and_features(tmp_path):
    x = np.float32([[0.4, 0.6], [0.1, 0.9]])
    after = {"ThreshOutput": {"threshold": 0.8, "label_0": "nobody", "label_1": "someone"}}
    model = answering(tmp_path, oracle(x), transforms(after=after))
    np.testing.assert_allclose(np.hstack(model(SOURCE, SOURCE)), [[0, 0.4], [1, 0.9]], 1e-6)
    assert model.metadata["labels"] == "nobody\nsomeone"
    (features,) = answering(tmp_path, oracle(x), transforms(after={"NormalizeFeatures": None}))(SOURCE, SOURCE)
    np.testing.assert_allclose(features, x / np.linalg.norm(x, axis=1, keepdims=True), 1e-6)


@OPSETS
@pytest.mark.parametrize(("name", "scales"), [("SLANet", [200, 100]), ("SLANet_plus", [200, 200])])
def test_a_table_ends_at_its_end_token(name, scales, opset, tmp_path):
    after = {"name": "TableLabelDecode", "character_dict": ["<tr>", "<td>", "<td", ">"]}
    configuration = transforms({"TableLabelEncode": {"merge_no_span_structure": True}}, *TABLE, name=name, after=after)
    corners = np.random.default_rng(0).random((1, 8, 8), np.float32)
    x = peaked([[5, 1, 0, 4, 2, 3, 5, 4]], 6, [0.5, 0.9, 0.5, 0.8, 0.7, 0.6, 0.5, 0.5])
    model = answering(tmp_path, oracle(corners, x), configuration, opset=opset)
    tokens, boxes, scores = model(SOURCE)
    assert model.metadata["character"].split("\n") == ["<tr>", "<td", ">", "<td></td>"]
    assert tokens.tolist() == [[0, 3, 1, 2, -1, -1, -1, -1]]
    np.testing.assert_array_equal(boxes[0, 1:3], (corners[0, 3:5] * (scales * 4)).astype(int))
    assert (np.delete(boxes[0], [1, 2], 0) == -1).all()
    np.testing.assert_allclose(scores, [0.75], 1e-6)


ROWS = np.float32(
    [
        [0, 0.9, -5, 10, 50, 120],
        [1, 0.5, 1, 1, 9, 9],
        [-1, 0.9, 1, 1, 9, 9],
        [1, 0.8, 0, 0, 199, 99],
        [0, 0.7, 210, 1, 220, 9],
        [1, 0.6, 0, 0, 199, 99],
    ]
)


@OPSETS
@pytest.mark.parametrize("nms", ["exact", "fixed"])
@pytest.mark.parametrize(
    ("name", "kept", "counts"),
    [("", ROWS[[0, 3, 4, 5]], [3, 0, 1]), ("PP-DocLayout-M", [[0, 0.9, 0, 10, 50, 100], ROWS[5]], [1, 0, 1])],
)
def test_rows_are_filtered_as_their_predictor_does(name, kept, counts, nms, opset, tmp_path):
    configuration = detector(STRETCH, name=name, draw_threshold=0.5, label_list=["text", "image"])
    source = oracle(ROWS, np.int32([5, 0, 1]), scale_factor=2)
    rows, found = answering(tmp_path, source, configuration, nms=nms, opset=opset)(SOURCE, SOURCE, SOURCE)
    assert (found.tolist(), found.dtype) == (counts, np.int32)
    np.testing.assert_allclose(rows, [*kept, *[[-1] * 6] * (6 - len(kept)) * (nms == "fixed")], 1e-6)


def test_masks_go_with_their_rows(tmp_path):
    masks = np.arange(24, dtype=np.int32).reshape(6, 2, 2)
    model = answering(tmp_path, oracle(ROWS, np.int32([6]), masks, im_shape=2), detector(STRETCH, draw_threshold=0.75))
    np.testing.assert_array_equal(model(SOURCE)[2], masks[[0, 3]])


@pytest.mark.parametrize(
    ("configuration", "factors"),
    [
        (detector({"Resize": {"target_size": 50}}, with_background=True, arch="SSD"), [200, 100]),
        (detector(STRETCH, arch="YOLO"), [200 / 96, 100 / 64]),
    ],
    ids=["fractions", "the pixels that the model saw"],
)
def test_a_model_that_is_not_told_the_scale_has_its_boxes_scaled(configuration, factors, tmp_path):
    model = answering(tmp_path, oracle(np.float32([[1, 0.9, 0.1, 0.2, 0.3, 0.4]])), configuration)
    rows, counts = model(SOURCE)
    np.testing.assert_allclose(rows, [[1, 0.9, *np.multiply([0.1, 0.2, 0.3, 0.4], factors * 2)]], 1e-6)
    assert (model.report.inputs[0].shape[0], counts.tolist()) == (1, [1])
    with pytest.raises(package.ConversionError, match="does not say which rows are whose"):
        Converted(tmp_path, postprocess=True, input_shapes={"image": [2, -1, -1, 3]})


@OPSETS
def test_picodet_heads_are_decoded_and_suppressed(opset, tmp_path):
    generator, strides, counts = np.random.default_rng(0), [2, 8, 64], [32 * 48, 8 * 12, 2]
    scores = [generator.random((2, count, 3), np.float32) ** np.float32([1, 40, 400]) for count in counts]
    bins = [generator.normal(0, 2, (2, count, 16)).astype(np.float32) for count in counts]
    configuration = detector(
        STRETCH, arch="PicoDet", fpn_stride=strides, NMS={"nms_threshold": 0.5}, draw_threshold=0.1
    )
    rows, found = answering(tmp_path, oracle(*scores, *bins), configuration, opset=opset)(SOURCE, SOURCE)
    expected = [p.picodet_rows([x[n] for x in scores], [x[n] for x in bins], strides, 64, 96) for n in range(2)]
    assert found.tolist() == [len(each) for each in expected]
    assert np.count_nonzero(expected[0][:, 0] == 0) == 100
    np.testing.assert_allclose(rows, np.concatenate(expected) * ([1, 1] + [200 / 96, 100 / 64] * 2), atol=1e-3)


def to_source(x, method=cv2.INTER_LINEAR):
    return np.stack([cv2.resize(plane, (200, 100), interpolation=method) for plane in x])


@OPSETS
@pytest.mark.parametrize("classes", [1, 2, 5])
def test_scores_are_resized_before_the_best_is_chosen(classes, opset, tmp_path):
    x = np.random.default_rng(0).random((1, classes, 17, 23), np.float32)
    (mask,) = answering(tmp_path, oracle(x), segmenter({"Resize": {"target_size": [23, 17]}}), opset=opset)(SOURCE)
    assert (mask.shape, mask.dtype) == ((1, 100, 200), np.float32 if classes == 1 else np.int32)
    if classes == 1:
        np.testing.assert_allclose(mask, to_source(x[0]), atol=1e-5)
    else:
        assert np.count_nonzero(mask[0] != to_source(x[0]).argmax(0)) <= 1


@pytest.mark.parametrize("shape", [(1, 33, 33), (1, 1, 33, 33), (1, 33, 33, 1)])
def test_labels_lose_their_padding_and_take_the_nearest(shape, tmp_path):
    x = np.random.default_rng(0).integers(19, size=(33, 33), dtype=np.int32)
    configuration = segmenter({"Resize": {"target_size": [31, 17]}}, {"Padding": {"target_size": 33}})
    (mask,) = answering(tmp_path, oracle(x.reshape(shape)), configuration)(SOURCE)
    np.testing.assert_array_equal(mask, to_source([x[:17, :31]], cv2.INTER_NEAREST))


@pytest.mark.parametrize("size", [(100, 200), (20, 10)])
def test_a_text_mask_lies_on_the_source(size, tmp_path):
    configuration = transforms(
        {"DetResizeForTest": None}, after={"name": "DBPostProcess", "thresh": 100, "box_thresh": 0.6}
    )
    source = np.zeros((*size, 3), np.uint8)
    source[5:15, 2:8, 2] = 200  # the model shows its red channel
    np.testing.assert_array_equal(answering(tmp_path, mirror(), configuration)(source)[0][0], source[..., 2] > 0)


def test_without_the_steps_before_a_mask_has_the_size_that_is_fed(tmp_path):
    model = answering(tmp_path, mirror(), segmenter({"Resize": {"target_size": 8}}), preprocess=None)
    x = np.random.default_rng(0).random((3, 5, 7), np.float32)
    np.testing.assert_array_equal(model(x)[0][0], x.argmax(0))
    with pytest.raises(package.ConversionError, match="add --preprocess"):
        answering(
            tmp_path, mirror(), transforms(after={"name": "TableLabelDecode", "character_dict": ["a"]}), preprocess=None
        )
