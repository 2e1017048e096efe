"""A model is found where unpacking has put it, among whatever else is there."""

import os

import pytest

import pd2onnx
from pd2onnx_runtime.paddle.read import locate
from tests.robustness.samples import tar, written
from tests.support import engine, pir


def assert_is_affine(folder):
    engine.assert_runs_as(pd2onnx.to_proto(folder), [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


def test_a_folder_inside_a_folder(tmp_path):
    pir.affine().save(tmp_path / "det/det_infer/export")
    written(tmp_path / "det", {"README.md": b"", "__MACOSX/m.pdmodel": b"", ".cache/m.pdmodel": b"", "a/b.png": b""})
    (tmp_path / "det/a/circle").symlink_to(tmp_path)
    assert_is_affine(tmp_path / "det")


def test_models_at_several_depths_are_listed(tmp_path):
    graphs = [pir.affine().save(tmp_path / name) for name in ("det", "old/rec")]
    with pytest.raises(pd2onnx.ConversionError, match="holds 2 models") as caught:
        pd2onnx.to_proto(tmp_path)
    assert str(caught.value).split()[-2:] == [*map(str, graphs)]
    pir.affine().save(tmp_path)
    assert_is_affine(tmp_path)


def test_a_search_has_an_end(refusal, tmp_path, monkeypatch):
    monkeypatch.setattr(locate, "MAX_FOLDERS", 5)
    assert "holds over 5 folders" in refusal(written(tmp_path / "m", {f"{n}/file": b"" for n in range(5)}))


def test_a_folder_of_annotations_is_listed_once(tmp_path, monkeypatch):
    pir.affine().save(written(tmp_path, {f"{number}.json": b'{"label": 1}' for number in range(2000)}))
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(str(path)) or scandir(path))
    assert_is_affine(tmp_path)
    assert listed.count(str(tmp_path)) == 1


@pytest.mark.parametrize(
    ("name", "content", "given", "advice"),
    [
        ("det.nb", b"\7\0unheard of", "", "a .nb file is a Paddle Lite model"),
        ("det.NB", b"\7\0unheard of", "det.NB", "convert the inference model that paddle_lite_opt made it from"),
        ("det.tar", tar({}), "", "det.tar; give that as the model"),
    ],
    ids=["lite folder", "lite file", "archive"],
)
def test_what_is_there_instead_is_named(name, content, given, advice, refusal, tmp_path):
    assert advice in refusal(written(tmp_path / "m", {name: content}) / given)
