"""The writer's bytes, held against the onnx package."""

import numpy as np
import onnx
import pytest

import pd2onnx
from tests.support import engine, pir
from tests.support.command import ROOT
from tests.support.command import pd2onnx as command

EXAMPLE = ROOT / "tests/example/model"


@pytest.mark.parametrize("opset", range(9, 24))
def test_bytes_are_what_onnx_would_write(opset, tmp_path):
    written = pd2onnx.convert(EXAMPLE, tmp_path / "out.onnx", opset=opset).path.read_bytes()
    model = onnx.load_model_from_string(written)
    assert model.SerializeToString() == written
    assert [(entry.domain, entry.version) for entry in model.opset_import] == [("", opset)]
    assert model.ir_version == onnx.helper.find_min_ir_version_for(model.opset_import)
    answers = np.load(EXAMPLE.parent / "answers.npz")
    engine.assert_runs_as(model, [{"image": answers["images"]}], [[answers["scores"]]])


def test_the_same_input_gives_the_same_bytes(tmp_path):
    for seed in "12":
        command(EXAMPLE, "-o", tmp_path / seed, env={"PYTHONHASHSEED": seed})
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_names_trace_back_to_paddle(tmp_path):
    graph = pd2onnx.to_proto(pir.affine().save(tmp_path)).graph
    assert [node.name for node in graph.node] == ["scale/multiply_3/Mul", "shift/add_5/Add", "relu_6/Relu"]
    assert [tensor.name for tensor in graph.initializer] == ["scale", "shift"]


def test_nodes_carry_their_layers_through_rewrites(tmp_path):
    model = pir.Model()
    weight = model.weight("fc_0.w_0_deepcopy_7", np.float32([[1, 2], [3, 4]]))
    turned = model.op("transpose", weight, perm=[1, 0])
    y = model.op("matmul", model.input("x", [1, 2]), turned, transpose_x=False, transpose_y=False)
    for layer in ("/Net/Head/", "/Net/Head/", "/网 络/a:b=c\n/", "/" + "Deep/" * 100):
        y = model.op("hardswish", y, struct_name=layer)
    model.output(y, "y")
    graph = pd2onnx.to_proto(model.save(tmp_path), opset=11).graph  # which spells HardSwish out
    names = [node.name for node in graph.node]
    layers = ["fc_0", "Net/Head", "_/a_b_c_", "/".join(["Deep"] * 30)]
    assert list(dict.fromkeys(name.rsplit("/", 2)[0] for name in names)) == layers
    assert len(set(names)) == len(names) > 5 and "Net/Head/hardswish_5/Mul" in names
    assert graph.node[0].output[0].startswith("matmul_4/") and graph.output[0].name == "y"


def test_inputs_and_outputs_keep_their_names_order_dtypes_and_ranks(tmp_path):
    model = pir.Model()
    second, first = model.input("z", [], "int32"), model.input("a", [-1, 3], "bool")
    for value, name in ((first, "mask"), (second, "count"), (second, "again"), (first, "a")):
        model.output(value, name)
    report = pd2onnx.convert(model.save(tmp_path), tmp_path / "out.onnx")
    mask, count = ("bool", ("a_dim0", 3)), ("int32", ())
    assert report.inputs == [("z", *count), ("a", *mask)]
    assert report.outputs == [("mask", *mask), ("count", *count), ("again", *count), ("a", *mask)]
    assert report.warnings == []
    z, a = np.array(7, "int32"), np.eye(3, dtype=bool)
    engine.assert_runs_as(onnx.load(report.path), [{"z": z, "a": a}], [[a, z, z, a]])


def test_an_output_cannot_take_the_name_of_another_value_that_is_an_input(tmp_path):
    model = pir.Model()
    model.output(model.op("relu", model.input("x", [2])), "x")
    report = pd2onnx.convert(model.save(tmp_path), tmp_path / "out.onnx")
    assert report.outputs[0].name == "x_2"
    assert "the output is called 'x_2'" in report.warnings[0]
