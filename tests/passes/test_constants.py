"""Folding of larger weights, which must never add to the file."""

import pytest

from tests.passes.harness import build_model, simplified, weights
from tests.support.tables import simplify

LARGE = weights(20000, 6)

CASES = {
    "transposed weight": (lambda g, x: x @ g.Transpose(g.tensor(LARGE), perm=[1, 0]), "MatMul"),
    "tied weight": (lambda g, x: x @ g.Transpose(w := g.tensor(LARGE), perm=[1, 0]) @ w, "Transpose MatMul MatMul"),
    "widened weight": (lambda g, x: x @ g.cast(g.tensor(LARGE.T.astype("float16")), "float32"), "Cast MatMul"),
    "parts of a weight": (
        lambda g, x: [x @ w for w in g.several("Split", LARGE.T, [1, 19999], axis=1)],
        "MatMul MatMul",
    ),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build) == left


def test_equal_constants_are_stored_once():
    model = build_model(lambda g, x: g.Relu(x + weights(300)) * weights(300) - weights(300, seed=1), [300], simplify)
    assert len(model.graph.initializer) == 2
