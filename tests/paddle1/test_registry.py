"""The mapping against Paddle 1.8.5's own description of each op."""

import pytest

from tests.legacy import coverage


@pytest.fixture(scope="module")
def registry(paddle1):
    return paddle1.ask("registry")


def test_each_op_has_a_rule_or_a_reason(registry):
    assert len(registry) > 400
    assert coverage.unexplained_ops(registry) == set()


def test_every_slot_and_attribute_is_accounted_for(registry):
    # A file that has one of these is refused.
    assert coverage.unheard_names(registry) == {
        "conv2d": {"Bias", "ResidualData"},
        "conv3d": {"ResidualData"},
        "depthwise_conv2d": {"Bias", "ResidualData"},
        "conv2d_transpose": {"Bias"},
        "depthwise_conv2d_transpose": {"Bias"},
        "cudnn_lstm": {"Cache", "max_len"},  # it has no kernel for a CPU to compare with
        "read_from_array": {"X_W"},
    }
