"""The steps before a model, against the predictors' arithmetic on real OpenCV and Pillow."""

import math

import cv2
import numpy as np
import onnx
import pytest
from PIL import Image

import pd2onnx as package

from . import predictors as p
from .support import MEAN, STD, Converted, convolution, detector, mirror, picture, release, segmenter, transforms

BGR = {"DecodeImage": {"img_mode": "BGR", "channel_first": False}}
IMAGENET = {"NormalizeImage": {"scale": "1./255.", "mean": MEAN, "std": STD, "order": "hwc"}}
SCALED = {"NormalizeImage": {"is_scale": True, "mean": MEAN, "std": STD}}
LINE = {"RecResizeImg": {"image_shape": [3, 48, 320]}}
SIZES = [(97, 211), (310, 143), (64, 64), (21, 30), (13, 1500)]
LEVEL = 1 / 255 / min(STD)


def floats(x):
    return p.rgb(x).astype(np.float32)


def halves(x):
    return p.chw(x, 0.5, 0.5)


def plain(x):
    return p.chw(x, 0, 1)


def resizing(**arguments):
    return transforms({"ResizeImage": arguments}, IMAGENET, {"ToCHWImage": None})


def stretching(interp):
    resize = {"Resize": {"target_size": [70, 90], "keep_ratio": False, "interp": interp}}
    return detector(resize, SCALED), lambda x: p.chw(cv2.resize(p.rgb(x), (90, 70), interpolation=interp))


def keeping(interp):
    resize = {"Resize": {"target_size": [80, 133], "keep_ratio": True, "interp": interp}}
    steps = detector(resize, SCALED, {"Permute": None}, {"PadStride": {"stride": 32}})
    return steps, lambda x: p.to_stride(p.chw(p.keeping_ratio(x, 80, 133, interp)[0]), 32)


def pillow(name, method):
    steps = resizing(resize_short=40, backend="pil", interpolation=name)
    return steps, lambda x: p.chw(p.with_pillow(p.rgb(x), 40, method))


def to_multiples(x, rounding, factor=32):
    return cv2.resize(x, [rounding(side / factor) * factor for side in x.shape[1::-1]])


def paddlex_segmentation(x):
    sides = (round(side * p.within(x, [200, 100])) for side in x.shape[1::-1])
    return halves(cv2.resize(p.rgb(x), [math.ceil(side / 32) * 32 for side in sides]))


CASES = {
    "text detection": (
        transforms(
            BGR, {"DetLabelEncode": None}, {"DetResizeForTest": {"resize_long": 192}}, IMAGENET, name="PP-OCRv5_x"
        ),
        lambda x: p.text_page(x, 192, "max"),
    ),
    "text detection of another name": (
        transforms(BGR, {"DetResizeForTest": {"resize_long": 128}}, IMAGENET, name="PP-OCRv4_server_seal_det"),
        lambda x: p.text_page(x, 128, "min"),
    ),
    "text detection with a limit": (
        transforms(BGR, {"DetResizeForTest": {"limit_side_len": 64, "limit_type": "min"}}, IMAGENET),
        lambda x: p.text_page(x, 64, "min"),
    ),
    "text detection without arguments": (
        transforms(BGR, {"DetResizeForTest": None}, IMAGENET, {"KeepKeys": {"keep_keys": ["image"]}}),
        lambda x: p.text_page(x, 960, "max"),
    ),
    "text recognition": (transforms(BGR, {"MultiLabelEncode": {"a": 1}}, LINE), lambda x: p.text_line(x, 48, 320)),
    "text direction": (
        transforms(BGR, {"ClsResizeImg": {"image_shape": [3, 48, 192]}}),
        lambda x: p.text_line(x, 48, 192, 192),
    ),
    "text recognition, stretched": (
        transforms(BGR, {"SVTRRecResizeImg": {"image_shape": [3, 32, 100], "padding": False}}),
        lambda x: halves(cv2.resize(x, (100, 32))),
    ),
    "table": (
        transforms(
            BGR,
            {"ResizeTableImage": {"max_len": 100}},
            {"NormalizeImage": {"scale": 1, "mean": MEAN, "std": STD}},
            {"PaddingTableImage": {"size": [100, 100]}},
            name="SLANet",
        ),
        lambda x: p.pad(p.chw(p.by_long(x, 100)), 100, 100),
    ),
    "classification by width and height": (resizing(size=[60, 30]), lambda x: p.chw(cv2.resize(p.rgb(x), (60, 30)))),
    "classification, listed out of order": (
        transforms(IMAGENET, {"CropImage": {"size": [33, 28]}}, {"ResizeImage": {"resize_short": 40}}, name="ResNet"),
        lambda x: p.chw(p.centre(p.by_short(p.rgb(x), 40), 33, 28)),
    ),
    "classification, bicubic": (
        resizing(resize_short=40, interpolation="bicubic"),
        lambda x: p.chw(p.by_short(p.rgb(x), 40, cv2.INTER_CUBIC)),
    ),
    "Pillow, bilinear": pillow("bilinear", Image.BILINEAR),
    "Pillow, bicubic": pillow("bicubic", Image.BICUBIC),
    "Pillow, Lanczos": pillow("lanczos", Image.LANCZOS),
    "Pillow, nearest": pillow("nearest", Image.NEAREST),
    **{f"detection, stretched by method {interp}": stretching(interp) for interp in range(5)},
    **{f"detection, keeping the ratio by method {interp}": keeping(interp) for interp in range(5)},
    "detection on a canvas, not normalized": (
        detector(
            {"Resize": {"target_size": [96, 96]}},
            {"Pad": {"size": [96, 96]}},
            {"NormalizeImage": {"norm_type": "none"}},
        ),
        lambda x: plain(p.canvas(p.keeping_ratio(x, 96, 96, 1)[0], 96, 96, 114)),
    ),
    "detection in PaddleX": (
        detector({"Resize": {"target_size": [50, 70]}}, {"NormalizeImage": {"norm_type": "none"}}, name="PicoDet-S"),
        lambda x: p.chw(cv2.resize(p.rgb(x), (70, 50), interpolation=cv2.INTER_CUBIC)),
    ),
    "detection on a coloured canvas in PaddleX": (
        detector(
            {"Resize": {"target_size": [96, 96], "keep_ratio": True, "interp": 1}},
            {"Pad": {"size": [96, 96], "fill_value": [10, 100, 200]}},
            SCALED,
            name="YOLOX-S",
        ),
        lambda x: p.chw(p.canvas(p.scaled(p.rgb(x), p.within(x, [96])), 96, 96, [10, 100, 200])),
    ),
    "detection in a letterbox": (
        detector({"LetterBoxResize": {"target_size": [61, 108]}}, SCALED),
        lambda x: p.chw(p.letterbox(x, 61, 108)),
    ),
    "detection of centres": (
        detector({"WarpAffine": {"input_h": 64, "input_w": 96}}, SCALED),
        lambda x: p.chw(p.warped(x, 64, 96, False)),
    ),
    "detection of centres in PaddleX": (
        detector({"WarpAffine": None}, SCALED, name="CenterNet-DLA-34"),
        lambda x: p.chw(p.warped(x, 0, 0, True)),
    ),
    "detection from a static graph": (
        detector(
            {"Resize": {"target_size": 50, "max_size": 0, "interp": 1, "use_cv2": True, "image_shape": [50, 50]}},
            {"Normalize": {"mean": [104, 117, 123], "std": [60, 70, 80], "is_scale": False, "is_channel_first": False}},
            {"Permute": {"to_bgr": True, "channel_first": True}},
            with_background=True,
        ),
        lambda x: p.chw(cv2.resize(p.rgb(x), (50, 50)), [104, 117, 123], [60, 70, 80], 1)[::-1],
    ),
    "segmentation": (
        segmenter({"Resize": {"target_size": [64, 36]}}, {"Normalize": None}),
        lambda x: halves(cv2.resize(floats(x), (64, 36))),
    ),
    "segmentation at the source's size": (
        segmenter({"Normalize": {"mean": MEAN, "std": STD}}),
        lambda x: p.chw(p.rgb(x)),
    ),
    "segmentation, padded": (
        segmenter({"ResizeByLong": {"long_size": 90}}, {"Padding": {"target_size": [100, 90]}}, {"Normalize": None}),
        lambda x: halves(p.canvas(p.by_long(floats(x), 90), 90, 100, 127.5)),
    ),
    "segmentation, limited": (
        segmenter({"LimitLong": {"min_long": 50, "max_long": 250}}, {"Normalize": None}),
        lambda x: halves(p.by_long(floats(x), np.clip(max(x.shape[:2]), 50, 250))),
    ),
    "segmentation in PaddleX": (
        segmenter({"Resize": {"target_size": [200, 100]}}, {"Normalize": None}, name="OCRNet"),
        paddlex_segmentation,
    ),
    "matting": (
        segmenter(
            {"LoadImages": None}, {"ResizeByShort": {"short_size": 40}}, {"ResizeToIntMult": None}, {"Normalize": None}
        ),
        lambda x: halves(to_multiples(p.by_short(p.rgb(x), 40), math.floor)),
    ),
    "matting, limited": (
        segmenter({"LoadImages": {"to_rgb": False}}, {"LimitShort": {"max_short": 70}}, {"Normalize": None}),
        lambda x: halves(p.by_short(x, min(*x.shape[:2], 70))),
    ),
}


def assert_close(actual, expected, case):
    assert actual.shape == expected.shape
    gaps = np.abs(actual - expected) / LEVEL
    if "nearest" in case or "method 0" in case:  # where a pixel's edge is hit exactly, rounding picks the neighbour
        assert np.mean(gaps > 0.01) < 0.05
    else:
        assert gaps.max() < (3.01 if "Pillow" in case else 1.01)
        assert gaps.mean() < 0.2


@pytest.mark.parametrize("case", CASES)
def test_one_file_feeds_what_the_predictor_does_at_any_size(case, tmp_path):
    configuration, predictor = CASES[case]
    model = Converted(release(tmp_path, mirror(), configuration))
    assert model.report.inputs == [("image", "uint8", ("image_dim0", "image_dim1", "image_dim2", 3))]
    for size in SIZES:
        pictures = [picture(*size, seed) for seed in range(2)]
        assert_close(model(*pictures)[0], np.stack([predictor(each) for each in pictures]), case)


@pytest.mark.parametrize(("number", "case"), list(enumerate(CASES)))
def test_the_other_order_and_other_opsets_at_a_fixed_size(number, case, tmp_path):
    (configuration, predictor), source = CASES[case], picture(97, 211)
    options = {"preprocess": "rgb", "opset": 11 + number % 13, "input_shapes": {"image": [1, 97, 211, 3]}}
    model = Converted(release(tmp_path, mirror(), configuration), **options)
    assert all(isinstance(size, int) for size in model.report.outputs[0].shape)
    assert_close(model(p.rgb(source))[0][0], predictor(source), case)


def test_a_model_of_a_fixed_size_decides_the_size(tmp_path):
    source = picture(40, 700)
    for number, (configuration, expected) in enumerate(
        [
            (transforms(BGR, LINE), p.text_line(source, 48, 160, 160)),
            (transforms(BGR, {"DetResizeForTest": None}, IMAGENET), p.chw(cv2.resize(source, (160, 48)))),
            (segmenter({"Normalize": None}), halves(cv2.resize(floats(source), (160, 48)))),
        ]
    ):
        folder = release(tmp_path / str(number), mirror(), configuration)
        assert_close(Converted(folder, input_shapes={"x": [1, 3, 48, 160]})(source)[0][0], expected, "")


def test_a_detector_is_told_the_sizes(tmp_path):
    source, others = picture(97, 211), {"im_shape": 2, "scale_factor": 2}
    resize = [{"Resize": {"target_size": [80, 133], "keep_ratio": True}}, {"PadStride": {"stride": 32}}]
    for name, factors in (("", [133 / 211] * 2), ("FasterRCNN", [61 / 97, 133 / 211])):
        model = Converted(release(tmp_path, mirror(**others), detector(*resize, name=name), "infer_cfg.yml"))
        image, shape, scale = model(source, source)
        assert image.shape == (2, 3, 64, 160)
        np.testing.assert_array_equal(shape, [[61, 133]] * 2)
        np.testing.assert_allclose(scale, [factors] * 2, 1e-6)


def test_a_static_graph_is_told_the_sizes(tmp_path):
    steps = detector(
        {"Resize": {"target_size": 80, "max_size": 133}}, {"PadStride": {"stride": 32}}, with_background=False
    )
    model = Converted(release(tmp_path, mirror(im_size=(2, "int32"), im_info=3, im_shape=3), steps, "infer_cfg.yml"))
    _, size, info, shape = model(picture(97, 211))
    assert size.dtype == np.int32
    assert (size.tolist(), shape.tolist()) == ([[97, 211]], [[97, 211, 1]])
    np.testing.assert_allclose(info, [[64, 160, 133 / 211]], 1e-6)


@pytest.mark.parametrize("step", [{"Padding": {"target_size": 50}}, {"CropImage": {"size": 70}}])
def test_a_picture_that_does_not_fit_is_not_cut_silently(step, tmp_path):
    folder = release(tmp_path, mirror(), segmenter(step))
    with pytest.raises(Exception, match="Reshape"):
        Converted(folder)(picture(60, 60), picture(60, 60))
    with pytest.raises(package.ConversionError, match=r"the picture is (larger|smaller) than"):
        Converted(folder, input_shapes={"image": [1, 60, 60, 3]})


@pytest.mark.parametrize("order", ["bgr", "rgb"])
@pytest.mark.parametrize(
    ("case", "padding", "left"),
    [
        ("classification by width and height", 0, []),
        ("classification by width and height", 1, ["Sub"]),
        ("classification, listed out of order", 0, []),
        ("table", 0, ["Sub"]),
        ("detection from a static graph", 0, []),
        ("detection on a coloured canvas in PaddleX", 0, ["Sub", "Add"]),
    ],
)
def test_what_is_exact_is_folded_into_the_convolution(case, padding, left, order, tmp_path):
    weight, source = np.random.default_rng(0).normal(size=(4, 3, 3, 3)).astype(np.float32), picture(50, 77)
    folder = release(tmp_path, convolution(weight, padding), CASES[case][0])
    options = {"preprocess": order, "input_shapes": {"image": [1, 50, 77, 3]}}
    (expected,) = Converted(folder, optimize=False, **options)(source)
    model = Converted(folder, **options)
    np.testing.assert_allclose(model(source)[0], expected, atol=1e-4)
    ops = [node.op_type for node in onnx.load(model.report.path).graph.node]
    assert [op for op in ops[ops.index("Floor") :] if op in ("Add", "Sub", "Mul")] == left
    assert "Gather" not in ops


def test_half_precision_keeps_the_scale_out_of_the_weights(tmp_path):
    weight, source = np.random.default_rng(0).normal(0, 1e-3, (8, 3, 3, 3)).astype(np.float32), picture(50, 77)
    folder = release(tmp_path, convolution(weight, 0), CASES["classification by width and height"][0])
    (expected,) = Converted(folder)(source)
    np.testing.assert_allclose(Converted(folder, fp16=True)(source)[0], expected, atol=2e-3 * np.abs(expected).max())
