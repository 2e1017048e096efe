"""Which sums before a layer norm become `Sum`."""

import pytest

from tests.passes.harness import simplified, weights


def normalized(g, x):
    return g.LayerNormalization(x, g.constant(weights(6), x.dtype))


CASES = {
    "residual": (lambda g, x: normalized(g, x + g.Relu(x)), "Relu Sum LayerNormalization"),
    "bias": (lambda g, x: normalized(g, x + weights(6)), "Add LayerNormalization"),
    "read again": (lambda g, x: normalized(g, y := x + g.Relu(x)) * y, "Relu Add LayerNormalization Mul"),
    "half": (lambda g, x: normalized(g, (y := g.cast(x, "float16")) + y), "Cast Add LayerNormalization"),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build, ("n", 4, 6)) == left
