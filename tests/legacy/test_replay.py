"""The rules' examples, exported and run by Paddle 2.6."""

import traceback
from collections import Counter
from pathlib import Path

import pytest
import yaml

from pd2onnx_codegen.build import load_legacy_rules, load_specs
from pd2onnx_codegen.mistakes import Mistakes
from tests.legacy.handmade import DROPPED
from tests.support.child import ChildError
from tests.support.command import ROOT
from tests.support.example import Example

HERE = Path(__file__).parent
BATCHES = 4

LEGACY_RULES = [rule for family in load_legacy_rules(ROOT, Mistakes()) for rule in family.rules]
RULES = [rule for family in load_specs(ROOT, Mistakes()) for rule in family.rules]
EXAMPLES = [
    (rule.names[0], *example)
    for rule in RULES
    for example in rule.examples
    if not {"refused", "training"} & example[1].keys()
]
MORE_EXAMPLES = yaml.safe_load((HERE / "examples.yaml").read_text())
DIFFERENCES = yaml.safe_load((HERE / "differences.yaml").read_text())
BEYOND_PADDLE2 = Counter(yaml.safe_load((HERE / "beyond_paddle2.yaml").read_text()))
# These have no example, since Paddle 2.6 cannot write them.
HANDMADE = {f"legacy.{op}" for op in ("at_least_1d", "stored_levels", *DROPPED)}
HANDMADE |= {f"legacy.{op}" for op in ("narrow_sum", "truncated_floordiv", "truncated_mod")}  # as those of paddle1.yaml
HANDMADE |= {f"legacy.{op}" for op in ("narrow_rank_atol_rtol", "range_v2", "squeeze_or_wait", "softmax_of_squeezed")}
HANDMADE |= {
    r.names[0]
    for r in LEGACY_RULES
    if r.place.file.endswith(("_steps.yaml", "_search.yaml", "paddle1.yaml", "lod_boxes.yaml", "lite.yaml"))
}


@pytest.mark.parametrize("rule", LEGACY_RULES, ids=lambda rule: rule.names[0])
def test_legacy_rule(rule, paddle2, tmp_path, opsets):
    assert bool(rule.examples) == (rule.names[0] not in HANDMADE)
    for index, (_, entry) in enumerate(rule.examples):
        for dynamic in Example.parse(entry).modes:
            _, warned = paddle2.check(entry, tmp_path / f"{index}_{dynamic}", dynamic, [o for o in opsets if o >= 11])
        assert entry["warns"] in warned if "warns" in entry else not warned


@pytest.mark.parametrize("entry", MORE_EXAMPLES, ids=lambda entry: entry["call"][:40])
def test_op_without_a_current_function(entry, paddle2, tmp_path):
    paddle2.check(entry, tmp_path / "model")


@pytest.mark.parametrize("batch", range(BATCHES))
def test_examples_of_current_rules(batch, paddle2, tmp_path):
    ops = sorted({op for op, *_ in EXAMPLES})[batch::BATCHES]
    failures, beyond = [], Counter()
    for index, (op, place, entry) in enumerate(EXAMPLES):
        if op not in ops or any(text in " ".join(map(str, entry.values())) for text in DIFFERENCES.get(op, ())):
            continue
        try:
            paddle2.check(entry, tmp_path / str(index), dynamic=Example.parse(entry).modes[-1])
        except ChildError:
            beyond[op] += 1
        except Exception as error:
            failures.append(f"{place}: {''.join(traceback.format_exception_only(error))[-600:]}")
    failures += [
        f"Paddle 2.6 fails on {beyond[op]} examples of {op}, and beyond_paddle2.yaml allows {BEYOND_PADDLE2[op]}"
        for op in beyond - BEYOND_PADDLE2
    ]
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
