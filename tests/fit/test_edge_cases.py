"""The guards for older releases of ONNX Runtime stay out of ordinary models."""

import numpy as np
import pytest

from tests.fit.harness import fit, sample
from tests.support.engine import op_types

X, WEIGHT = sample((2, 6)), sample((6, 6))


def ops(emit, *arrays):
    return op_types(fit(emit, arrays, 17)[0].graph)


@pytest.mark.parametrize("name", ["ArgMax", "Erf", "TopK"])
def test_only_what_no_layer_has_computed_is_guarded_against_nan(name):
    def read(g, x):
        return g.several(name, x, *[[2]] * (name == "TopK"))

    def masked(g, x):
        return g.Where(x > 0, x @ WEIGHT, np.nan)

    assert ops(lambda g, x: read(g, g.Sigmoid(x @ WEIGHT)), X) == ["MatMul", "Sigmoid", name]
    assert "Where" in ops(lambda g, x: read(g, x @ WEIGHT + x), X)
    assert ops(lambda g, x: read(g, masked(g, x)), X).count("Where") > 1


def test_positions_keep_their_max_and_other_integers_lose_it():
    assert ops(lambda g, x: g.Max(g.ArgMax(x @ WEIGHT, axis=1), 1), X) == ["MatMul", "ArgMax", "Max"]
    assert ops(lambda g, x: g.Max(x, 1), sample((2, 3), "int64")) == ["Less", "Where"]
