"""`make test-engines` runs these tests. The variable ENGINES selects among the engines, by default all."""

import os

import pytest

from tools.install_engines import TESTED

SELECTED = os.environ.get("ENGINES", "").split() or list(TESTED)


def pytest_configure(config):
    config.addinivalue_line("markers", "engines(*names): the test is for these engines only")


def pytest_generate_tests(metafunc):
    """Give the fixture `engine` each selected name."""
    if "engine" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("engines")
        metafunc.parametrize("engine", [name for name in SELECTED if not only or name in only.args], indirect=True)


@pytest.fixture
def engine(request):
    return request.param
