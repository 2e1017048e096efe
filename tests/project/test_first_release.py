"""What the docs of the first release promised. This file may grow, but never change: programs rely on it."""

import inspect
import json

import numpy as np
import pytest

import pd2onnx as package
from pd2onnx_codegen.vocabulary import PUBLIC_HELPERS
from tests.support import engine, pir
from tests.support.command import pd2onnx

GRAPH_KEYWORDS = "strict optimize fp16 input_shapes outputs rename metadata specs"
# Each function's positional parameters, in order, and its other keywords.
FUNCTIONS = {
    "convert": ("model output params opset", f"{GRAPH_KEYWORDS} external_data check verify inputs expected progress"),
    "to_proto": ("model params opset", GRAPH_KEYWORDS),
    "inspect": ("model params", "specs values"),
    "supported_ops": ("", ""),
    "describe_op": ("name", ""),
    "export_layer": ("layer output input_spec", ""),
    "export": (
        "model_filename params_filename save_file opset_version auto_upgrade_opset dist_prim_all verbose "
        "enable_onnx_checker enable_experimental_op enable_optimize custom_op_info deploy_backend calibration_file "
        "external_file export_fp16_model optimize_tool",
        "",
    ),
}
# tests/cli/version_1_spec.yaml calls each, with its keywords.
HELPERS = """
abs along at_rank axes_in axis_in cast ceil_div channels_first choose complex_of custom entries equal expand flatten
flip floating full full_like highest imag iota is_channels_last is_complex is_float is_integer is_static known like
log lowest max min move_axis narrow prod real reshape scalar size sizes sqrt squeeze sum swap_axes to_layout transpose
unsqueeze wanted
"""


@pytest.fixture
def folder(tmp_path):
    pir.affine().save(tmp_path)
    np.save(tmp_path / "x.npy", pir.AFFINE_FEED["x"])
    np.savez(tmp_path / "y.npz", pir.AFFINE_RESULT)
    (tmp_path / "rules.yaml").write_text("version: 1\nrelu: {inputs: [x], emit: 'Max(x, 0)'}")
    return tmp_path


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_take_their_arguments(name):
    positional, keywords = (words.split() for words in FUNCTIONS[name])
    signature = inspect.signature(getattr(package, name))
    assert list(signature.bind(*positional, **dict.fromkeys(keywords)).arguments)[: len(positional)] == positional


def test_helpers_stay_public():
    assert set(HELPERS.split()) <= set(PUBLIC_HELPERS)


def test_a_program(folder):
    checks = {"check": True, "verify": True, "inputs": pir.AFFINE_FEED, "expected": [pir.AFFINE_RESULT]}
    report = package.convert(folder, folder / "out.onnx", input_shapes={"x": ["batch", -1]}, **checks)
    assert isinstance(report, package.Report) and isinstance(package.__version__, str)
    assert (report.path, report.opset, report.size) == (folder / "out.onnx", 17, report.path.stat().st_size)
    assert (report.inputs, report.warnings) == ([package.TensorSpec("x", "float32", ("batch", 2))], [])
    assert [(each.name, each.dtype, each.shape) for each in report.outputs] == [("y", "float32", ("batch", 2))]
    assert [(c.feed, c.name, c.error, c.verdict, c.note) for c in report.verification] == [
        ("x[2, 2]", "y", 0, "ok", "")
    ]
    with pytest.raises(package.VerificationError) as caught:
        package.convert(folder, folder / "out.onnx", **checks | {"expected": [pir.AFFINE_RESULT + 1]})
    assert isinstance(caught.value, package.ConversionError)
    assert ([check.verdict for check in caught.value.checks], caught.value.op) == (["differs"], None)


def test_a_script(folder):
    flags = "--params model.pdiparams --opset 13 --strict --check --verify --input x=x.npy --expected y.npz --fp16"
    flags += " --input-shape x=batch,2 --outputs y --rename y=z --metadata a=b --external-data --no-optimize"
    assert not pd2onnx("model", *flags.split(), "--spec", "rules.yaml", "--quiet", "--debug", cwd=folder).stdout
    assert engine.open_session(folder / "model.onnx").get_modelmeta().custom_metadata_map == {"a": "b"}
    pd2onnx("run", "model.onnx", "--input", "x=x.npy", "--output", "out.npz", "--engine", "numpy", cwd=folder)
    assert np.array_equal(np.load(folder / "out.npz")["z"], pir.AFFINE_RESULT)


def test_descriptions(folder):
    flags = "--params model.pdiparams --spec rules.yaml --values --json"
    found = json.loads(pd2onnx("inspect", "model", *flags.split(), cwd=folder).stdout)
    promised = {
        "format": "pir",
        "version": 4,
        "inputs": [{"name": "x", "dtype": "float32", "shape": [-1, 2]}],
        "outputs": [{"name": "y", "dtype": "float32", "shape": [-1, 2]}],
        "weights": {"count": 2, "elements": 4, "bytes": 16},
        "ops": {"add": 1, "multiply": 1, "relu": 1},
        "unsupported": [],
        "opsets": list(range(9, 24)),
    }
    assert {key: found[key] for key in promised} == promised
    assert [value["name"] for value in found["values"]] == ["multiply_3", "add_5", "relu_6"]
    rule = json.loads(pd2onnx("ops", "relu", "--json").stdout)
    assert {"name", "source", "inputs", "attrs", "require", "skip", "lowering"} <= set(rule)
    assert "relu" in package.supported_ops()
