"""A mistake in a spec stops the build with its file, its line and its cause."""

import textwrap

import pytest

from pd2onnx_codegen.build import generate
from pd2onnx_codegen.mistakes import SpecError


def mistakes_in(root, **specs):
    (root / "specs/ops").mkdir(parents=True)
    for name, text in specs.items():
        (root / "specs/ops" / f"{name}.yaml").write_text(textwrap.dedent(text).lstrip("\n"))
    with pytest.raises(SpecError) as caught:
        generate(root)
    return str(caught.value).splitlines()


def rule(*lines):
    """The given lines start on line 3."""
    return "\n  ".join(["op:", "inputs: [x]", *lines])


CASES = [
    (rule("onnx: Relu", "exampels: []"), 4, "unknown key 'exampels'; did you mean 'examples'?"),
    (rule("onnx: Relu", "onnx: Tanh"), 4, "duplicate key 'onnx', first on line 3"),
    (rule("onnx: Rellu"), 3, "unknown ONNX op 'Rellu'; did you mean 'Relu'?"),
    (rule("onnx: Elu", "rename: {a: alhpa}"), 3, "unknown attribute of Elu 'alhpa'; did you mean 'alpha'?"),
    (rule("emit: Relu(x, x)"), 3, "Relu cannot take 2 inputs"),
    (rule("emit: Concat(x, x)"), 3, "Concat needs the attribute 'axis'"),
    (rule("emit: x + y"), 3, "unknown name 'y'"),
    (rule("emit: reshap(x, [1])"), 3, "unknown function 'reshap'; did you mean 'reshape'?"),
    (rule("emit: reshape(x)"), 3, "bad call of reshape: missing a required argument: 'shape'"),
    (rule("attrs: [alpha]", "emit: x"), 3, "the attribute 'alpha' is declared and never used"),
    (rule("emit: SequenceEmpty()"), 2, "the operand 'x' is declared and never used"),
    (rule("let: {y: x * 2}", "emit: x"), 3, "'y' is defined and never used"),
    (rule("let: {x: x * 2}", "emit: x"), 3, "'x' is already defined"),
    (rule("attrs: [a: integer]", "emit: x * a"), 3, "unknown type 'integer'"),
    (rule("attrs: [a]", "skip: {a: harmless}", "emit: x * a"), 1, "'a' is declared twice"),
    (rule("skip: {a: }", "emit: x"), 3, "expected a reason for skipping 'a'"),
    (rule("lower:", "- emit: x", "- emit: -x"), 5, "unreachable branch: the one on line 4 is taken first"),
    (
        rule("lower:", "- {when: x.rank == 1, emit: x}", "- {when: x.dtype == 'bool' and x.rank == 1, emit: x}"),
        5,
        "unreachable branch: the one on line 4 is taken first",
    ),
    (rule("lower:", "- {when: False, emit: x}"), 4, "unreachable branch: its guard never holds"),
    (rule("lower:", "- {when: x > 0, emit: x}"), 4, "a guard is decided at conversion time"),
    (rule("emit: Where(x == 0, x, x)"), 3, "for tensors use Equal"),
    (rule("pattern: nowhere.nothing"), 3, "unknown pattern 'nowhere.nothing'"),
    (rule("pattern: tensor_arrays.write"), 3, "the pattern tensor_arrays.write does not fit this rule"),
    (rule("emit: x", "pattern: tensor_arrays.length"), 1, "expected exactly one of emit, pattern, refuse, lower"),
    (rule("emit: pd.missing(x)"), 3, "unknown Paddle op 'missing'"),
    (rule("emit: pd.op(x)"), 1, "recursion is not allowed"),
    (rule("emit: f(x)") + "\ndefine:\n  f(a): f(a)", 5, "recursion is not allowed"),
    (rule("emit: x") + "\ndefine:\n  f(a): a", 5, "the formula 'f' is never used"),
    (rule("emit: x.builder"), 3, "forbidden syntax: '.builder'"),
    (rule("emit: x.shape.count(1)"), 3, "forbidden syntax: a call of x.shape.count"),
    (rule("emit: '[x, lambda: 1]'"), 3, "forbidden syntax: lambda"),
    (rule("emit: (x, f'{x}')"), 3, "forbidden syntax"),
    (rule("emit: (x, (y := 1))"), 3, "forbidden syntax"),
    (rule("emit: (x, open('secret'))"), 3, "unknown function 'open'"),
    (rule("emit: (x, __import__('os'))"), 3, "unknown function '__import__'"),
    (rule("let: {y: Add(x, x)}", "emit: y"), 3, "YAML splits at a comma, so quote it"),
    (rule("emit: [x]"), 3, "expected an expression; quote one that starts with ["),
    (rule("emit: !!python/name:os.system x"), 3, "YAML tags are not allowed"),
    (rule("emit: a: b"), 3, "invalid YAML"),
    ("op:\n  onnx: SequenceEmpty", 1, "a rule needs 'inputs'"),
    ("version: 2\n" + rule("emit: x"), 1, "format version 2 is not supported"),
    ('version: "1"\n' + rule("emit: x"), 1, "format version '1' is not supported"),
]


@pytest.mark.parametrize(("spec", "line", "cause"), CASES, ids=[case[2][:40] for case in CASES])
def test_mistake(spec, line, cause, tmp_path):
    found = mistakes_in(tmp_path, family=spec)
    assert any(entry.startswith(f"specs/ops/family.yaml:{line}: ") and cause in entry for entry in found), found


def test_all_mistakes_are_reported_in_one_run(tmp_path):
    first = """
        relu:
          inputs: [x]
          onnx: Rellu
        tanh:
          inputs: [x]
          emit: Tanh(x) * y
          colour: red
    """
    assert mistakes_in(tmp_path, a=first, b=rule("emit: x", "also: [relu]")) == [
        "specs/ops/a.yaml:3: unknown ONNX op 'Rellu'; did you mean 'Relu'?",
        "specs/ops/a.yaml:6: unknown name 'y'",
        "specs/ops/a.yaml:7: unknown key 'colour'",
        "specs/ops/b.yaml:1: the op 'relu' is defined twice, first at specs/ops/a.yaml:1",
    ]
