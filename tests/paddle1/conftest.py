import pytest

from tests.paddle1.client import Paddle1


@pytest.fixture(scope="session")
def paddle1():
    server = Paddle1()
    yield server
    server.close()
