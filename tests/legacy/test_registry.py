"""The mapping against Paddle 2.6's own description of each op."""

import numpy as np
import pytest

from pd2onnx.op_type_lookup import TABLE
from pd2onnx_runtime.paddle.read.legacy.arguments import Matcher
from tests.legacy.handmade import DROPPED

MATCHER = Matcher(TABLE)
OPS = MATCHER.legacy.ops


@pytest.fixture(scope="module")
def registry(paddle2):
    described = paddle2.ask("registry")
    assert OPS.keys() - described.keys() == DROPPED
    return {op: described[op] for op in OPS if op not in DROPPED}


def test_every_slot_and_attribute_is_accounted_for(registry):
    unheard = {}
    for op, described in registry.items():
        known = MATCHER.known_names(OPS[op]) | {*OPS[op].required, *MATCHER.legacy.neutral}
        names = {*described["inputs"], *described["attrs"], *described["defaults"]} - known
        if names := {name for name in names if not MATCHER.is_bookkeeping(name)}:
            unheard[op] = names
    # No export fills these inputs, and a file that does is refused.
    assert unheard == {
        "conv2d_transpose": {"Bias"},
        "depthwise_conv2d_transpose": {"Bias"},
        "crop": {"Y"},
        "fused_dropout_add": {"PTensor"},
        "read_from_array": {"X_W"},
    }


def test_lists_of_sizes_are_marked(registry):
    wrong = {
        (op, source)
        for op, described in registry.items()
        for case in OPS[op].cases
        for operand, kind in TABLE.rule(case.target).operands.items()
        for source in case.take.get(operand, ())
        if kind.endswith("sizes") and source.endswith("*") != (source.removesuffix("*") in described["lists"])
    }
    assert wrong == set()


def test_output_slots_exist(registry):
    for op, described in registry.items():
        default = described["outputs"] if len(described["outputs"]) == 1 else ["Out"]
        named = {slot.removesuffix("*") for slot in OPS[op].outputs or default}
        assert named <= {*described["outputs"], "_"}, op


def test_defaults_are_paddles(registry):
    for op, described in registry.items():
        defaults, rules = OPS[op].defaults, [TABLE.rule(case.target) for case in OPS[op].cases]
        for name in defaults.keys() & described["defaults"].keys():
            assert _rounded(defaults[name]) == _rounded(described["defaults"][name]), (op, name)
        renamed = {name for case in OPS[op].cases for name in (*case.take, *case.set)}
        needed = {name for rule in rules for name in rule.attrs} - renamed - {"signs_cancel"}  # a pass sets that
        assert needed & described["defaults"].keys() <= defaults.keys(), op
        assert needed <= {*described["attrs"], *defaults}, op


def _rounded(value):
    return np.float32(value) if isinstance(value, float) else value
