"""Pictures as the inputs of `run`, `--verify` and `--calibrate`."""

import cv2
import numpy as np
import pytest
from PIL import Image

import pd2onnx as package
from pd2onnx._bound import _api
from pd2onnx_runtime.cli import run_command
from pd2onnx_runtime.verify.picture_files import read_picture
from pd2onnx_runtime.verify.text_boxes import text_boxes
from tests.support.command import ROOT, pd2onnx

from .support import detector, mirror, oracle, picture, release, segmenter, transforms

READER, LINE = ROOT / "tests/example/reader", ROOT / "tests/example/line.png"
HALVES = pytest.mark.parametrize(
    "options",
    [{}, {"preprocess": "bgr"}, {"postprocess": True}, {"preprocess": "rgb", "postprocess": True}],
    ids=["outside", "before", "after", "both"],
)
SOURCE = picture(30, 50)


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return {"exif": exif}


WAYS_TO_SAVE = {
    "grey.png": lambda path: Image.fromarray(SOURCE).convert("L").save(path),
    "bits.png": lambda path: Image.fromarray(SOURCE).convert("1").save(path),
    "palette.png": lambda path: Image.fromarray(SOURCE).quantize(16).save(path, transparency=0),
    "alpha.png": lambda path: Image.fromarray(np.dstack([SOURCE, SOURCE[..., 0] // 128 * 255])).save(path),
    "grey and alpha.png": lambda path: Image.fromarray(SOURCE[..., :2]).save(path),
    "deep.png": lambda path: cv2.imwrite(str(path), SOURCE.astype(np.uint16) * 256 + 200),
    "deep grey.png": lambda path: cv2.imwrite(str(path), SOURCE[..., 0].astype(np.uint16) * 256 + 200),
    "deep grey.tif": lambda path: cv2.imwrite(str(path), SOURCE[..., 0].astype(np.uint16) * 257),
    "deep grey.pgm": lambda path: cv2.imwrite(str(path), SOURCE[..., 0].astype(np.uint16) * 256 + 200),
    "plain.bmp": lambda path: Image.fromarray(SOURCE).save(path),
    "turned.png": lambda path: Image.fromarray(SOURCE).save(path, **turned(8)),
    **{f"turned {n}.JPG": lambda path, n=n: Image.fromarray(SOURCE).save(path, **turned(n)) for n in (1, 3, 5, 6)},
}


@pytest.mark.parametrize("name", WAYS_TO_SAVE)
def test_a_picture_is_read_as_by_opencv(name, tmp_path):
    WAYS_TO_SAVE[name](tmp_path / name)
    expected = cv2.imread(str(tmp_path / name))[..., ::-1]
    np.testing.assert_allclose(read_picture(tmp_path / name).astype(int), expected, atol=2 if "JPG" in name else 0)


@pytest.fixture
def run(capsys):
    def command(*arguments, expect=0):
        assert run_command(_api, ["run", *map(str, arguments)]) == expect, capsys.readouterr().err
        return capsys.readouterr()

    return command


@pytest.fixture
def shown(run, tmp_path):
    """Convert, show the file a picture of RGB, and return the lines that `run` prints."""

    def show(model, configuration, pixels, options, *flags):
        path = package.convert(release(tmp_path, model, configuration), tmp_path / "m.onnx", **options).path
        Image.fromarray(pixels).save(tmp_path / "in.png")
        return run(path, "--input", tmp_path / "in.png", *flags).out.splitlines()

    return show


def test_the_demo_reads_its_line(tmp_path):
    summary = pd2onnx(READER, "-o", tmp_path / "r.onnx", "--preprocess", "rgb", "--postprocess").stdout
    assert "steps  DecodeImage, RecResizeImg, CTCLabelDecode\n" in summary
    assert pd2onnx("run", tmp_path / "r.onnx", "--input", LINE).stdout == "31415926\n"


@HALVES
def test_text_is_printed_wherever_the_steps_are(options, run, tmp_path):
    path = package.convert(READER, tmp_path / "r.onnx", **options).path
    Image.open(LINE).crop((0, 0, 62, 48)).save(short := tmp_path / "a=b.png")
    assert run(path, "--input", LINE, short).out == f"{LINE}: 31415926\n{short}: 31\n"


def test_a_file_of_fixed_sizes_and_an_engine_without_resize(run, tmp_path):
    path = package.convert(READER, tmp_path / "r.onnx", input_shapes={"x": [2, 3, 16, 100]}).path
    assert run(path, "--input", f"x={LINE}", "--engine", "numpy").out == "31415926\n"
    package.convert(READER, path, preprocess="bgr", input_shapes={"image": [1, 16, 100, 3]})
    assert (
        "has 48 x 252 pixels (height x width), but the model is fixed at 16 x 100"
        in run(path, "--input", LINE, expect=1).err
    )


@HALVES
def test_labels_are_printed(options, shown):
    configuration = transforms(after={"Topk": {"topk": 2, "label_list": ["cat", "a\u3000\x1b", "owl"]}})
    lines = shown(oracle(np.float32([[0.1, 0.7, 0.2]])), configuration, SOURCE, options)
    assert lines == ["a\u3000\\x1b 0.7000", "owl 0.2000"]


@HALVES
@pytest.mark.parametrize(("others", "box"), [({"scale_factor": 2}, "10 5 20 15"), ({}, "5 2 10 5")])
def test_boxes_are_printed_and_drawn(others, box, options, shown, tmp_path):
    configuration = detector({"Resize": {"target_size": [90, 100], "keep_ratio": False}}, label_list=["cat", "owl"])
    model = oracle(np.float32([[0, 0.2, 1, 1, 9, 9], [1, 0.9, 10, 5, 20, 15]]), np.int32([2]), **others)
    assert shown(model, configuration, SOURCE, options, "--draw", tmp_path / "out.png") == [f"owl 0.9000 {box}"]
    is_drawn = (read_picture(tmp_path / "out.png") != SOURCE).any(2)
    assert np.argwhere(is_drawn).min(0)[1] == int(box.split()[0])


@HALVES
@pytest.mark.parametrize(
    "rows", [np.zeros((0, 6), np.float32), np.float32([[0, 0.1, 1, 1, 2, 2]])], ids=["none", "weak"]
)
def test_a_detector_that_finds_nothing_prints_no_line(rows, options, shown):
    model = oracle(rows, np.int32([len(rows)]), scale_factor=2)
    assert shown(model, detector(name="PP-DocLayout-M", label_list=["image"]), SOURCE, options) == []


@HALVES
def test_a_mask_is_measured_and_drawn(options, shown, tmp_path):
    pixels = np.zeros((40, 80, 3), np.uint8) + np.uint8([200, 0, 0])
    pixels[:, 60:] = [0, 0, 200]
    configuration = segmenter({"Resize": {"target_size": [20, 10]}}, {"Padding": {"target_size": 32}})
    assert shown(mirror(), configuration, pixels, options, "--draw", tmp_path / "out.png") == [
        "class 0 75.0%",
        "class 2 25.0%",
    ]
    np.testing.assert_array_equal((read_picture(tmp_path / "out.png") != pixels).any(2), pixels[..., 2] > 0)


def test_a_table_is_printed_as_html(shown):
    after = {"name": "TableLabelDecode", "character_dict": ["<tr>", "<td></td>", "</tr>"]}
    model = oracle(np.full((1, 4, 8), 0.5, np.float32), np.eye(5, dtype=np.float32)[None, 1:])
    lines = shown(model, transforms(name="SLANet", after=after), SOURCE, {})
    assert lines == ["<html><body><table><tr><td></td></tr></table></body></html>", "25 15 25 15 25 15 25 15"]


def test_text_regions_get_the_boxes_that_opencv_finds(shown):
    mask = np.zeros((200, 300), np.uint8)
    for centre, angle in (((80, 30), 0), ((190, 90), 20), ((60, 150), -10)):
        cv2.fillPoly(mask, [np.int32(cv2.boxPoints((centre, (90, 14), angle)))], 1)
    mask[190:192, 200:290] = 1  # too thin
    expected = []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0][::-1][:3]:
        centre, (a, b), angle = cv2.minAreaRect(contour)
        growth = 2 * a * b * 1.5 / (2 * (a + b))
        corners = cv2.boxPoints((centre, (a + growth, b + growth), angle))
        expected.append(np.roll(corners, -corners.sum(1).argmin(), axis=0))
    boxes = text_boxes(mask, 1.5)
    np.testing.assert_allclose(boxes, expected, atol=0.51)
    configuration = transforms(after={"name": "DBPostProcess", "unclip_ratio": 1.5})
    lines = shown(mirror(), configuration, np.dstack([mask] * 3), {})
    assert lines == [" ".join(map(str, box.ravel())) for box in boxes]


def test_bad_pictures_and_files_without_a_recipe(run, tmp_path):
    path = package.convert(READER, tmp_path / "r.onnx").path
    (tmp_path / "text.png").write_text("no picture")
    (tmp_path / "half.png").write_bytes(LINE.read_bytes()[:150])
    for name, cause in (("text", "is not a picture"), ("half", "cannot read"), ("absent", "No such file")):
        assert cause in run(path, "--input", tmp_path / f"{name}.png", expect=1).err
    assert "nothing to draw" in run(path, "--input", LINE, "--draw", tmp_path / "out.png", expect=1).err
    assert "is one of the input files" in run(path, "--input", LINE, "--draw", LINE, expect=1).err
    package.convert(mirror().save(tmp_path), path)
    assert "does not say how to prepare a picture" in run(path, "--input", LINE, expect=1).err


def verdicts(report):
    return [(check.name, check.verdict) for check in report.verification]


def test_a_picture_verifies_a_file_with_and_without_the_steps(tmp_path):
    options = {"verify": True, "feeds": {"image": LINE}, "strict": True}
    report = package.convert(READER, tmp_path / "r.onnx", **options)
    assert [(check.feed, check.verdict) for check in report.verification] == [("x[1, 3, 16, 84]", "ok")]
    report = package.convert(READER, tmp_path / "r.onnx", preprocess="bgr", postprocess=True, **options)
    assert verdicts(report)[1:] == [("characters", "ok"), ("scores", "ok")]


def test_verifying_finds_a_fault_that_only_the_file_with_steps_has(tmp_path):
    (spec := tmp_path / "fault.yaml").write_text("rewrites:\n  - {match: Floor(x), emit: 255 - x}\n")
    with pytest.raises(package.VerificationError, match="computes the steps that give 'x' wrongly"):
        package.convert(READER, tmp_path / "r.onnx", preprocess="bgr", verify=True, specs=[spec])
    assert not (tmp_path / "r.onnx").exists()


def test_stored_answers_verify_without_paddle(tmp_path):
    options = {
        "preprocess": "bgr",
        "postprocess": True,
        "outputs": ["characters"],
        "verify": True,
        "feeds": {"image": LINE},
    }
    digits = np.array([[3, 1, 4, 1, 5, 9, 2, 6] + [-1] * 34])
    assert verdicts(package.convert(READER, tmp_path / "r.onnx", expected=[digits], **options)) == [
        ("characters", "ok")
    ]
    with pytest.raises(package.VerificationError, match="differs from the expected outputs"):
        package.convert(READER, tmp_path / "r.onnx", expected=[np.where(digits == 9, 8, digits)], **options)


@pytest.mark.parametrize("options", [{"rename": {"x": "y"}}, {"preprocess": "bgr", "postprocess": True}])
def test_a_folder_of_pictures_calibrates(options, run, tmp_path):
    (folder := tmp_path / "lines" / "inner").mkdir(parents=True)
    with pytest.raises(package.ConversionError, match="holds no pictures"):
        package.convert(READER, tmp_path / "r.onnx", int8=True, calibrate=folder, **options)
    for width in (100, 180, 252):
        Image.open(LINE).crop((0, 0, width, 48)).save(folder / f"{width}.png")
    (folder / "._100.png").write_text("what macOS leaves behind")
    report = package.convert(READER, tmp_path / "r.onnx", int8=True, calibrate=folder.parent, **options)
    assert report.precision.samples == 3
    assert run(report.path, "--input", LINE).out == "31415926\n"
