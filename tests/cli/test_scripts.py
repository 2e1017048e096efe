"""Several models at once, folders, pipes and JSON."""

import dataclasses
import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest

import pd2onnx as package
from pd2onnx_runtime.api.destination import file_names
from pd2onnx_runtime.cli.formatting import plain_data
from tests.robustness.samples import weighty
from tests.support import engine, pir
from tests.support.command import COMMAND, pd2onnx


@pytest.fixture
def zoo(tmp_path):
    """Models that all have the same file names, and multiply by 2, 3 and 4."""
    for factor, name in enumerate("abc", 2):
        weighty(factor, count=1).save(tmp_path / name, "inference")
    return tmp_path


def factor_of(path):
    return engine.run(engine.open_session(path), {"x": np.float32([1])})[0].item()


def test_a_failure_stops_no_other_model(zoo):
    (zoo / "b/inference.pdiparams").write_bytes(b"")
    done = pd2onnx("a", "b", "c", "-o", "all/", "--opset", 13, cwd=zoo, expect=1)
    assert {path.name: factor_of(path) for path in (zoo / "all").iterdir()} == {"a.onnx": 2, "c.onnx": 4}
    assert done.stderr.startswith("pd2onnx: b: ") and "the file is empty" in done.stderr
    assert [line.split()[:3] for line in done.stdout.splitlines()[1:]] == [
        ["a", "all/a.onnx", "13"],
        ["b", "failed"],
        ["c", "all/c.onnx", "13"],
        ["converted", "2", "of"],
    ]


def test_wildcards_and_a_list_of_reports(zoo):
    done = pd2onnx("?/*.json", "missing", "-o", "all", "--json", cwd=zoo, expect=1)
    *reports, failure = json.loads(done.stdout)
    assert [(each["error"], each["opset"], factor_of(zoo / each["path"])) for each in reports] == [
        (None, 17, factor) for factor in (2, 3, 4)
    ]
    assert failure["model"] == "missing" and "no model at missing" in failure["error"]


@pytest.mark.parametrize(
    ("models", "names"),
    [
        ("zoo/det rec.TAR.gz zoo/cls.json ocr.v4 all.zip/layout", "det rec cls ocr.v4 layout"),
        ("det/inference.json rec/model.pdmodel cls/__model__ seg/inference", "det rec cls seg"),
        ("v4/det v5/DET rec", "v4_det v5_DET rec"),
        ("a/x/det b/x/det x_det", "a_x_det b_x_det x_det"),
        ("det det.tar det_2 Det.zip", "det det_3 det_2 Det_4"),
    ],
)
def test_no_two_results_share_a_name(models, names):
    found = file_names([Path("/", model) for model in models.split()])
    assert found == [f"{name}.onnx" for name in names.split()]


@pytest.mark.parametrize(
    "arguments",
    [
        "a b c",
        "a/inference.json b/inference.json c/inference.json",
        "a out.onnx",
        "a b -o out.onnx",
        "a b -o -",
        "a b -o all/ --params w",
        "a -o - --json",
        "a -o - --external-data",
    ],
)
def test_what_cannot_be_meant_changes_nothing(arguments, zoo):
    before = {path: path.is_file() and path.read_bytes() for path in zoo.rglob("*")}
    assert not pd2onnx(*arguments.split(), cwd=zoo, expect=2).stdout
    assert {path: path.is_file() and path.read_bytes() for path in zoo.rglob("*")} == before


def test_a_folder_as_the_output(zoo):
    assert package.convert(zoo / "a", f"{zoo}/new/er/").path == zoo / "new/er/a.onnx"
    assert factor_of(package.convert(zoo / "b", zoo / "new/er").path) == 3
    assert factor_of(zoo / "new/er/a.onnx") == 2


def test_the_model_alone_goes_to_standard_output(zoo):
    done = subprocess.run([COMMAND, "a", "-o", "-"], cwd=zoo, capture_output=True, check=True)
    assert onnx.load_from_string(done.stdout) == package.to_proto(zoo / "a")
    assert b"wrote  - (opset 17" in done.stderr and sorted(path.name for path in zoo.iterdir()) == [*"abc"]


def test_json_is_the_whole_report(tmp_path):
    np.save(tmp_path / "x.npy", pir.AFFINE_FEED["x"])
    np.savez(tmp_path / "y.npz", y=pir.AFFINE_RESULT)
    flags = ["--json", "--opset", 13, "--verify", "--input", "x=x.npy", "--expected", "y.npz"]
    done = pd2onnx(pir.affine().save(tmp_path), *flags, cwd=tmp_path)
    report = json.loads(done.stdout)
    assert not done.stderr and list(report) == [field.name for field in dataclasses.fields(package.Report)]
    assert (report["path"], report["opset"]) == ("model.onnx", 13)
    assert report["inputs"] == [{"name": "x", "dtype": "float32", "shape": ["x_dim0", 2]}]
    assert [(check["name"], check["verdict"]) for check in report["verification"]] == [("y", "ok")]


def test_json_holds_only_numbers_that_json_has():
    assert plain_data((np.float32(0.5), float("nan"), np.float64("inf"))) == [0.5, None, None]
