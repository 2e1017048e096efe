import pytest

from tests.legacy.client import Paddle2


@pytest.fixture(scope="session")
def paddle2():
    server = Paddle2()
    yield server
    server.close()
