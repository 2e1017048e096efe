import os

import pytest

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("GLOG_minloglevel", "2")


def pytest_addoption(parser):
    parser.addoption("--opsets", default="11,17,23", help="the opsets at which examples run, or 'all'")


@pytest.fixture
def opsets(request):
    chosen = request.config.getoption("--opsets")
    return list(range(9, 24)) if chosen == "all" else [int(opset) for opset in chosen.split(",")]
