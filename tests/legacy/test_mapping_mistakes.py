"""A mistake in specs/legacy/ stops the build with its file, its line and its cause."""

import pytest

from pd2onnx_codegen.build import generate
from pd2onnx_codegen.mistakes import SpecError

RULES = """
shift: {inputs: [x], attrs: [amount: float], emit: x + amount}
bump_: {inputs: [x], emit: x + 1}
"""
CASES = [
    ("shift:\n  taek: {}", 2, "unknown key 'taek'; did you mean 'take'?"),
    ("old: {op: shfit}", 1, "unknown Paddle op 'shfit'; did you mean 'shift'?"),
    ("shift: {also: [old]}", 1, "unknown Paddle op 'old'"),
    ("shift:\n  take: {amuont: by}", 2, "unknown operand or attribute of shift 'amuont'; did you mean 'amount'?"),
    ("shift:\n  set: {y: 1}", 2, "unknown operand or attribute of shift 'y'"),
    ("shift:\n  take: {x: A B}", 2, "'A B' is not a name"),
    ("shift:\n  take: {amount: by}\n  defaults: {amount: 1.0}", 3, "unknown attribute 'amount'"),
    ("shift:\n  skip: {fast: }", 2, "expected a reason for skipping 'fast'"),
    ("shift:\n  outputs: [Out**]", 2, "'Out*' is not a name"),
    ("shift:\n  pointwise: maybe", 2, "expected true or false"),
    ("shift:\n  cases:\n    - {}\n    - {}", 3, "every case but the last needs 'when'"),
    ("shift:\n  cases:\n    - {when: amount}", 3, "the last has none"),
    ("shift:\n  cases:\n    - {when: a and b}\n    - {}", 3, "a condition is"),
    ("shift: {}\nold: {op: shift, also: [shift]}", 2, "defined twice, first at specs/legacy/ops.yaml:1"),
    ("shift: {}\nrefused: {too old: [shift]}", 2, "defined twice"),
    ("shift: {}\ndefaults:\n  shfit: {amount: 1}", 3, "unknown legacy op 'shfit'; did you mean 'shift'?"),
    ("bump: {op: bump_}", 1, "bump_ writes in place"),
]


def generate_with(root, file, text):
    (root / "specs/legacy/rules").mkdir(parents=True)
    (root / "specs/ops").mkdir()
    (root / "specs/releases").mkdir()
    (root / "specs/ops/rules.yaml").write_text(RULES)
    (root / file).write_text(text)
    return generate(root)


@pytest.mark.parametrize(("text", "line", "cause"), CASES, ids=[cause for *_, cause in CASES])
def test_a_mistake_is_named(text, line, cause, tmp_path):
    with pytest.raises(SpecError) as caught:
        generate_with(tmp_path, "specs/legacy/ops.yaml", text)
    (message,) = str(caught.value).splitlines()
    assert message.startswith(f"specs/legacy/ops.yaml:{line}: ")
    assert cause in message


def test_a_legacy_rule_says_so_in_its_name(tmp_path):
    with pytest.raises(SpecError, match=r"rules/old.yaml:1: a legacy rule's name starts with 'legacy\.'"):
        generate_with(tmp_path, "specs/legacy/rules/old.yaml", "mul: {inputs: [x], emit: x}")


def test_the_operator_table_shows_legacy_names(tmp_path):
    files = generate_with(tmp_path, "specs/legacy/ops.yaml", "move: {op: shift, also: [move_v2]}")
    assert "| `shift` | `move`, `move_v2` |" in files["docs/operators.md"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shfit: {when: amount}", "unknown Paddle op 'shfit'; did you mean 'shift'?"),
        ("shift: {when: amount, op: old}", "unknown Paddle op 'old'"),
        ("shift: {op: bump_}", "a change needs 'when', or 'before' and 'because'"),
        ("shift: {before: 2.0}", "a change needs 'when', or 'before' and 'because'"),
        ("shift: {before: two, because: so}", "expected a release such as"),
        ("shift: {before: 2.0, because: so, set: {amount: 1}}", "has a rule of its own"),
        ("shift: {before: 2.0, because: so, op: bump_}", "bump_ must have the operands and attributes of shift"),
        ("shift, shift: {when: amount}", "listed twice"),
        ("{shift: {when: a, op: bump_}, bump_: {when: a, op: shift}}", "these ops change into one another"),
        ("pir: {first: [3.0]}", "'first' is not a version number"),
        ("op_versions: [{least: {shift: 1}}]", "expected at least one release"),
    ],
)
def test_a_mistake_in_the_history_is_named(text, cause, tmp_path):
    with pytest.raises(SpecError) as caught:
        generate_with(tmp_path, "specs/releases/changes.yaml", text)
    assert any(
        line.startswith("specs/releases/changes.yaml:1: ") and cause in line for line in str(caught.value).splitlines()
    )
