"""The traps of PIR JSON and of weight files."""

import json

import numpy as np
import pytest

import pd2onnx
from tests.support import engine, pir

X = np.float32([1, 2])


def results(graph, **feed):
    return engine.run(engine.open_session(pd2onnx.to_proto(graph)), feed)


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_version_is_read(version, tmp_path):
    model = pir.affine()
    model.version = version
    engine.assert_same(results(model.save(tmp_path), **pir.AFFINE_FEED), [pir.AFFINE_RESULT])


def test_an_attribute_that_a_later_version_added_may_be_absent(tmp_path):
    model = pir.Model(version=2)
    model.output(model.op("repeat_interleave", model.input("x", [2]), repeats=2, axis=0))
    engine.assert_same(results(model.save(tmp_path), x=X), [X.repeat(2)])


def test_rms_norm_keeps_the_meaning_that_it_had_before_paddle_3_3(tmp_path):
    model = pir.Model(version=2)
    x, scale = model.input("x", [1, 2]), model.weight("w", X)
    model.output(model.op("rms_norm", x, 0, x, scale, 0, epsilon=6.0, begin_norm_axis=1, quant_scale=-1.0))
    engine.assert_same(results(model.save(tmp_path), x=X[None]), [np.float32([[0.5, 2]])])


def test_records_follow_the_code_points_of_their_names(tmp_path):
    model = pir.Model()
    for number, name in enumerate(["w_2", "w_10", "Z"]):
        model.output(model.weight(name, np.float32([number])))
    graph = model.save(tmp_path)
    graph.with_suffix(".pdiparams").write_bytes(b"".join(pir.record(np.float32([n])) for n in (2, 1, 0)))
    assert [output.item() for output in results(graph)] == [0, 1, 2]


@pytest.mark.parametrize("has_flags", [True, False])
def test_scratch_state_has_no_record(has_flags, tmp_path):
    model = pir.affine()
    model.declare("lstm_0.dropout_state__non_persistable_0", "float32", [2], persistable=False)
    for op in model.ops if not has_flags else []:
        op.pop("OA", None)
    engine.assert_same(results(model.save(tmp_path), **pir.AFFINE_FEED), [pir.AFFINE_RESULT])


def test_a_persistable_data_op_is_a_weight(tmp_path):
    model = pir.Model()
    stored = model.input("w", [2])
    model.ops[-1]["OA"] = [{"N": "persistable", "AT": pir.attribute("", [True])}]
    model.weights["w"] = X
    model.output(model.op("add", model.input("x", [2]), stored))
    engine.assert_same(results(model.save(tmp_path), x=X), [X * 2])


def test_a_record_may_carry_lod_levels(tmp_path):
    model = pir.Model()
    model.output(model.weight("w", X))
    graph = model.save(tmp_path)
    levels = np.uint64([1, 16, 0, 2]).tobytes()
    graph.with_suffix(".pdiparams").write_bytes(bytes(4) + levels + pir.record(X)[12:])
    engine.assert_same(results(graph), [X])


def test_weights_in_separate_files(tmp_path):
    model = pir.affine()
    (tmp_path / "__model__.json").write_text(json.dumps(model.document()))
    for name, array in model.weights.items():
        (tmp_path / name).write_bytes(pir.record(array))
    engine.assert_same(results(tmp_path, **pir.AFFINE_FEED), [pir.AFFINE_RESULT])


@pytest.mark.parametrize(("word", "value"), [("INF", np.inf), ("-INF", -np.inf), ("NaN", np.nan)])
def test_non_finite_attributes(word, value, tmp_path):
    model = pir.Model()
    model.output(model.op("full", gives=("float32", []), shape=[], value={"#": "0.a_f64", "VD": word}, dtype="float32"))
    engine.assert_same(results(model.save(tmp_path)), [np.float32(value)])


def test_outputs_follow_their_columns(tmp_path):
    model = pir.Model()
    x = model.input("x", [2])
    model.op("fetch", x, name="second", col=1)
    model.op("fetch", x, name="first", col=0)
    assert [output.name for output in pd2onnx.to_proto(model.save(tmp_path)).graph.output] == ["first", "second"]


def test_the_old_id_sees_an_in_place_write(tmp_path):
    model = pir.Model()
    doubled = model.op("add", x := model.input("x", [2]), x)
    before = model.op("tanh", doubled)
    model.op("relu_", doubled)
    model.output(before)
    model.output(doubled)
    expected = [np.tanh(np.float32([-2, 2])), np.float32([0, 2])]
    engine.assert_same(results(model.save(tmp_path), x=np.float32([-1, 1])), expected)


def test_recorded_shapes_are_only_hints(tmp_path):
    model = pir.Model()
    model.output(model.op("relu", model.input("x", [-1]), gives=("float32", [1, 1])))
    engine.assert_same(results(model.save(tmp_path), x=X), [X])
