"""The axis of an index is sure to have size 1. That of any other slice is only assumed to."""

import paddle
import pytest

from tests.support import real_paddle
from tests.support.conversion import convert_with_warnings


def last_row(x):
    return x[-1, ::2].sum(0)


def reversed_rows(x):
    return paddle.strided_slice(x, [0], [-1], [-99], [-1]).squeeze(0).sum(0)


@pytest.mark.parametrize(("program", "is_assumed"), [(last_row, False), (reversed_rows, True)])
def test_only_an_assumption_warns(program, is_assumed, tmp_path):
    real_paddle.export_function(program, tmp_path / "model", x=("float32", [-1, 4]))
    _, warned = convert_with_warnings(tmp_path / "model")
    assert ("assumed to have size 1" in warned) == is_assumed
