"""Every rule's examples, against real Paddle and real ONNX Runtime. Select with `-k 'family-op'`."""

import traceback
from pathlib import Path

import pytest

from pd2onnx_codegen.build import load_specs
from pd2onnx_codegen.mistakes import Mistakes
from pd2onnx_runtime.fit.errors import UnsupportedOpset
from tests.support import real_paddle
from tests.support.conversion import convert_with_warnings
from tests.support.replay import check_example

FAMILIES = load_specs(Path(__file__).parents[2], Mistakes())
RULES = [
    pytest.param(rule, id=f"{family.name}-{rule.names[0]}")
    for family in FAMILIES
    for rule in family.rules
    if "." not in rule.names[0]  # no Python call writes another dialect: see tests/optimized and tests/custom_ops
]


def converts(prefix, opset):
    try:
        convert_with_warnings(prefix, opset)
    except UnsupportedOpset:
        return False
    return True


@pytest.mark.parametrize("rule", RULES)
def test_examples_agree_with_paddle(rule, tmp_path, opsets):
    failures, signatures = [], {}
    for index, (place, entry) in enumerate(rule.examples):
        try:
            prefixes = check_example(entry, tmp_path / str(index), opsets)
        except (Exception, pytest.fail.Exception) as error:
            failures.append(f"{place}: {''.join(traceback.format_exception_only(error))[-1500:]}")
            continue
        if "opset" in entry and all(converts(prefix, entry["opset"] - 1) for prefix in prefixes):
            failures.append(f"{place}: it also converts below the opset that it states")
        found = {op: names for prefix in prefixes for op, names in real_paddle.operand_names(prefix).items()}
        own = {name: found[op] for name in rule.names for op in (name, f"{name}_") if op in found}
        if not own:
            failures.append(f"{place}: the example does not use this op, only {sorted(found)}")
        signatures |= own
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
    assert sorted(signatures) == sorted(rule.names), "each op of a rule needs an example"
    for op, names in signatures.items():
        assert names in (None, [operand.name for operand in rule.inputs]), f"Paddle's operands of {op} are {names}"


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_built_in_attributes_have_types(family):
    assert [f"{attr.place}: {attr.name}" for rule in family.rules for attr in rule.attrs if attr.kind == "any"] == []
