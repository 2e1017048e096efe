"""Each engine's own rewrites, on that engine: right with the rewrite, and failing without it."""

import functools

import pytest

from pd2onnx_runtime.verify.engines import find_engine
from tests.engines.conftest import SELECTED
from tests.rewrites.examples import rewrites_of, title
from tests.rewrites.harness import check_engine_rewrite
from tools.engine_runs import run_on

CASES = [pytest.param(name, rewrite, id=title(rewrite)) for name in SELECTED for rewrite in rewrites_of(name)]


@pytest.mark.parametrize(("name", "rewrite"), CASES)
def test_a_rewrite(name, rewrite):
    check_engine_rewrite(rewrite, name, functools.partial(run_on, name), find_engine(name).rounding * 10)
