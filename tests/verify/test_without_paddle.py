"""`--expected`, and what `--verify` says when something is missing."""

import os
import re

import numpy as np
import pytest

import pd2onnx as package
from tests.support import pir
from tests.support.command import pd2onnx
from tests.verify.models import export

STORED = ["--verify", "--input", "x=x.npy", "--expected", "y.npz"]


@pytest.fixture
def folder(tmp_path):
    pir.affine().save(tmp_path)
    np.save(tmp_path / "x.npy", pir.AFFINE_FEED["x"])
    np.savez(tmp_path / "y.npz", pir.AFFINE_RESULT)
    return tmp_path


def run(folder, *flags, without="paddle", expect=0):
    (folder / "sitecustomize.py").write_text(f"import sys\nsys.modules[{without!r}] = None\n")
    path = os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])
    return pd2onnx("model.json", *flags, cwd=folder, env={"PYTHONPATH": path}, expect=expect)


def test_stored_outputs_need_no_paddle(folder):
    assert "y: ok, largest error 0\n" in run(folder, *STORED).stdout


def test_stored_outputs_without_signal_prove_nothing(tmp_path):
    graph = export(tmp_path, "F.relu(x)", x="float32[N, 4]")
    silent = {
        "verify": True,
        "inputs": {"x": np.full((2, 4), -1, "float32")},
        "expected": [np.zeros((2, 4), "float32")],
    }
    with pytest.raises(package.VerificationError, match=r"inconclusive.*all near 0"):
        package.convert(graph, tmp_path / "out.onnx", strict=True, **silent)
    assert not (tmp_path / "out.onnx").exists()
    assert [c.verdict for c in package.convert(graph, tmp_path / "out.onnx", **silent).verification] == ["inconclusive"]


def test_a_mismatch_leaves_no_output(folder):
    np.savez(folder / "y.npz", pir.AFFINE_RESULT + np.float32([0, 0.25]))
    assert "y: differs, largest error 0.25" in run(folder, *STORED, expect=1).stderr
    assert not list(folder.glob("*onnx*"))


@pytest.mark.parametrize(
    ("without", "advice"),
    [("paddle", ["pip install paddlepaddle", "--expected"]), ("onnxruntime", ["pip install onnxruntime"])],
)
def test_a_missing_package_is_named(folder, without, advice):
    printed = run(folder, "--verify", without=without, expect=1).stderr
    assert all(words in printed for words in advice)


@pytest.mark.parametrize("flags", [STORED[1:3], STORED[3:]])
def test_inputs_and_outputs_without_verify_are_bad_usage(folder, flags):
    assert "need --verify" in run(folder, *flags, expect=2).stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"verify": False}, "add verify=True"),
        ({"inputs": {}}, "add --input x="),
        ({"inputs": {"xx": np.zeros((1, 2), "float32")}}, "did you mean 'x'"),
        ({"inputs": {"x": np.zeros((1, 2))}}, r"must be float32\[\?, 2\], not float64\[1, 2\]"),
        ({"inputs": {"x": "absent.npy"}}, "cannot read absent.npy"),
        ({"expected": [pir.AFFINE_RESULT] * 2}, "1 outputs, but 2 are expected"),
        ({"expected": pir.AFFINE_RESULT}, "a list of arrays"),
        ({"expected": [pir.AFFINE_RESULT[:1]]}, r"float32\[2, 2\] instead of float32\[1, 2\]"),
    ],
)
def test_bad_arguments(folder, change, message):
    arguments = {"verify": True, "inputs": pir.AFFINE_FEED, "expected": [pir.AFFINE_RESULT]} | change
    with pytest.raises(package.ConversionError, match=message):
        package.convert(folder, folder / "out.onnx", **arguments)


def test_a_plain_conversion_imports_none_of_it(folder):
    log = pd2onnx("model.json", cwd=folder, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "pd2onnx_runtime.api.functions" in log
    assert re.findall(r"pd2onnx_runtime\.verify\.(\w+)", log) == ["outcome"]


@pytest.mark.parametrize(
    ("stored", "rename"),
    [
        ("negative=1 plain=0", {}),
        ("x=1 negative=1 plain=0", {}),
        ("negative=1 other=0", {}),
        ("first=0 second=1", {}),
        ("negative=1 plain=0", {"plain": "p", "negative": "n"}),
        ("n=1 p=0", {"plain": "p", "negative": "n"}),
        ("plain=1 negative=0", {"plain": "negative", "negative": "plain"}),
    ],
)
def test_stored_outputs_go_by_name_where_they_have_one(stored, rename, tmp_path):
    model, x = pir.Model(), np.float32([0.3, -2.5])
    model.output(value := model.input("x", [2]), "plain")
    model.output(model.op("multiply", value, model.full(-1)), "negative")
    arrays = {name: (x, -x)[int(index)] for name, index in (word.split("=") for word in stored.split())}
    np.savez(tmp_path / "y.npz", **arrays)
    for expected in (arrays, tmp_path / "y.npz"):
        options = {"verify": True, "feeds": {"x": x}, "expected": expected, "rename": rename}
        report = package.convert(model.save(tmp_path), tmp_path / "out.onnx", **options)
        assert [(check.verdict, check.error) for check in report.verification] == [("ok", 0)] * 2
