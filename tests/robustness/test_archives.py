"""A model zoo's .tar is read in place."""

import json
import tarfile

import numpy as np
import pytest

import pd2onnx
from tests.robustness.samples import WEIGHTS, legacy_affine, tar, weighty, written
from tests.support import engine, pir
from tests.support.command import pd2onnx as installed

GRAPH = json.dumps(pir.affine().document()).encode()
NOTES = {"inference.yml": b"PostProcess:\n  character_dict: [a, b]\n"}
LAYOUTS = {
    "pir": {"inference.json": GRAPH, "inference.pdiparams": WEIGHTS, "config.json": b"{}"},
    "legacy": {"inference.pdmodel": legacy_affine(), "inference.pdiparams": WEIGHTS, "inference.pdiparams.info": b"."},
    "combined": {"__model__": legacy_affine(), "__params__": WEIGHTS},
    "separate": {"__model__": legacy_affine(), "scale": WEIGHTS[:32], "shift": WEIGHTS[32:]},
}


def archived(folder, members):
    return written(folder, {"det_infer.tar": tar(members)}) / "det_infer.tar"


@pytest.mark.parametrize("top", ["", "./", "det_infer/", "./模型 1/" + "long" * 40 + "/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_archive_gives_what_its_folder_gives(layout, top, tmp_path):
    files = LAYOUTS[layout] | NOTES
    forks = {f"._{name}": b"\0\5\26\7" for name in files}
    model = pd2onnx.to_proto(archived(tmp_path, {top + name: content for name, content in (forks | files).items()}))
    assert [path.name for path in tmp_path.iterdir()] == ["det_infer.tar"]
    assert model == pd2onnx.to_proto(written(tmp_path / "folder", files))
    assert {entry.key: entry.value for entry in model.metadata_props}["character"] == "a\nb"
    engine.assert_runs_as(model, [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


def test_the_command_names_its_output_after_the_archive(tmp_path):
    folder = weighty(3, count=1 << 19).save(tmp_path / "top").parent
    with tarfile.open(tmp_path / "rec_infer.TAR", "w") as archive:
        archive.add(folder, "top")
    installed("rec_infer.TAR", cwd=tmp_path)
    assert (tmp_path / "rec_infer.onnx").read_bytes() == pd2onnx.to_proto(folder).SerializeToString()


def test_params_may_lie_outside(tmp_path):
    params = written(tmp_path, {"w": pir.record(np.float32([0, 0])) * 2}) / "w"
    model = pd2onnx.to_proto(archived(tmp_path, LAYOUTS["pir"]), params)
    engine.assert_runs_as(model, [pir.AFFINE_FEED], [[pir.AFFINE_RESULT * 0]])


def test_one_of_several_models_is_named_by_its_path(tmp_path):
    archive = archived(tmp_path, {f"{top}/{name}": content for top in "ab" for name, content in LAYOUTS["pir"].items()})
    with pytest.raises(pd2onnx.ConversionError, match="holds 2 models") as caught:
        pd2onnx.to_proto(archive)
    listed = str(caught.value).splitlines()[-1].strip()
    assert pd2onnx.to_proto(listed) == pd2onnx.to_proto(archive / "b")


@pytest.mark.parametrize("name", ["m.tar", "m.tar.gz", "m.tgz"])
@pytest.mark.parametrize("mode", ["w:gz", "w:bz2", "w:xz"])
def test_a_compressed_archive_is_named_as_such(name, mode, refusal, tmp_path):
    assert "compressed archive: unpack it" in refusal(written(tmp_path, {name: tar(LAYOUTS["pir"], mode)}) / name)


@pytest.mark.parametrize("name", ["../x", "top/../../x", "/x", "C:\\x", "top\\..\\..\\x"])
def test_a_member_that_leads_outside_is_refused(name, refusal, tmp_path):
    assert "leads outside the archive" in refusal(archived(tmp_path, LAYOUTS["pir"] | {name: b""}))


def test_a_link_in_an_archive_is_not_followed(refusal, tmp_path):
    archive = archived(written(tmp_path, {"outside": WEIGHTS}), {"m.json": GRAPH})
    with tarfile.open(archive, "a") as file:
        link = tarfile.TarInfo("m.pdiparams")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "outside")
        file.addfile(link)
    assert "the weights are missing" in refusal(archive)


def test_a_weight_does_not_run_on_into_the_next_member(refusal, tmp_path):
    message = refusal(archived(tmp_path, {"m.pdiparams": WEIGHTS[:-1], "m.json": GRAPH}))
    assert "det_infer.tar/m.pdiparams: the file ends before weight 'shift'" in message


@pytest.mark.parametrize("length", [100, 1600, 2000])
def test_a_truncated_archive(length, refusal, tmp_path):
    assert "download it again" in refusal(written(tmp_path, {"m.tar": tar(LAYOUTS["pir"])[:length]}) / "m.tar")


def test_an_archive_of_a_checkpoint(refusal, tmp_path):
    assert "training checkpoint" in refusal(archived(tmp_path, {"train/best_accuracy.pdparams": b"\x80\x04"}))


def test_the_archive_is_not_overwritten(refusal, tmp_path):
    archive = archived(tmp_path, LAYOUTS["pir"])
    assert "one of the input files" in refusal(archive, output=archive)
