"""Lists of dynamic sizes."""

from pd2onnx_runtime.graph.sizes import sizes_of
from tests.simplify.harness import simplified

SHAPE = ("n", 4, "h", "w")


def test_sizes_are_gathered_together():
    assert simplified(lambda g, x: g.tensor([*sizes_of(x)[::-1], 7]), SHAPE) == "Shape Gather Gather Concat"


def test_arithmetic_is_done_on_vectors():
    assert simplified(lambda g, x: g.tensor([sizes_of(x)[2] * 2, 7]), SHAPE) == "Shape Gather Mul Concat"
