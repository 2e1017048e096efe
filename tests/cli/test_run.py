"""`pd2onnx run`."""

import numpy as np
import onnx
import pytest

import pd2onnx as package
from pd2onnx_runtime.verify.engines import run_file
from tests.support import pir
from tests.support.command import ROOT, pd2onnx


@pytest.fixture
def affine(tmp_path):
    np.save(tmp_path / "x.npy", pir.AFFINE_FEED["x"])
    return package.convert(pir.affine().save(tmp_path), tmp_path / "affine.onnx").path


@pytest.mark.parametrize("engine", [[], ["--engine", "numpy"]])
def test_outputs_are_stored_by_name(engine, affine, tmp_path):
    done = pd2onnx("run", affine, "--input", "x=x.npy", "-o", "out.npz", *engine, cwd=tmp_path)
    assert done.stdout == "y: float32[2, 2]\n"
    np.testing.assert_array_equal(np.load(tmp_path / "out.npz")["y"], pir.AFFINE_RESULT, strict=True)


@pytest.mark.parametrize("opset", [9, 11, 17, 23])
def test_numpy_runs_the_example(opset, tmp_path):
    answers = np.load(ROOT / "tests/example/answers.npz")
    path = package.convert(ROOT / "tests/example/model", tmp_path / "digits.onnx", opset=opset).path
    (scores,) = run_file(path, {"image": answers["images"][:2]}, "numpy").values()
    np.testing.assert_allclose(scores, answers["scores"][:2], atol=1e-5)


def test_numpy_uses_our_kernels_in_subgraphs_too(tmp_path):
    text = """<ir_version: 8, opset_import: ["": 17]> main (bool c, float[2] x, int64 i) => (float y) {
        y = If(c) <then_branch = a () => (float p) { [lookup] p = Gather(x, i) },
                   else_branch = b () => (float q) { q = ReduceMax<keepdims = 0>(x) }> }"""
    onnx.save(onnx.parser.parse_model(text), tmp_path / "model.onnx")
    feed = {"c": np.array(True), "x": np.float32([1, 2]), "i": np.array(5)}
    with pytest.raises(package.ConversionError, match="node 'lookup': Gather: index 5 is out of range"):
        run_file(tmp_path / "model.onnx", feed, "numpy")


@pytest.mark.parametrize(
    ("feed", "cause"),
    [
        ({}, "no value is given for the input 'x'"),
        ({"xx": np.float32([[1, 2]])}, "unknown input 'xx'; did you mean 'x'"),
        ({"x": np.float64([[1, 2]])}, r"must be float32\['x_dim0', 2\], not float64"),
        ({"x": np.float32([[1, 2, 3]])}, r"not float32\[1, 3\]"),
    ],
)
def test_bad_inputs_are_named(feed, cause, affine):
    with pytest.raises(package.ConversionError, match=cause):
        run_file(affine, feed)


def test_bad_files_are_named(affine, tmp_path):
    np.save(tmp_path / "pickle.npy", np.array([{}]), allow_pickle=True)
    assert "not a whole NumPy file" in pd2onnx("run", affine, "--input", "x=pickle.npy", cwd=tmp_path, expect=1).stderr
    assert "not a whole ONNX file" in pd2onnx("run", "model.json", cwd=tmp_path, expect=1).stderr
    assert "one of the input files" in pd2onnx("run", affine, "-o", affine, expect=1).stderr
