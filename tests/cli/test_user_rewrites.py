"""`rewrites` in a user's spec, and formulas shared between a user's files."""

import textwrap
from pathlib import Path

import numpy as np
import onnx
import pytest

import pd2onnx
from tests.support import engine, pir
from tests.support.command import pd2onnx as command

STORED = Path(__file__).with_name("version_1_rewrites.yaml")


@pytest.fixture
def model(tmp_path):
    """relu(x * scale + shift)"""
    return pir.affine().save(tmp_path / "model")


def spec(folder, text, name="mine.yaml"):
    (folder / name).write_text(textwrap.dedent(text).lstrip("\n"))
    return folder / name


def rewrites(folder, *pairs):
    """The n-th rule is on line 2n."""
    return spec(folder, "rewrites:\n" + "".join(f"  - match: {match}\n    emit: {emit}\n" for match, emit in pairs))


def ops_after(model, *specs, **options):
    proto = pd2onnx.to_proto(model, specs=specs, **options)
    engine.assert_runs_as(proto, [pir.AFFINE_FEED], [[pir.AFFINE_RESULT]])
    return " ".join(engine.op_types(proto.graph))


def test_a_stored_spec_still_means_the_same(model):
    assert ops_after(model, STORED) == "Mul Add Max"
    assert ops_after(model, STORED, opset=12) == "Mul Add Relu"


@pytest.mark.parametrize("optimize", [True, False])
def test_rewrites_build_on_one_another(model, tmp_path, optimize):
    mine = rewrites(tmp_path, ("Max(x, 0)", "(x + Abs(x)) / 2"), ("Relu(x)", "Max(x, 0)"))
    assert ops_after(model, mine, optimize=optimize) == "Mul Add Abs Add Div"


def test_what_a_rewrite_emits_is_fitted_to_the_opset(model, tmp_path):
    mine = rewrites(tmp_path, ("Relu(x)", "Where(x >= 0, x, 0)"))
    assert "GreaterOrEqual" in ops_after(model, mine, opset=17)
    assert "GreaterOrEqual" not in ops_after(model, mine, opset=11)


def test_they_see_the_finished_graph(tmp_path):
    source = pir.Model()
    source.output(source.op("hardswish", source.input("x", [2])))
    mine = rewrites(tmp_path, ("HardSigmoid(x, alpha=1 / 6)", "Clip(x / 6 + 0.5, 0, 1)"))
    found = [pd2onnx.to_proto(source.save(tmp_path / "m"), opset=opset, specs=[mine]).graph for opset in (13, 17)]
    assert list(map(engine.op_types, found)) == [["Div", "Add", "Clip", "Mul"], ["HardSwish"]]


def test_an_attribute_that_a_pattern_leaves_out_must_have_its_default(tmp_path):
    source = pir.Model()
    x = source.input("x", [2])
    for slope in (0.01, 0.3):
        source.output(source.op("leaky_relu", x, negative_slope=slope))
    mine = rewrites(tmp_path, ("LeakyRelu(x)", "Max(x, x * 0.01)"))
    graph = pd2onnx.to_proto(source.save(tmp_path / "m"), specs=[mine]).graph
    assert engine.op_types(graph) == ["Mul", "Max", "LeakyRelu"]


def test_a_rewrite_can_emit_an_op_of_another_domain(model, tmp_path):
    mine = rewrites(tmp_path, ("Relu(a * b + c)", "custom('com.example', 'Fused', a, b, c)"))
    proto = pd2onnx.to_proto(model, specs=[mine])
    onnx.checker.check_model(proto)
    assert [(node.domain, node.op_type, len(node.input)) for node in proto.graph.node] == [("com.example", "Fused", 3)]


def test_a_rewrite_may_move_through_a_long_chain(tmp_path):
    source = pir.Model()
    x = source.input("x", [2])
    for _ in range(300):
        x = source.op("tanh", x)
    source.output(source.op("relu", x))
    proto = pd2onnx.to_proto(
        source.save(tmp_path / "m"), specs=[rewrites(tmp_path, ("Relu(Tanh(x))", "Tanh(Relu(x))"))]
    )
    assert engine.op_types(proto.graph) == ["Relu", *["Tanh"] * 300]
    assert engine.run(engine.open_session(proto), {"x": np.float32([-1, 0])})[0].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("pairs", "blamed"),
    [
        ([("Relu(x)", "Relu(x)")], ["Relu at {}:2"]),
        ([("Relu(x)", "Relu(Relu(x))")], ["Relu at {}:2"]),
        ([("a + b", "b + a")], ["Add at {}:2"]),
        ([("Relu(x)", "Max(x, 0)"), ("Max(x, 0)", "Softplus(x)"), ("Softplus(x)", "Mish(x)")], ["Softplus at {}:6"]),
        ([("Relu(x)", "Max(x, 0)"), ("Max(x, 0)", "Relu(x)")], ["Relu at {}:2", "Max at {}:4"]),
    ],
)
def test_rewrites_that_never_settle_are_refused(model, tmp_path, pairs, blamed):
    mine, output = rewrites(tmp_path, *pairs), tmp_path / "out.onnx"
    output.write_text("the old one")
    said = command(model, "-o", output, "--spec", mine, expect=1).stderr
    assert all(f"the rewrite of {text.format(mine)} never settles" in said for text in blamed)
    assert output.read_text() == "the old one"


@pytest.mark.parametrize(
    ("match", "emit", "cause"),
    [
        ("Rellu(x)", "x", "unknown ONNX op 'Rellu'; did you mean 'Relu'?"),
        ("Relu(x, y)", "x", "Relu cannot take 2 inputs"),
        ("Elu(x, alhpa=a)", "x", "unknown attribute of Elu 'alhpa'"),
        ("x", "x", "a pattern starts with an ONNX op"),
        ("abs(x)", "x", "not abs(x)"),
        ("x // 2", "x", "not x // 2"),
        ("Cast(x)", "x", "Cast needs the attribute 'to'"),
        ("Elu(x, alpha=x)", "x", "names both a tensor and an attribute"),
        ("Elu(x, **rest)", "x", "write **_"),
        ("Relu(site)", "site", "'site' cannot be used as a name"),
        ("Relu(x) + 'one'", "x", "cannot be a tensor"),
        ("sole(Relu(x))", "x", "for all their readers"),
        ("-" * 20 + "x", "x", "at most 16 ops"),
        ("Relu(x)", "y", "unknown name 'y'"),
        ("Relu(x)", "pd.relu(x)", "cannot call a Paddle op's rule"),
        ("Relu(x)", "x if wanted(0) else x", "needs a Paddle op"),
        ("Relu(x)", "hypot(x, x)", "internal to pd2onnx"),
        ("Relu(x)", "__import__('os')", "unknown function"),
        ("Relu(x)", "3", "must give 1 tensor"),
        ("Relu(x)", "flatten(x)", "turns the float32"),
        ("Relu(x)", "x > 0", "into bool"),
        ("Relu(x)", "x * [1, 2][5]", "IndexError"),
    ],
)
def test_a_mistake_names_its_place(model, tmp_path, match, emit, cause):
    mine = rewrites(tmp_path, (match, emit))
    with pytest.raises(pd2onnx.ConversionError) as caught:
        pd2onnx.to_proto(model, specs=[mine])
    assert cause in str(caught.value)
    assert f"{mine}:2" in str(caught.value) or f"{mine}:3" in str(caught.value)


@pytest.mark.parametrize(
    ("first", "later", "is_shadowed"),
    [
        ("Relu(x)", "Relu(y)", True),
        ("Relu(x)", "Relu(Tanh(x))", True),
        ("Relu(Tanh(x))", "Relu(x)", False),
        ("x + Tanh(y)", "Tanh(x) + 1", True),
        ("x - Tanh(y)", "Tanh(x) - 1", False),
        ("x * y", "x * x", True),
        ("x * x", "x * y", False),
        ("Elu(x, alpha=a)", "Elu(x)", True),
        ("Elu(x, **_)", "Elu(x, alpha=2.0)", True),
        ("Elu(x)", "Elu(x, alpha=a)", False),
        ("Elu(x, alpha=3.0)", "Elu(x, alpha=2.0)", False),
        ("Clip(x, a, b)", "Clip(x, 0)", True),
        ("Clip(x, a)", "Clip(x, a, b)", False),
        ("Relu(sole(x))", "Relu(x)", False),
        ("Relu(x)", "Relu(sole(x))", True),
    ],
)
def test_a_shadowed_rewrite_is_a_mistake(model, tmp_path, first, later, is_shadowed):
    mine = rewrites(
        tmp_path, *((pattern, "Max(y, 0)" if "x" not in pattern else "Max(x, 0)") for pattern in (first, later))
    )
    if is_shadowed:
        with pytest.raises(pd2onnx.ConversionError, match=r"yaml:4: unreachable rewrite: the one at .*yaml:2 is taken"):
            pd2onnx.inspect(model, specs=[mine])
    else:
        assert pd2onnx.inspect(model, specs=[mine])["unsupported"] == []


def test_a_guard_shadows_only_what_it_lets_pass(model, tmp_path):
    text = "rewrites:\n- {{match: Tanh(x), when: x.rank == 2, emit: x}}\n- {{match: Tanh(y), when: {}, emit: y}}"
    assert ops_after(model, spec(tmp_path, text.format("y.rank == 3"))) == "Mul Add Relu"
    with pytest.raises(pd2onnx.ConversionError, match="unreachable rewrite"):
        ops_after(model, spec(tmp_path, text.format("is_float(y) and y.rank == 2")))


def test_files_share_their_formulas(model, tmp_path):
    formulas = spec(tmp_path, "define:\n  positive(x): (x + abs(x)) / 2", "formulas.yaml")
    rule = spec(tmp_path, "relu: {inputs: [x], emit: positive(x)}")
    assert ops_after(model, rule, formulas) == "Mul Add Abs Add Div"


def test_another_files_formula_hides_no_helper(model, tmp_path):
    other = spec(tmp_path, "define: {abs(x): x * 0}\ntanh: {inputs: [x], emit: abs(x)}", "other.yaml")
    rule = spec(tmp_path, "relu: {inputs: [x], emit: (x + abs(x)) / 2}")
    assert ops_after(model, other, rule) == "Mul Add Abs Add Div"


@pytest.mark.parametrize("op", ["rewrites", "engine"])
def test_a_custom_op_may_have_the_name_of_a_section(tmp_path, op):
    source = pir.Model()
    source.output(source.op(f"3.{op}", source.input("x", [2])))
    mine = spec(tmp_path, f"{op}: {{inputs: [x], onnx: Tanh}}")
    assert engine.op_types(pd2onnx.to_proto(source.save(tmp_path / "m"), specs=[mine]).graph) == ["Tanh"]
