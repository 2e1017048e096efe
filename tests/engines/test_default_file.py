"""The rewrites of the file written without --target, each on the engine that it is for."""

import functools

import pytest

from pd2onnx_runtime.base.errors import ConversionError
from pd2onnx_runtime.verify.engines import find_engine
from tests.engines.conftest import SELECTED
from tests.rewrites.examples import cases_of, rewrites_of, title
from tests.rewrites.harness import Watch, assert_right, fitted_by_default
from tools.engine_runs import run_on

CASES = [
    pytest.param(rewrite, case, id=f"{title(rewrite)}-{case.entry['engine']}")
    for rewrite in rewrites_of("default")
    for case in cases_of(rewrite)
    if case.entry.get("engine") in SELECTED
]


@pytest.mark.parametrize(("rewrite", "case"), CASES)
def test_an_example_needs_its_rewrite(rewrite, case):
    name = case.entry["engine"]
    run, tolerance = functools.partial(run_on, name), find_engine(name).rounding * 10
    is_dynamic = name == "openvino"  # its faults show with dynamic sizes, which most of the others lack
    rewritten, plain = (fitted_by_default(case, is_dynamic, Watch(rewrite, is_on)) for is_on in (True, False))
    assert_right(case, is_dynamic, rewritten, run, tolerance)
    with pytest.raises((AssertionError, ConversionError)):
        assert_right(case, is_dynamic, plain, run, tolerance)
