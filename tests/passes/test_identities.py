"""Nodes that do nothing go, and those that only look so stay."""

import pytest

from pd2onnx_runtime.graph.control import Step, loop
from tests.passes.harness import simplified

CASES = {
    "arithmetic": (lambda g, x: g.Relu((x * 1 + 0 - 0) / 1), "Relu"),
    "layout": (
        lambda g, x: g.Relu(g.Transpose(g.Reshape(g.Tile(x, [1] * 4), [0, 4, 6, 6]), perm=[0, 1, 2, 3])),
        "Relu",
    ),
    "whole slice": (lambda g, x: g.Relu(g.Slice(g.Pad(x, [0] * 8), [0], [2**63 - 1], [0])), "Relu"),
    "empty part": (lambda g, x: g.Relu(g.Concat(x, g.Slice(x, [0], [0], [1]), axis=1)), "Relu"),
    "double negation": (lambda g, x: ~~(x > 0), "Greater"),
    "in a loop": (
        lambda g, x: loop(g, lambda _, y: Step([g.Relu(g.Cast(y, to="float32") * 1)]), [x], trips=2),
        "Loop Relu Identity",
    ),
    "common subexpression": (lambda g, x: g.Relu(x * 1) + g.Relu(x), "Relu Add"),
    "times zero": (lambda g, x: x * 0, "Mul"),
    "one over": (lambda g, x: 1 / x, "Div"),
    "broadcasting one": (lambda g, x: x * [[[[[1]]]]], "Mul"),
    "flip": (lambda g, x: g.Slice(x, [-1], [-100], [1], [-1]), "Slice"),
    "shift": (lambda g, x: g.Pad(x, [0, 0, 1, 0, 0, 0, -1, 0]), "Pad"),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build) == left
