"""`pd2onnx run`."""

import zipfile

import numpy as np
import onnx
import onnxruntime
import pytest

import pd2onnx as package
from pd2onnx_runtime.verify.arrays import load_arrays
from pd2onnx_runtime.verify.engines import run_file
from pd2onnx_runtime.verify.engines.declared import as_declared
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


@pytest.mark.parametrize("flags", [0, 1, 32], ids=["another file", "encrypted", "patched"])
def test_a_zip_that_numpy_did_not_write(flags, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "x.npz", "w") as archive:
        archive.writestr("x.txt", "1 2")
        archive.getinfo("x.txt").flag_bits |= flags
    with pytest.raises(package.ConversionError, match="not a whole NumPy file"):
        load_arrays(path)


def test_bad_files_are_named(affine, tmp_path):
    np.save(tmp_path / "pickle.npy", np.array([{}]), allow_pickle=True)
    assert "not a whole NumPy file" in pd2onnx("run", affine, "--input", "x=pickle.npy", cwd=tmp_path, expect=1).stderr
    assert "not a whole ONNX file" in pd2onnx("run", "model.json", cwd=tmp_path, expect=1).stderr
    assert "one of the input files" in pd2onnx("run", affine, "-o", affine, expect=1).stderr


def test_a_version_of_onnx_runtime_runs_in_a_child(affine, monkeypatch):
    monkeypatch.delenv("PD2ONNX_ENGINES", raising=False)
    outputs = run_file(affine, pir.AFFINE_FEED, f"onnxruntime-{onnxruntime.__version__}")
    np.testing.assert_array_equal(outputs["y"], pir.AFFINE_RESULT, strict=True)


@pytest.mark.parametrize(
    ("engine", "message"),
    [
        ("onnxruntime-1.3", f'the installed version is {onnxruntime.__version__}): pip install "onnxruntime==1.3.*"'),
        ("tract", "this needs tract (No module named 'tract'): pip install tract"),
        ("ncnn", "pip install --no-deps pnnx ncnn"),
        ("onnxruntime-web", "npm install onnxruntime-web"),
        ("tensorrt", "cannot run tensorrt"),
        ("openvinno", "did you mean 'openvino'"),
    ],
)
def test_an_engine_that_is_not_there_is_explained(engine, message, affine, tmp_path):
    done = pd2onnx("run", affine, "--engine", engine, cwd=tmp_path, env={"PD2ONNX_ENGINES": ""}, expect=1)
    assert message in done.stderr


def test_a_bad_folder_of_engines_is_named(affine, tmp_path):
    (tmp_path / "mnn").mkdir()
    for folder, message in [(tmp_path, f"needs mnn in {tmp_path / 'mnn'}"), (affine, "which is not a folder")]:
        assert (
            message in pd2onnx("run", affine, "--engine", "mnn", env={"PD2ONNX_ENGINES": str(folder)}, expect=1).stderr
        )


@pytest.mark.parametrize(
    ("declared", "given", "expected"),
    [
        ("int64[N, 1, 3]", np.int32([[1, 2, 3], [4, 5, 6]]), ("int64", (2, 1, 3))),
        ("bool[N, K]", np.float32([0, 1]), ("bool", (2, 1))),
        ("float", np.float32([[7]]), ("float32", ())),
        ("int64[2]", np.float32([0.5, 1]), ("float32", (2,))),
        ("float[3, 2]", np.zeros((1, 2, 3), "float32"), ("float32", (1, 2, 3))),
        ("float[J, K]", np.zeros(5, "float32"), ("float32", (5,))),
    ],
)
def test_only_harmless_changes_to_an_output_are_undone(declared, given, expected):
    graph = onnx.parser.parse_graph(f"main (float[N] x) => ({declared} y) {{ y = Identity(x) }}")
    (restored,) = as_declared(graph, {"x": np.float32([1, 2])}, [given])
    assert (restored.dtype.name, restored.shape) == expected
