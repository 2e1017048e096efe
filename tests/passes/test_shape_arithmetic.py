"""Lists of dynamic sizes."""

from pd2onnx_runtime.graph.sizes import sizes_of
from tests.passes.harness import simplified

SHAPE = ("n", 4, "h", "w")


def test_sizes_are_gathered_together():
    assert simplified(lambda g, x: g.tensor([*sizes_of(x)[::-1], 7]), SHAPE) == "Shape Gather Gather Concat"


def test_arithmetic_is_done_on_vectors():
    assert simplified(lambda g, x: g.tensor([sizes_of(x)[2] * 2, 7]), SHAPE) == "Shape Gather Mul Concat"


def test_a_part_that_repeats_is_kept():
    def build(g, x):
        return g.Concat(g.Shape(x), g.Shape(x), g.Gather(g.Shape(x), [0]), axis=0)

    assert simplified(build, SHAPE) == "Shape Gather Concat"
