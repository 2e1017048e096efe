"""The rule that a refusal prints works once it has a formula, and an op can be left to an engine."""

import json

import numpy as np
import pytest

import pd2onnx
from tests.legacy.handmade import Model
from tests.support import engine, pir
from tests.support.command import pd2onnx as command

X = np.float32([[-1, 2]])
ROW = ("float32", [1, 2])


def spec(folder, text):
    (folder / "rules.yaml").write_text(text, encoding="utf-8")
    return [folder / "rules.yaml"]


def completed(model, formula):
    with pytest.raises(pd2onnx.ConversionError) as caught:
        pd2onnx.to_proto(model)
    return spec(model.parent, str(caught.value).partition("--spec:")[2].replace("...", formula))


def assert_gives(model, specs, *expected):
    engine.assert_runs_as(pd2onnx.to_proto(model, specs=specs, strict=True), [{"x": X}], [expected])


def listed(model, *members):
    whole = model.op("0.combine", *members)
    model.ops[-1]["O"][0]["TT"] = {"#": "0.t_vec", "D": [pir.tensor_type(*model.types[each]) for each in members]}
    return whole


@pytest.mark.parametrize(
    ("name", "variable"),
    [("_gain", "gain_"), ("lambda", "lambda_"), ("g", "g_"), ("@a.b@", "a_b_"), ("x0", "x0"), ("on", "on")],
)
def test_any_name_of_an_attribute(name, variable, tmp_path):
    model = pir.Model()
    model.output(model.op("3.scaled", model.input("x", [1, 2]), **{name: 3.0}))
    graph = model.save(tmp_path)
    assert_gives(graph, completed(graph, f"x0{'_' * (name == 'x0')} * {variable}"), X * 3)


def test_two_attributes_cannot_share_a_variable(tmp_path):
    with pytest.raises(pd2onnx.ConversionError, match="'_a' is declared twice"):
        pd2onnx.supported_ops(specs=spec(tmp_path, "f: {inputs: [x], attrs: [_a, a_], emit: x * a_}"))


def test_the_rule_fits_each_use_of_the_op(tmp_path):
    model = pir.Model()
    x = model.input("x", [1, 2])
    first = model.op("3.total", listed(model, x, x), 0, gain=2)
    model.output(model.op("3.total", listed(model, first), x, gain=0.5))
    graph = model.save(tmp_path)
    assert_gives(graph, completed(graph, "sum(x0) * gain + (0 if x1 is None else x1)"), X * 3)


def legacy_blend(folder):
    """As Paddle saves a custom op: its slots are sorted, whatever the order of its definition."""
    model = Model(x=ROW)
    model.apply("scale", {"X": "x"}, "doubled", shape=[1, 2], scale=2.0)
    for name in "ab":
        model.declare(name, *ROW)
    model.op("blend", {"Gain": "doubled", "Parts@VECTOR": "x"}, {"Difference": "a", "Sum": "b"}, gain=3.0)
    return model.fetch("b", "a").save(folder)


def test_a_legacy_op_has_its_operands_by_name(tmp_path):
    model = legacy_blend(tmp_path)
    assert_gives(model, completed(model, "gain_ * gain - parts[0], gain_ + parts[0]"), X * 3, X * 5)


def test_an_order_that_may_be_that_of_the_other_format_is_shown(tmp_path):
    rules = spec(tmp_path, "blend: {inputs: [x0, x1], attrs: [gain], emit: 'x0 * gain - x1, x0 + x1'}")
    operands, results = pd2onnx.convert(legacy_blend(tmp_path), tmp_path / "out.onnx", specs=rules).warnings
    assert "x0 is Gain, x1 is Parts@VECTOR" in operands and "Difference, Sum" in results


def signature(model):
    (node,) = (node for node in model.graph.node if node.domain == "my")
    types = {each.name: each.type.tensor_type for each in (*model.graph.value_info, *model.graph.output)}
    return len(node.input), [(types[name].elem_type, len(types[name].shape.dim)) for name in node.output]


@pytest.mark.parametrize("body", ["domain: my, onnx: Op", "emit: \"custom('my', 'Op', parts, x)\""])
def test_a_domain_takes_lists_and_gives_results_that_nothing_reads(body, tmp_path):
    model = pir.Model()
    x = model.input("x", [1, 2])
    model.op("3.mine", listed(model, x, x), x, gives=("int64", []))
    whole = model.result(*ROW) | {"TT": {"#": "0.t_vec", "D": [pir.tensor_type(*ROW)] * 2}}
    model.ops[-1]["O"].append(whole)
    model.output(model.op("0.slice", whole["%"], index=1))
    rules = spec(tmp_path, f"mine: {{inputs: [parts: list, x], {body}}}")
    converted = pd2onnx.to_proto(model.save(tmp_path), specs=rules)
    assert signature(converted) == (3, [(7, 0), (1, 2), (1, 2)])


def test_a_domain_gives_several_results_of_a_legacy_op(tmp_path):
    rules = spec(tmp_path, "legacy.blend: {inputs: [parts: list, gain_], domain: my, onnx: Op, rename: {gain: gain}}")
    assert signature(pd2onnx.to_proto(legacy_blend(tmp_path), specs=rules)) == (2, [(1, 2), (1, 2)])


@pytest.mark.parametrize("is_legacy", [False, True])
def test_another_rank_than_paddle_recorded(is_legacy, tmp_path):
    old = Model(x=ROW)
    old.apply("relu", {"X": "x"}, "y", shape=[1, 2])
    model = old.fetch("y").save(tmp_path) if is_legacy else pir.affine().save(tmp_path)
    rules = spec(tmp_path, "relu: {inputs: [x], emit: 'Unsqueeze(x, [0])'}")
    message = r"Paddle records a result of rank 2, but the rule gives rank 3 \(rule at .*rules.yaml:1\)"
    with pytest.warns(UserWarning, match=message):
        pd2onnx.to_proto(model, specs=rules)
    with pytest.raises(pd2onnx.ConversionError, match=message):
        pd2onnx.to_proto(model, specs=rules, strict=True)


def test_ops_shows_a_users_rule(tmp_path):
    rules = spec(tmp_path, "twice: {inputs: [x], emit: Relu(x) * 2}")
    assert set(pd2onnx.supported_ops(specs=rules)) - set(pd2onnx.supported_ops()) == {"twice"}
    shown = json.loads(command("ops", "twice", "--spec", *rules, "--json").stdout)
    assert shown["source"].endswith("rules.yaml:1") and "g.Relu(x) * 2" in shown["lowering"]
