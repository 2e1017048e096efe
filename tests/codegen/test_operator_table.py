"""The operator table says which rules reach Python, by whatever way."""

import pytest

from pd2onnx_codegen.build import generate

SPECS = {
    "first": """
define:
  widened(x, axes): {pattern: axes.insert_in_turn}
  widened_once(x): widened(x, [1])
  doubled(x): x * 2
plain: {inputs: [x], also: [plain_twin], emit: doubled(flatten(x))}
with_helper: {inputs: [x], emit: "whole_power(x, 3)"}
with_pattern: {inputs: [x, axis: sizes], pattern: axes.insert_in_turn}
through_formulas: {inputs: [x], emit: widened_once(x)}
for_complex: {inputs: [x], emit: x, complex: widened_once(real(x))}
""",
    "second": """
through_plain_rule: {inputs: [x], emit: pd.plain_twin(x)}
through_helper_rule: {inputs: [x], emit: pd.with_helper(x)}
through_rule: {inputs: [x], emit: pd.through_formulas(x)}
through_rules: {inputs: [x], emit: "whole_power(pd.through_rule(x), 2)"}
""",
}


def test_each_rule_is_labelled_and_counted(tmp_path):
    (tmp_path / "specs/ops").mkdir(parents=True)
    for name, text in SPECS.items():
        (tmp_path / f"specs/ops/{name}.yaml").write_text(text)
    lines = generate(tmp_path)["docs/operators.md"].splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:]] for line in lines if line.startswith("| ")]

    assert {row[0].replace("`", ""): row[2] for row in rows if row[0].startswith("`")} == {
        "plain, plain_twin": "YAML",
        "through_plain_rule": "YAML",
        "with_helper": "YAML, internal helpers",
        "through_helper_rule": "YAML, internal helpers",
        "with_pattern": "Python",
        "through_formulas": "Python",
        "for_complex": "Python",
        "through_rule": "Python",
        "through_rules": "Python",
    }
    counts = {row[0]: int(row[1]) for row in rows if row[1].isdigit()}
    assert counts == {"YAML": 3, "YAML, internal helpers": 2, "Python": 5}


def test_a_remark_of_several_lines_stays_in_its_row(tmp_path):
    (tmp_path / "specs/ops").mkdir(parents=True)
    (tmp_path / "specs/ops/family.yaml").write_text("op:\n  inputs: [x]\n  emit: x\n  limits: >\n    one\n    two\n")
    assert generate(tmp_path)["docs/operators.md"].splitlines()[-1].endswith("| one two |")


@pytest.mark.parametrize(
    ("keys", "lowering"),
    [
        ("emit: 'swap_axes(x, 0, 1) @ flatten(y)'", "MatMul, `flatten()`, `swap_axes()`"),
        ("emit: x @ y, complex: real(x) + Abs(imag(y))", "MatMul"),
        ("emit: 'Where(x < y, -x, y) * (x.rank + 1)'", "Less, Mul, Neg, Where"),
        ("emit: x | y", "`\\|`"),
        ("emit: 'x, y'", "No op of its own"),
    ],
)
def test_a_lowering_names_what_its_operators_emit(keys, lowering, tmp_path):
    (tmp_path / "specs/ops").mkdir(parents=True)
    (tmp_path / "specs/ops/family.yaml").write_text(f"op: {{inputs: [x, y], {keys}}}")
    assert f"| {lowering} |" in generate(tmp_path)["docs/operators.md"].splitlines()[-1]
