"""What follows a quantized convolution is folded into its steps and its bias."""

import numpy as np
import pytest

from tests.passes.harness import build_model, run_plainly
from tests.support import engine
from tests.support.tables import simplify

X = np.random.RandomState(0).uniform(-1, 1, (2, 2, 4, 4)).astype("float32")
ZERO = np.int8(0)


def paired(g, x, step):
    return g.DequantizeLinear(g.QuantizeLinear(x, step, ZERO), step, ZERO)


@pytest.mark.parametrize(
    ("lowest", "steps", "gamma", "is_folded"),
    [
        (-127, [0.01, 0.02, 0.01], [1, -2, 0], True),
        (-127, [0.01, 1e-14, 1e-33], [1, 1, 1], True),  # the bias would overflow an int32
        (-128, [0.01, 0.02, 0.01], [-1, -1, -1], False),  # 128 is no int8
    ],
)
def test_a_batch_norm_is_folded(lowest, steps, gamma, is_folded):
    def build(g, x):
        levels = np.linspace(lowest, 127, 54).astype("int8").reshape(3, 2, 3, 3)
        weight = g.DequantizeLinear(levels, np.float32(steps), np.zeros(3, "int8"), axis=0)
        statistics = [np.float32(each) for each in (gamma, [0.5, -1, 2], [0.1, 0.2, 0.3], [1, 2, 3])]
        return paired(g, g.BatchNormalization(g.Conv(paired(g, x, 0.008), weight), *statistics), 0.05)

    plain, folded = build_model(build, X.shape, None), build_model(build, X.shape, simplify)
    assert ("BatchNormalization" not in engine.op_types(folded.graph)) == is_folded
    (actual,), (expected,) = engine.run(engine.open_session(folded), {"x": X}), run_plainly(plain, X)
    np.testing.assert_allclose(actual, expected, atol=1e-5)
