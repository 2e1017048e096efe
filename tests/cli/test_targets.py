"""`--target`, `pd2onnx targets`, and an engine of the user's own. The real engines are in tests/engines."""

import json
import textwrap
from pathlib import Path

import numpy as np
import onnx
import pytest

import pd2onnx
from tests.support import engine, pir
from tests.support.command import pd2onnx as command

PROMISED = [
    "onnxruntime",
    "onnxruntime-1.16",
    "onnxruntime-web",
    "openvino",
    "opencv4",
    "opencv5",
    "mnn",
    "ncnn",
    "rknn",
    "tract",
    "tensorrt",
]
FIXED = {"x": [2, 2]}


@pytest.fixture
def model(tmp_path):
    return pir.affine().save(tmp_path / "model")


def own_engine(folder, text=""):
    lines = textwrap.indent(textwrap.dedent(text), "  ")
    (folder / "npu.yaml").write_text(f"engine:\n  name: npu\n  from: onnxruntime\n{lines}")
    return {"target": "npu", "specs": [folder / "npu.yaml"]}


def test_targets_lists_each_engine_with_its_version_and_needs():
    listed = {entry["name"]: entry for entry in json.loads(command("targets", "--json").stdout)}
    assert set(PROMISED) <= listed.keys()
    assert "default" not in listed
    assert all(entry["tested"] and entry["opset"] in entry["opsets"] for entry in listed.values())
    (line,) = (line for line in command("targets").stdout.splitlines() if line.startswith("opencv4"))
    assert listed["opencv4"]["tested"] in line
    assert "--input-shape" in line


@pytest.mark.parametrize("target", PROMISED)
def test_the_target_sets_the_opset(model, tmp_path, target):
    report = pd2onnx.convert(model, tmp_path / "out.onnx", target=target, input_shapes=FIXED)
    written = onnx.load(report.path)
    (opset,) = (entry["opset"] for entry in pd2onnx.targets() if entry["name"] == target)
    assert report.opset == written.opset_import[0].version == opset
    engine.assert_runs_as(written, [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


@pytest.mark.parametrize("target", ["onnxruntime-1.16.3", "onnxruntime-1.19", "onnxruntime-1.32", "onnxruntime-2.0"])
def test_any_release_from_the_oldest_on_is_a_target(model, target):
    engine.assert_runs_as(pd2onnx.to_proto(model, target=target), [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--target", "openvion"], "unknown target 'openvion'; did you mean 'openvino'?"),
        (["--target", "default"], "unknown target 'default'"),
        (["--target", "onnxruntime-1.15"], "the oldest target is onnxruntime-1.16"),
        (["--target", "onnxruntime-1.16", "--opset", "21"], "takes opsets 9 to 19, not 21"),
        (["--target", "opencv4"], "needs fixed sizes: add --input-shape x=?,2"),
        (["--target", "tensorrt", "--verify"], "cannot run tensorrt"),
    ],
)
def test_what_cannot_be_done_leaves_the_output_whole(model, tmp_path, flags, cause):
    (output := tmp_path / "out.onnx").write_text("the old one")
    assert cause in command(model, "-o", output, *flags, expect=1).stderr
    assert output.read_text() == "the old one"


def test_inspect_says_which_targets_take_the_model(model):
    obstacles = pd2onnx.inspect(model)["targets"]
    assert obstacles["openvino"] == []
    assert "--input-shape" in obstacles["ncnn"][0]
    assert not any(pd2onnx.inspect(model, input_shapes=FIXED)["targets"].values())
    text = command("inspect", model).stdout
    assert "not for ncnn: " in text
    assert "openvino" in text.partition("targets that work: ")[2]


def test_a_stored_engine_still_means_the_same(model):
    proto = pd2onnx.to_proto(model, target="my-npu", specs=[Path(__file__).with_name("version_1_rewrites.yaml")])
    assert (proto.opset_import[0].version, engine.op_types(proto.graph)) == (13, ["Mul", "Add", "Max"])
    assert [list(tensor.dims) for tensor in proto.graph.initializer if tensor.name == "scale"] != [[2]]
    engine.assert_runs_as(proto, [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


def test_an_own_engine_sets_the_ir_version_and_is_listed(model, tmp_path):
    mine = own_engine(tmp_path, "opset: 11\nir_version: 7")
    assert pd2onnx.to_proto(model, **mine).ir_version == 7
    assert pd2onnx.targets(specs=mine["specs"])[-1]["name"] == "npu"
    assert pd2onnx.inspect(model, specs=mine["specs"])["targets"]["npu"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ops: {Mul: none}", "multiply: at opset 17, there is no Mul for float32 that npu runs"),
        ("lacks: [{match: Mul, because: it cannot multiply}]", "npu cannot run this Mul: it cannot multiply"),
        ("max_rank: 1", "multiply: npu takes tensors up to rank 1, and this needs rank 2"),
        ("input_dtypes: uint8", "npu has no float32 inputs"),
        ("output_dtypes: uint8", "relu: npu has no float32 outputs"),
        ("rewrites: [{match: a * b, because: none, emit: b * a}]", "npu.yaml:4 never settles"),
    ],
)
def test_a_refusal_names_the_op_and_the_way_out(model, tmp_path, text, cause):
    with pytest.raises(pd2onnx.ConversionError) as caught:
        pd2onnx.to_proto(model, **own_engine(tmp_path, text))
    assert cause in str(caught.value)
    assert "--outputs" in str(caught.value)


def test_an_attribute_value_that_the_engine_lacks_is_spelled_out(tmp_path):
    source = pir.Model()
    x = source.input("x", [-1, 2])
    for axis in (0, 1):
        source.output(source.op("softmax", x, axis=axis))
    proto = pd2onnx.to_proto(source.save(tmp_path / "m"), **own_engine(tmp_path, "ops: {Softmax: {axis: 1 -1}}"))
    assert engine.op_types(proto.graph) == ["Transpose", "Softmax", "Transpose", "Softmax"]
    powers = np.exp(pir.AFFINE_FEED["x"])
    engine.assert_runs_as(proto, [pir.AFFINE_FEED], [[powers / powers.sum(axis, keepdims=True) for axis in (0, 1)]])


def test_an_own_engine_cannot_take_a_built_in_name(model, tmp_path):
    (tmp_path / "mine.yaml").write_text("engine: {name: mnn, from: mnn}")
    with pytest.raises(pd2onnx.ConversionError, match=r"mine\.yaml:1: 'mnn' is built in"):
        pd2onnx.to_proto(model, specs=[tmp_path / "mine.yaml"])


def test_an_engine_with_narrow_integers_does_not_divide_int64_inputs(tmp_path):
    source = pir.Model()
    source.output(source.op("floor_divide", *(source.input(name, [2], "int64") for name in "ab")))
    with pytest.raises(pd2onnx.ConversionError, match="floor_divide: it divides one int64 input by another"):
        pd2onnx.to_proto(source.save(tmp_path / "m"), **own_engine(tmp_path, "integer_bits: 32"))


def test_workarounds_are_inherited_but_not_named_by_users(model, tmp_path):
    with pytest.raises(pd2onnx.ConversionError, match=r"npu\.yaml:2: 'workarounds' is internal"):
        pd2onnx.to_proto(model, **own_engine(tmp_path, "workarounds: {read_inputs: it drops them}"))
