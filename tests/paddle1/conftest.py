import pytest

from tests.paddle1.client import Paddle1
from tests.paddle1.sequence_models import FULL, compare, feeds_for


@pytest.fixture(scope="session")
def paddle1():
    server = Paddle1()
    yield server
    server.close()


@pytest.fixture
def check_sequences(paddle1, tmp_path, opsets):
    def check(call, batches=FULL, own_lengths=(), weights=None, tolerance=None, **inputs):
        paddle1.export(call, tmp_path, weights, **inputs)
        return compare(paddle1, tmp_path, feeds_for(inputs, batches, own_lengths), opsets, tolerance)

    return check
