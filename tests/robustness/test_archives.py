"""A download converts as it arrives."""

import gzip
import json
import tarfile
import tempfile
import zipfile

import numpy as np
import pytest

import pd2onnx
from pd2onnx_runtime.paddle.read import archives
from tests.robustness.samples import WEIGHTS, legacy_affine, tar, weighty, written, zipped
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


PACKERS = {
    "m.tar": tar,
    "m.tar.gz": lambda members: tar(members, "w:gz"),
    "m.TGZ": tar,  # a browser has unpacked it on the way
    "m.tar.bz2": lambda members: tar(members, "w:bz2"),
    "m.tar.xz": lambda members: tar(members, "w:xz"),
    "m.zip": zipped,
}


@pytest.fixture(autouse=True)
def scratch(tmp_path_factory, monkeypatch):
    """Whatever happens, nothing that was unpacked stays."""
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path_factory.mktemp("scratch")))
    yield
    assert list(folder.iterdir()) == []


def packed(folder, name, members):
    return written(folder, {name: PACKERS[name](members)}) / name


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


@pytest.mark.parametrize("name", PACKERS)
@pytest.mark.parametrize("layout", ["pir", "separate"])
def test_each_kind_of_archive(name, layout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = LAYOUTS[layout] | NOTES
    archive = packed(tmp_path, name, {f"top/inner/{member}": content for member, content in files.items()})
    assert pd2onnx.convert(archive).path.name == "m.onnx"
    assert (tmp_path / "m.onnx").read_bytes() == pd2onnx.to_proto(written(tmp_path / "f", files)).SerializeToString()
    assert pd2onnx.inspect(archive)["weights"]["count"] == 2


def test_zips_of_windows_and_macos(tmp_path):
    members = {f"de\\{name}": content for name, content in LAYOUTS["pir"].items()} | {"de\\": b""}
    members |= {f"______/{name}": content for name, content in LAYOUTS["legacy"].items()}
    members |= {"__MACOSX/______/._inference.pdmodel": b"\0\5\26\7", ".DS_Store": b"\0"}
    unmarked = zipped(members).replace(b"______", "模型".encode())
    archive = written(tmp_path, {"all.zip": unmarked}) / "all.zip"
    for top in ("de", "模型"):
        engine.assert_runs_as(pd2onnx.to_proto(archive / top), [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])
    with pytest.raises(pd2onnx.ConversionError, match="holds 2 models"):
        pd2onnx.to_proto(archive)


@pytest.mark.parametrize("archive", ["m.tar", "m.tar.gz", "m.zip"])
@pytest.mark.parametrize("name", ["../x", "top/../../x", "/x", "C:\\x", "top\\..\\..\\x"])
def test_a_member_that_leads_outside_is_refused(archive, name, refusal, tmp_path):
    assert "leads outside the archive" in refusal(packed(tmp_path, archive, LAYOUTS["pir"] | {name: b""}))


@pytest.mark.parametrize("name", ["m.tar.gz", "m.tar.bz2", "m.tar.xz", "m.zip"])
def test_an_archive_that_grows_too_much(name, refusal, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "ALWAYS_UNPACKED_BYTES", 1 << 16)
    assert "grows over 100 times" in refusal(packed(tmp_path, name, LAYOUTS["pir"] | {"zeros": bytes(1 << 20)}))


@pytest.mark.parametrize("name", ["m.tar.gz", "m.tar.bz2", "m.tar.xz", "m.zip"])
def test_damage_anywhere_never_changes_the_model(name, tmp_path):
    whole = PACKERS[name](LAYOUTS["pir"])
    right, refused = pd2onnx.to_proto(packed(tmp_path, name, LAYOUTS["pir"])), 0
    for place in range(0, len(whole), 7):
        for content in (whole[:place], whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]):
            try:
                assert pd2onnx.to_proto(written(tmp_path, {name: content}) / name) == right
            except pd2onnx.ConversionError:
                refused += 1
    assert refused > len(whole) // 7


def test_what_must_be_unpacked_by_hand(refusal, tmp_path):
    def refusal_of(name, content):
        return refusal(written(tmp_path, {name: content}) / name)

    locked = bytearray(zipped(LAYOUTS["pir"]))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    assert "has a password" in refusal_of("m.zip", bytes(locked))
    assert "not compressed with Deflate" in refusal_of("m.zip", zipped(LAYOUTS["pir"], zipfile.ZIP_BZIP2))
    assert "m.zip/m.tar; unpack the outer one" in refusal_of("m.zip", zipped({"m.tar": tar(LAYOUTS["pir"])}))
    assert "not a whole tar archive" in refusal_of("m.json.gz", gzip.compress(GRAPH))
    assert "7-Zip or RAR: unpack it" in refusal_of("m.7z", b"7z\xbc\xaf\x27\x1c")
    assert "under a name that ends in" in refusal_of("download", zipped(LAYOUTS["pir"]))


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
