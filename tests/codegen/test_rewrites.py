"""The project's own rewrites and engines: what the build refuses, and what it gives."""

import textwrap

import pytest

from pd2onnx_codegen.build import generate
from pd2onnx_codegen.mistakes import SpecError

EXAMPLES = 'examples: [{x: "float32[2]"}]'
ENGINE = "engine:\n  name: npu\n  ops: {Relu: any}\n  "


def generated(root, files):
    for name, text in files.items():
        (path := root / "specs" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
    return generate(root)


def rewrite(*keys):
    return "rewrites:\n  - " + "\n    ".join(keys) + "\n"


def test_one_entry_is_all_that_a_rewrite_needs(tmp_path):
    files = generated(tmp_path, {"optimizations/twice.yaml": rewrite("match: Relu(y := Relu(x))", "emit: y", EXAMPLES)})
    module = {}
    exec(files["generated/pd2onnx/optimizations/twice.py"], module)
    assert {op: [each.source for each in found] for op, found in module["REWRITES"].items()} == {
        "Relu": ["specs/optimizations/twice.yaml:2"]
    }
    assert 'FUSIONS: list[str] = ["twice"]' in files["generated/pd2onnx/rewrite_lookup.py"]


@pytest.mark.parametrize(
    ("files", "mistake"),
    [
        ({"optimizations/a.yaml": rewrite("match: Relu(x)", "emit: x")}, "a.yaml:2: a rewrite needs 'examples'"),
        ({"optimizations/a.yaml": rewrite("emit: 1", EXAMPLES)}, "a.yaml:2: a rewrite needs 'match'"),
        (
            {"optimizations/a.yaml": rewrite("match: Relu(x)", "when: opset > 9", "emit: x", EXAMPLES)},
            "a.yaml:3: unknown name 'opset'",
        ),
        ({"optimizations/a.yaml": rewrite("match: Relu(x)", "below: 11", "emit: x", EXAMPLES)}, "unknown key 'below'"),
        ({"expansions/a.yaml": rewrite("match: Relu(x)", "below: 99", "emit: x", EXAMPLES)}, "expected an opset"),
        ({"expansions/a.yaml": rewrite("match: Relu", "pattern: no.such", EXAMPLES)}, "unknown pattern 'no.such'"),
        ({"ops/a.yaml": rewrite("match: Relu(x)", "emit: x", EXAMPLES)}, "belongs in specs/optimizations"),
        (
            {
                "optimizations/a.yaml": rewrite("match: x * y", "emit: x + y", EXAMPLES),
                "optimizations/b.yaml": rewrite("match: 2 * Relu(x)", "emit: x", EXAMPLES),
            },
            "b.yaml:2: unreachable rewrite: the one at specs/optimizations/a.yaml:2 is taken first",
        ),
        (
            {
                "expansions/a.yaml": rewrite("match: Relu(x)", "emit: Max(x, 0)", EXAMPLES),
                "expansions/b.yaml": rewrite("match: Relu(x)", "when: x.rank == 2", "emit: Max(0, x)", EXAMPLES),
            },
            "b.yaml:2: unreachable rewrite",
        ),
        ({"formulas/a.yaml": "define: {abs(x): x}"}, "'abs' is a helper's name"),
        ({"formulas/a.yaml": "define: {twice(x): x * 2}"}, "the formula 'twice' is never used"),
        (
            {
                "formulas/a.yaml": "define: {twice(x): x * 2}",
                "formulas/b.yaml": "define: {twice(x): x + x}",
                "ops/c.yaml": "op: {inputs: [x], emit: twice(x)}",
            },
            "defined both at specs/formulas/a.yaml:1 and at specs/formulas/b.yaml:1",
        ),
        ({"engines/other.yaml": ENGINE}, "whose name is the file's"),
        ({"engines/npu.yaml": "engine: {name: npu}"}, "an engine needs 'ops', or 'from'"),
        ({"engines/npu.yaml": ENGINE + "from: gpu"}, "unknown engine 'gpu'"),
        ({"engines/npu.yaml": ENGINE + "from: npu"}, "start from one another"),
        ({"engines/npu.yaml": ENGINE + "sequences: 3"}, "npu.yaml:4: expected true or false"),
        ({"engines/npu.yaml": ENGINE + "opsets: 7..12"}, "expected a range of opsets within 9..23"),
        ({"engines/npu.yaml": ENGINE + "integer_bits: 0"}, "expected a number from 8 to 64"),
        ({"engines/npu.yaml": ENGINE + "control_flow: While"}, "unknown value of control_flow 'While'"),
        ({"engines/npu.yaml": ENGINE + "probed: {Rellu: any}"}, "unknown ONNX op 'Rellu'"),
        ({"engines/npu.yaml": ENGINE + "probed: {Relu: flaot32}"}, "unknown dtype 'flaot32'"),
        ({"engines/npu.yaml": ENGINE + "probed: {Resize: {mdoe: nearest}}"}, "unknown key 'mdoe'"),
        ({"engines/npu.yaml": ENGINE + f"lacks: [{{match: Relu(x), {EXAMPLES}}}]"}, "say 'because'"),
    ],
)
def test_a_mistake_stops_the_build(tmp_path, files, mistake):
    with pytest.raises(SpecError) as caught:
        generated(tmp_path, files)
    assert mistake in str(caught.value)
