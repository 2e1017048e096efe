"""Wrong weights, graphs and paths: exit 1, the file and the cause named, and nothing changed."""

import json
import os

import numpy as np
import pytest

import pd2onnx
from tests.robustness.samples import IMPOSTORS, WEIGHTS, legacy_affine, tar, weighty, written
from tests.support import pir

GRAPHS = {"m.json": json.dumps(pir.affine().document()).encode(), "m.pdmodel": legacy_affine()}
BAD_WEIGHTS = IMPOSTORS | {
    "truncated": (WEIGHTS[:-1], "ends before weight 'shift' does"),
    "too long": (WEIGHTS + pir.record(np.float32([1])), "bytes follow the last weight"),
    "other shapes": (pir.record(np.float32([[1], [2]])) * 2, "float32[2] in the graph but float32[2, 1] here"),
    "other dtypes": (pir.record(np.int32([1, 2])) * 2, "float32[2] in the graph but int32[2] here"),
    "noise": (bytes(range(7, 200)), "not a Paddle weight file"),
}


def release(folder, graph, content=None, weights=WEIGHTS):
    return written(folder, {graph: GRAPHS[graph] if content is None else content, "m.pdiparams": weights}) / graph


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("kind", BAD_WEIGHTS)
def test_bad_weights(kind, graph, refusal, tmp_path):
    content, cause = BAD_WEIGHTS[kind]
    message = refusal(release(tmp_path, graph, weights=content))
    assert "m.pdiparams: " in message and cause in message


@pytest.mark.parametrize("graph", GRAPHS)
def test_missing_weights(graph, refusal, tmp_path):
    model = written(tmp_path, {graph: GRAPHS[graph]})
    assert f"the weights are missing: expected {tmp_path / 'm.pdiparams'}" in refusal(model)
    assert "nowhere: No such file" in refusal(model, "--params", tmp_path / "nowhere")
    assert "not a plain file" in refusal(model, "--params", tmp_path)


@pytest.mark.parametrize("name", ["m.pdiparams", *GRAPHS])
def test_a_file_that_is_cut_anywhere_is_refused(name, tmp_path):
    graph = release(tmp_path, name if name in GRAPHS else "m.json")
    whole = (tmp_path / name).read_bytes()
    for length in range(0, len(whole), len(whole) // 64):
        (tmp_path / name).write_bytes(whole[:length])
        with pytest.raises(pd2onnx.ConversionError, match=rf"{name}: .*(empty|truncated|cut short)"):
            pd2onnx.to_proto(graph)


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("kind", IMPOSTORS)
def test_something_else_in_place_of_the_graph(kind, graph, refusal, tmp_path):
    content, cause = IMPOSTORS[kind]
    message = refusal(release(tmp_path, graph, content).parent)
    assert f"{graph}: " in message and cause in message


def test_a_real_onnx_file_and_a_misnamed_archive(refusal, tmp_path):
    assert "an ONNX model" in refusal(pd2onnx.convert(release(tmp_path, "m.json"), tmp_path / "m.onnx").path)
    assert "ends in .tar" in refusal(written(tmp_path, {"download": tar(GRAPHS)}) / "download")


@pytest.mark.parametrize("content", [b'{"Global": {}}', b"[1]", b"null", b'{"base_code": 3}'])
def test_some_other_json(content, refusal, tmp_path):
    assert "m.json: this JSON has no PIR header" in refusal(release(tmp_path, "m.json", content))


@pytest.mark.parametrize("graph", GRAPHS)
def test_graph_and_weights_swapped(graph, refusal, tmp_path):
    model = release(tmp_path, graph)
    assert "m.pdiparams: this is a weight file" in refusal(tmp_path / "m.pdiparams", "--params", model)
    assert f"{graph}: this is a graph file" in refusal(model, "--params", model)


def test_a_newer_format_version(refusal, tmp_path):
    model = pir.affine()
    model.version = 5
    assert "PIR version 5 is not one of 1 to 4: try a newer pd2onnx" in refusal(model.save(tmp_path))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda m, x: m.op("add", x, 99), "op 1 (1.add): value 99 is used but not defined"),
        (lambda m, x: m.op("fetch", x, name="y", col=1), "value 2 is used but not defined"),
        (lambda m, x: m.op("add", x), "it has 1 operands, not the 2"),
        (lambda m, x: m.op("add", x, 0), "the operand 'y' is missing"),
        (lambda m, x: m.op("softmax", x, axis="last"), "axis='last' is not a supported value of type int"),
        (lambda m, x: m.op("softmax", x, axis={"#": "0.a_i32", "D": "1"}), "'D' is not an integer"),
        (lambda m, x: m.input("z", [-7]), "'z' has a negative size"),
        (lambda m, x: m.declare("w", "float32", [-7]), "'w' has a negative size"),
        (lambda m, x: m.input("z", [2**40, 2**40]), "no machine can hold"),
        (lambda m, x: m.declare("w", "float32", [0, 2**62]), "no machine can hold"),
        (lambda m, x: m.input("z", [2**64]), "not a 64-bit integer"),
        (lambda m, x: m.input("x", [2]), "two inputs have the same name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_graph(build, cause, refusal, tmp_path):
    model = pir.Model()
    model.output(build(model, model.input("x", [2])))
    assert cause in refusal(model.save(tmp_path))


def test_no_model_there(refusal, tmp_path):
    assert "no model at" in refusal(tmp_path / "nowhere")
    assert "no Paddle inference model in" in refusal(tmp_path)
    assert "training checkpoint" in refusal(written(tmp_path, {"best.pdparams": IMPOSTORS["pickle"][0]}))


@pytest.mark.parametrize("name", ["m.json", "m.pdiparams", "inference.yml", "rules.yaml"])
@pytest.mark.parametrize("alias", [None, os.symlink, os.link])
def test_the_output_is_an_input(name, alias, refusal, tmp_path):
    graph = release(written(tmp_path, {"inference.yml": b"a: b", "rules.yaml": b"version: 1"}), "m.json")
    if alias:
        alias(tmp_path / name, tmp_path / "alias.onnx")
    output = tmp_path / ("alias.onnx" if alias else name)
    assert "is one of the input files" in refusal(graph, "--spec", tmp_path / "rules.yaml", output=output)


def test_the_output_is_a_weight_in_a_file_of_its_own(refusal, tmp_path):
    written(tmp_path, {"__model__": legacy_affine(), "scale": WEIGHTS[:32], "shift": WEIGHTS[32:]})
    assert "is one of the input files" in refusal(tmp_path, output=tmp_path / "shift")


def test_an_output_that_cannot_be_a_file(refusal, tmp_path):
    graph = weighty(2).save(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "busy.onnx.data").mkdir()
    (tmp_path / "all/m.onnx").mkdir(parents=True)
    assert "m.onnx is a folder" in refusal(weighty(2).save(tmp_path, "m"), output=tmp_path / "all")
    assert "busy.onnx.data is a folder" in refusal(graph, "--external-data", output=tmp_path / "busy.onnx")
    assert "not a plain file" in refusal(graph, output=tmp_path / "pipe")
    assert "cannot refer to" in refusal(graph, "--external-data", output=tmp_path / os.fsdecode(b"\xff.onnx"))
    for output in (graph / "out.onnx", tmp_path / "loop/out.onnx", tmp_path / ("long" * 70)):
        assert "cannot write" in refusal(graph, output=output)


@pytest.mark.parametrize("name", ["../scale", "/scale", "a/../../scale", "..\\scale", "C:scale", "a\0b"])
def test_a_weight_name_that_leads_outside(name, refusal, tmp_path):
    written(tmp_path, {"in/__model__": legacy_affine(name), "scale": WEIGHTS[:32], "in/shift": WEIGHTS[32:]})
    assert "leads outside the model's folder" in refusal(tmp_path / "in")
