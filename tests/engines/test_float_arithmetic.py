"""Integers, choices, high ranks and ops across the batch, on the engine that has none of them."""

import pytest

from tests.fit.harness import feed
from tests.fit.plain_cases import CASES, expected, fitted
from tests.support.engine import assert_same
from tools.engine_runs import run_on


@pytest.mark.engines("ncnn")
@pytest.mark.parametrize("name", CASES)
def test_the_engine_gives_the_same_values(engine, name):
    emit, arrays = CASES[name]
    results = run_on(engine, fitted(emit, arrays)[0], feed(arrays))
    assert_same(results, expected(emit, arrays))
