"""What leaves a loop, and what must stay in it."""

import pytest

from pd2onnx_runtime.graph.control import Step, loop
from pd2onnx_runtime.graph.sizes import size_of
from tests.passes.harness import simplified, weights


def repeated(g, x, step, **limits):
    return loop(g, lambda _, y: Step([step(y)]), [x], **limits)[0]


CASES = {
    "invariant": (lambda g, x: repeated(g, x, lambda y: y + g.Tanh(g.Relu(x)), trips=2), "Relu Tanh Loop Add Identity"),
    "the whole step": (lambda g, x: repeated(g, x, lambda y: g.Relu(x), trips=2), "Relu Loop Identity Identity"),
    "nested": (
        lambda g, x: repeated(g, x, lambda y: repeated(g, y, lambda z: z + g.Relu(x) * g.Tanh(y), trips=2), trips=2),
        "Relu Loop Tanh Mul Loop Identity Add Identity",
    ),
    "reads what only a non-empty batch has": (
        lambda g, x: repeated(g, x, lambda y: y + g.Gather(x, 0), trips=size_of(x, 0)),
        "Shape Gather Loop Gather Add Identity",
    ),
    "may not start": (
        lambda g, x: repeated(g, x, lambda y: y + g.Gather(x, 0), trips=2, proceed=size_of(x, 0) > 0),
        "Shape Gather Greater Loop Gather Add Identity",
    ),
    "a projection, which cannot fail": (
        lambda g, x: repeated(g, x, lambda y: y + x @ weights(6, 6), trips=size_of(x, 0)),
        "Shape Gather MatMul Loop Add Identity",
    ),
    "draws anew": (
        lambda g, x: repeated(g, x, lambda y: y + g.Floor(g.RandomUniformLike(x, high=0.5)), trips=2),
        "Loop RandomUniformLike Floor Add Identity",
    ),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build) == left
