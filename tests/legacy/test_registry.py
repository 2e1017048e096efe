"""The mapping against Paddle 2.6's own description of each op."""

import numpy as np
import pytest
from paddle.base import core

from pd2onnx.op_type_lookup import TABLE
from tests.legacy import coverage
from tests.legacy import paddle2 as server
from tests.legacy.coverage import OPS


@pytest.fixture(scope="module")
def registry(paddle2):
    return {op: described for op, described in paddle2.ask("registry").items() if op in OPS}


def test_every_slot_and_attribute_is_accounted_for(registry):
    # No export fills these inputs, and a file that does is refused.
    assert coverage.unheard_names(registry) == {
        "conv2d_transpose": {"Bias"},
        "depthwise_conv2d_transpose": {"Bias"},
        "fused_dropout_add": {"PTensor"},
        "read_from_array": {"X_W"},
    }


def test_each_op_of_paddle_3_that_has_a_rule_has_a_mapping():
    described = server.registry()
    assert len(described) > 500
    unmapped = described.keys() - OPS.keys()
    names = {*unmapped, *map(core._get_phi_kernel_name, unmapped)}  # also as Paddle renames them for PIR
    assert {name for name in names if TABLE.rule(name) or TABLE.rule(f"{name}_")} == set()


def test_the_mappings_fit_paddle_3(registry):
    described = {op: entry for op, entry in server.registry().items() if op in OPS}
    del described["rms_norm"]  # 3.3 gave the name to another op, and no longer writes this format
    assert coverage.unheard_names({op: described[op] for op in described.keys() - registry.keys()}) == {}
    test_output_slots_exist(described)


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
        assert named <= {*described["outputs"], "_", "RpnRoisLod"}, op  # only 1.8 has that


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
