"""Runs of transposes, reshapes, casts and slices."""

import pytest

from tests.passes.harness import simplified

CASES = {
    "transposes": (lambda g, x: g.Transpose(g.Transpose(x, perm=[0, 2, 3, 1]), perm=[1, 0, 2, 3]), "Transpose"),
    "there and back": (lambda g, x: g.Relu(g.Transpose(g.Transpose(x, perm=[0, 2, 3, 1]), perm=[0, 3, 1, 2])), "Relu"),
    "reshapes": (lambda g, x: g.Reshape(g.Unsqueeze(g.Reshape(x, [-1, 6]), [0]), [-1, 36]), "Reshape"),
    "only ones move": (lambda g, x: g.Transpose(g.Unsqueeze(x, [1]), perm=[0, 2, 3, 1, 4]), "Reshape"),
    "dynamic target": (lambda g, x: g.Reshape(x, [g.Gather(g.Shape(x), 0), 144], allowzero=1), "Reshape"),
    "lossless casts": (lambda g, x: g.Relu(g.cast(g.cast(x, "float64"), "float32")), "Relu"),
    "lossy casts": (lambda g, x: g.cast(g.cast(x, "float16"), "float32"), "Cast Cast"),
    "slices of two axes": (lambda g, x: g.Slice(g.Slice(x, [1], [3], [1]), [5], [0], [-1], [-2]), "Slice"),
    "slices of one axis": (lambda g, x: g.Slice(g.Slice(x, [1], [5], [3]), [1], [3], [-1]), "Slice Slice"),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build) == left
