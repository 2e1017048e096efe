"""Runs under an earlier release of Paddle 3: the examples of each op that has changed since, and its legacy files."""

import paddle
import pytest

from pd2onnx.op_type_lookup import TABLE
from pd2onnx_codegen.build import load_legacy_rules, load_specs
from pd2onnx_codegen.mistakes import Mistakes
from tests.support import engine, real_paddle
from tests.support.command import ROOT
from tests.support.conversion import convert_with_warnings
from tests.support.example import Example

CHANGES = {op: change for op, change in TABLE.history.changes.items() if not 0 < change.before < 3_000_000}
CHANGED = {*CHANGES, *(change.target for change in CHANGES.values())}
RULES = [rule for load in (load_specs, load_legacy_rules) for family in load(ROOT, Mistakes()) for rule in family.rules]
EXAMPLES = [
    entry
    for rule in RULES
    for _, entry in rule.examples
    if CHANGED.intersection(rule.names) and not {"refused", "expect", "warns"} & entry.keys()
    if "atol=1e-12" not in entry["call"]  # 3.0 takes so small a tolerance for none
]
CALLS = [
    "paddle.bitwise_left_shift(i, i % 3), paddle.bitwise_right_shift(i, i % 3), paddle.copysign(x, -x)",
    "paddle.gammaln(x.abs()), paddle.round(x, 1)",
    "F.lp_pool2d(x, 2, 2), F.fractional_max_pool2d(x, 3, random_u=0.3, return_mask=True)",
    "F.fractional_max_pool3d(x.unsqueeze(1), 2, random_u=0.5), paddle.incubate.nn.functional.swiglu(x, x)",
    "paddle.reduce_as(x, x[0]), paddle.linalg.matrix_rank(x[0], atol=0.5)",
    "F.interpolate(x, scale_factor=1.3, mode='bilinear'), F.hardshrink(x.round() / 2)",
]


def check(entry, prefix):
    example = Example.parse(entry)
    real_paddle.export_example(example, prefix, example.modes[-1])
    feeds = example.feeds(example.modes[-1])
    model, _ = convert_with_warnings(prefix)
    engine.assert_runs_as(model, feeds, real_paddle.run_saved(prefix, feeds), entry.get("tolerance"))


@pytest.mark.parametrize("entry", EXAMPLES, ids=lambda entry: entry["call"][:50])
def test_an_op_means_what_it_did(entry, tmp_path):
    try:
        real_paddle.export_example(Example.parse(entry), tmp_path / "trial", False)
    except TypeError:
        pytest.skip("this release lacks the op for this dtype")
    check(entry, tmp_path / "model")


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[:50])
def test_new_ops_in_the_legacy_format(call, tmp_path):
    tensors = {"i": "int32[N, 3]"} if "(i" in call else {}
    with paddle.pir_utils.OldIrGuard():
        check({"call": call, "x": "float32[N, 3, 10, 6]"} | tensors, tmp_path / "model")
    assert (tmp_path / "model.pdmodel").exists()
