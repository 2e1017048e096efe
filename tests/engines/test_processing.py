"""The steps on each engine, against ONNX Runtime, where tests/processing holds them against the predictors."""

from contextlib import closing

import numpy as np
import pytest

import pd2onnx as package
from pd2onnx_runtime.verify.engines import Session, find_engine
from pd2onnx_runtime.verify.picture_files import read_picture
from pd2onnx_runtime.verify.stand_ins import as_fed
from tests.processing.support import Converted, detector, mirror, oracle, picture, release
from tests.processing.test_before import CASES, LEVEL
from tests.support.command import ROOT

TARGETS = {each["name"]: each for each in package.targets()}
SIZES = [(97, 211), (1410, 943), (21, 30)]


def on_engine(engine, folder, pictures, **options):
    """Yield the outputs for each picture, or for the first if the engine needs fixed sizes."""
    if engine not in TARGETS or engine == "ncnn":
        pytest.skip("it is no target, or takes no bytes")
    if any("fixed sizes" in need for need in TARGETS[engine]["needs"]):
        pictures, options = pictures[:1], options | {"input_shapes": {"image": [1, *pictures[0].shape]}}
    path = package.convert(folder, folder / "engine.onnx", target=engine, preprocess="bgr", **options).path
    with closing(Session(path, engine, "the model")) as session:
        return [(each, session.run(as_fed(session.graph, {"image": each[None]}))) for each in pictures]


@pytest.mark.parametrize(
    "case",
    [
        *("text detection", "table", "classification, listed out of order", "Pillow, bicubic", "matting"),
        *("detection, stretched by method 2", "detection, keeping the ratio by method 2", "detection in a letterbox"),
    ],
)
def test_the_steps_before_a_model(engine, case, tmp_path):
    reference = Converted(release(tmp_path, mirror(), CASES[case][0]))
    levels = 3.01 + 255 * find_engine(engine).rounding
    for source, (actual,) in on_engine(engine, tmp_path, [picture(*size) for size in SIZES]):
        np.testing.assert_allclose(actual, reference(source)[0], atol=levels * LEVEL)


def test_the_demo_reads_its_line(engine, tmp_path):
    for file in (ROOT / "tests/example/reader").iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    line = np.ascontiguousarray(read_picture(ROOT / "tests/example/line.png")[..., ::-1])
    ((_, (characters, _)),) = on_engine(engine, tmp_path, [line], postprocess=True)
    assert characters[0, :9].tolist() == [3, 1, 4, 1, 5, 9, 2, 6, -1]


@pytest.mark.engines("onnxruntime-1.16", "onnxruntime-web", "openvino", "opencv5", "mnn", "tract")
@pytest.mark.parametrize("least", [0.5, 2])
def test_raw_heads_become_rows(engine, least, tmp_path):
    generator, counts = np.random.default_rng(0), [8 * 12, 4 * 6]
    scores = [generator.random((1, count, 3), np.float32) ** 8 for count in counts]
    bins = [generator.normal(0, 2, (1, count, 16)).astype(np.float32) for count in counts]
    keys = {"fpn_stride": [8, 16], "NMS": {"nms_threshold": 0.5}, "draw_threshold": least}
    configuration = detector({"Resize": {"target_size": [64, 96]}}, name="PicoDet", label_list=["a", "image"], **keys)
    reference = Converted(release(tmp_path, oracle(*scores, *bins), configuration), postprocess=True)
    nms = "fixed" if engine in ("mnn", "tract") else "exact"
    for source, (rows, found) in on_engine(engine, tmp_path, [picture(97, 211)], postprocess=True, nms=nms):
        expected, count = reference(source)
        assert found.tolist() == count.tolist()
        np.testing.assert_allclose(rows[: found[0]], expected, 1e-2, 0.1)
