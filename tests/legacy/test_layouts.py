"""Where a legacy model's files may lie, and what happens if they are damaged."""

import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model, record
from tests.support import engine
from tests.support.command import ROOT

X = np.arange(6, dtype="float32").reshape(2, 3)
WEIGHTS = {"w_2": np.arange(6, dtype="float32").reshape(3, 2), "w_10": np.float32([1, -1])}
EXPECTED = X @ WEIGHTS["w_2"] + WEIGHTS["w_10"]
PIR_MODEL = ROOT / "tests/example/model"


def linear(bias="w_10"):
    model = Model(x=("float32", [-1, 3]))
    model.weight("w_2", WEIGHTS["w_2"])
    model.weight(bias, WEIGHTS["w_10"])
    model.apply("mul", {"X": "x", "Y": "w_2"}, "product")
    model.apply("elementwise_add", {"X": "product", "Y": bias}, "y", axis=1)
    return model.fetch("y")


def assert_is_linear(path, **options):
    engine.assert_runs_as(pd2onnx.to_proto(path, **options), [{"x": X}], [[EXPECTED]])


@pytest.mark.parametrize("given", ["", "model", "model.pdmodel"])
def test_a_folder_a_prefix_or_the_graph_file(given, tmp_path):
    linear().save(tmp_path)
    assert_is_linear(tmp_path / given)


@pytest.mark.parametrize(
    ("graph", "given"),
    [("__model__", ""), ("__model__", "__model__"), ("model", ""), ("a.pdmodel", ""), ("net", "net")],
)
def test_one_file_for_each_weight(graph, given, tmp_path):
    (tmp_path / graph).write_bytes(linear().graph())
    for name, array in WEIGHTS.items():
        (tmp_path / name).write_bytes(record(array))
    assert_is_linear(tmp_path / given)
    (tmp_path / "w_10").unlink()
    with pytest.raises(pd2onnx.ConversionError, match=r"cannot read .*w_10"):
        pd2onnx.to_proto(tmp_path / given)


@pytest.mark.parametrize(
    ("graph", "params"), [("__model__", "__params__"), ("__model__", "params"), ("model", "params")]
)
def test_a_combined_file_of_paddle_1(graph, params, tmp_path):
    (tmp_path / graph).write_bytes(linear().graph())
    (tmp_path / params).write_bytes(linear().combined_weights())
    assert_is_linear(tmp_path)
    (tmp_path / params).rename(tmp_path / "elsewhere.bin")
    assert_is_linear(tmp_path / graph, params=tmp_path / "elsewhere.bin")


@pytest.mark.parametrize(
    ("graph", "params", "given"),
    [("__model__", "w", ""), ("model", "weights", ""), ("a.pdmodel", "a.pdparams", ""), ("net", "net.bin", "net")],
)
def test_the_only_weight_file_may_have_any_name(graph, params, given, tmp_path):
    (tmp_path / graph).write_bytes(linear().graph())
    (tmp_path / params).write_bytes(linear().combined_weights())
    (tmp_path / "labels.txt").write_text("cat")
    assert_is_linear(tmp_path / given)


@pytest.mark.parametrize("other", ["graph", "combined_weights"])
def test_no_weight_file_is_picked_among_several_models(other, tmp_path):
    (tmp_path / "net").write_bytes(linear().graph())
    (tmp_path / "weights").write_bytes(linear().combined_weights())
    (tmp_path / "other").write_bytes(getattr(linear(), other)())
    with pytest.raises(pd2onnx.ConversionError, match=r"the weights are missing.*--params"):
        pd2onnx.to_proto(tmp_path / "net")


@pytest.mark.parametrize("name", ["../bias", "..\\bias", "{root}/bias", "C:bias"])
def test_a_weight_name_stays_inside_the_folder(name, tmp_path):
    (folder := tmp_path / "model").mkdir()
    (folder / "__model__").write_bytes(linear(name.format(root=tmp_path)).graph())
    (folder / "w_2").write_bytes(record(WEIGHTS["w_2"]))
    (tmp_path / "bias").write_bytes(record(WEIGHTS["w_10"]))
    with pytest.raises(pd2onnx.ConversionError, match="the model's folder"):
        pd2onnx.to_proto(folder)


def test_pir_wins_over_a_legacy_file_of_the_same_name(tmp_path):
    (graph,) = shutil.copytree(PIR_MODEL, tmp_path / "both").glob("*.json")
    graph.with_suffix(".pdmodel").write_bytes(linear().graph())
    assert pd2onnx.to_proto(graph.parent) == pd2onnx.to_proto(graph.with_suffix("")) == pd2onnx.to_proto(graph)


@pytest.mark.parametrize("given", ["", "model"])
def test_other_json_of_the_same_name_does_not(given, tmp_path):
    linear().save(tmp_path)
    (tmp_path / "model.json").write_text('{"labels": ["cat"]}')
    assert_is_linear(tmp_path / given)


def test_another_models_weights_are_refused(tmp_path):
    linear().save(tmp_path)
    (tmp_path / "model.pdiparams").write_bytes(record(WEIGHTS["w_2"]) + record(WEIGHTS["w_10"]))
    with pytest.raises(pd2onnx.ConversionError, match=r"'w_10' is float32\[2\] in the graph but float32\[3, 2\] here"):
        pd2onnx.to_proto(tmp_path)


def test_damage_is_an_ordinary_error(tmp_path):
    linear().save(tmp_path)
    whole, rng, errors = linear().graph(), random.Random(0), 0
    cut = [whole[:length] for length in range(0, len(whole) - 8, 5)]
    positions = rng.choices(range(len(whole)), k=600)
    for content in cut + [whole[:at] + rng.randbytes(1) + whole[at + 1 :] for at in positions]:
        (tmp_path / "model.pdmodel").write_bytes(content)
        try:
            pd2onnx.to_proto(tmp_path)
        except pd2onnx.ConversionError:
            errors += 1
        else:
            assert content not in cut
    assert errors > len(cut)


def test_a_pir_model_loads_nothing_of_this():
    script = "import sys, pd2onnx; pd2onnx.to_proto(sys.argv[1]); print([m for m in sys.modules if '.legacy' in m])"
    assert subprocess.check_output([sys.executable, "-c", script, PIR_MODEL], text=True).strip() == "[]"
