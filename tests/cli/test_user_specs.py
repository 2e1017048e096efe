"""`--spec`: users' own rules."""

import inspect
import textwrap
from pathlib import Path

import numpy as np
import onnx
import pytest

import pd2onnx as package
from pd2onnx_codegen.vocabulary import PUBLIC_HELPERS, helper_functions
from tests.support import engine, pir
from tests.support.command import pd2onnx

X = np.float32([[-1, 2]])


@pytest.fixture
def graph(tmp_path):
    model = pir.Model()
    model.output(model.op("3.scaled_relu", model.input("x", [-1, 2]), gain=3.0))
    return model.save(tmp_path)


def spec(graph, text, name="rules.yaml"):
    path = graph.with_name(name)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def rule(emit):
    return f"scaled_relu:\n  inputs: [x]\n  skip: {{gain: tested apart}}\n  emit: >\n    {emit}\n"


def test_the_printed_skeleton_becomes_a_working_rule(graph, tmp_path):
    refusal = pd2onnx(graph, cwd=tmp_path, expect=1).stderr
    skeleton = refusal.partition("--spec:")[2]
    pd2onnx(graph, "--spec", spec(graph, skeleton.replace("...", "Relu(x0) * gain")), cwd=tmp_path)
    engine.assert_runs_as(onnx.load(tmp_path / "model.onnx"), [{"x": X}], [[np.float32([[0, 6]])]])


def test_a_rule_replaces_a_built_in_one_for_that_call_only(tmp_path):
    graph = pir.affine().save(tmp_path)
    rules = spec(graph, "version: 1\nrelu: {inputs: [x], emit: -pd.relu(x)}")
    engine.assert_runs_as(package.to_proto(graph, specs=[rules]), [pir.AFFINE_FEED], [[-pir.AFFINE_RESULT]])
    engine.assert_runs_as(package.to_proto(graph), [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])


@pytest.mark.parametrize(
    "text",
    [
        "scaled_relu: {inputs: [x], domain: com.microsoft, onnx: QuickGelu, rename: {gain: alpha}}",
        "custom_op.scaled_relu:\n inputs: [x]\n attrs: [gain]\n"
        " emit: custom('com.microsoft', 'QuickGelu', x, alpha=gain, like=x)",
    ],
)
def test_an_op_of_a_custom_domain(text, graph):
    model = package.to_proto(graph, specs=[spec(graph, text)])
    assert [(node.domain, node.op_type) for node in model.graph.node] == [("com.microsoft", "QuickGelu")]
    engine.assert_runs_as(model, [{"x": X}], [[X / (1 + np.exp(-3 * X))]])


def test_a_formula_hides_a_helper_of_its_name(graph):
    rules = spec(graph, "define: {wanted(x): x * 2}\n" + rule("wanted(x)"))
    engine.assert_runs_as(package.to_proto(graph, specs=[rules]), [{"x": X}], [[X * 2]])


def test_a_spec_gives_the_same_bytes_however_it_was_saved(graph):
    clean = rule("Relu(x) * 3")
    texts = (clean, "\ufeff" + clean, clean.replace("\n", "\r\n"), clean.replace("  ", "      "))
    paths = [spec(graph, text, f'规则 """ \\N {index}.YAML') for index, text in enumerate(texts)]
    assert len({package.to_proto(graph, specs=[path]).SerializeToString() for path in paths}) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rule("Rellu(x)"), "rules.yaml:4: unknown ONNX op 'Rellu'"),
        (rule("(x, __import__('os'))"), "rules.yaml:4: unknown function '__import__'"),
        (rule("x.__class__"), "rules.yaml:4: forbidden syntax"),
        (rule("x * recorded_rank()"), "rules.yaml:1: 'recorded_rank' is internal"),
        ("scaled_relu: {inputs: [x], pattern: tensor_arrays.length}", "'length' is internal"),
        ("version: 2\n" + rule("x"), "rules.yaml:1: format version 2 is not supported"),
        (rule("x * x.shape[5]"), "the rule at .*rules.yaml:1 failed: IndexError"),
        (rule("x.rank"), "a result must be a tensor, not int"),
        (rule("x * len(range(10 ** 12))"), "more than 100000 entries"),
        (rule("x * 9 ** 9 ** 9"), "more than 4096 bits"),
        (rule("x * len([0] * 10 ** 12)"), "more than 100000 entries"),
        (rule("x * len([0 for a in range(9999) for b in range(9999)])"), "more than 100000 steps"),
        ("a: &a0 [1]\n" + "".join(f"b{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "expands to more than"),
        ("#" * (2 << 20), "larger than 1 MB"),
        ("[" * 100_000, "nested more than|nesting depth"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_are_conversion_errors(text, cause, graph):
    with pytest.raises(package.ConversionError, match=cause):
        package.to_proto(graph, specs=[spec(graph, text)])


def test_a_stored_version_1_spec_still_opens(graph):
    """That file uses every key and every public helper, by keyword. It may grow, but never change."""
    stored = Path(__file__).with_name("version_1_spec.yaml")
    engine.assert_runs_as(package.to_proto(graph, specs=[stored]), [{"x": X}], [[np.float32([[0, 6]])]])
    text = stored.read_text() + stored.with_name("version_1_rewrites.yaml").read_text()
    for name in PUBLIC_HELPERS:
        assert f"{name}(" in text
        parameters = helper_functions()[name].signature.parameters.values()
        named = [p.name for p in parameters if p.name != "g" and p.kind is inspect.Parameter.POSITIONAL_OR_KEYWORD]
        assert [parameter for parameter in named if f"{parameter}=" not in text] == []
