"""Arithmetic on sizes is tracked as symbols, which do not wrap around as int32 does."""

import pytest

from tests.support.replay import check_example

USES = "m.astype('int64'), m // 7, m % 7, paddle.maximum(m, m * 0)"


@pytest.mark.parametrize(
    "wrapping",
    ["n.astype('int32') * 50000", "(n * 50000).astype('int32')", "(n * n).astype('int32')", "n.cast('int32') + top"],
)
def test_a_size_wraps_around(wrapping, tmp_path):
    call = f"n, top = paddle.shape(x)[0], paddle.full([], 2**31 - 9, 'int32')\nm = {wrapping}\n{USES}"
    check_example({"call": call, "x": "bool[N]", "sizes": {"N": [50000, 3]}}, tmp_path)
