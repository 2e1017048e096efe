"""Linear layers that are added up, or follow one another."""

import pytest

from pd2onnx_runtime.graph.control import Step, loop
from tests.passes.harness import features, signed, simplified, weights


def conv(g, x, *kernel, seed=0, out=4, group=1, **attrs):
    return g.Conv(x, signed(out, x.shape[1] // group, *kernel, seed=seed), signed(out, seed=seed), group=group, **attrs)


def norm(g, x):
    return g.BatchNormalization(x, *(weights(4, seed=seed) for seed in range(4)))


def dense(g, x, width, seed=0):
    return x @ signed(x.shape[1], width, seed=seed) + signed(width, seed=seed)


SAME = {"pads": [1] * 4}
CASES = {
    "three branches": (lambda g, x: conv(g, x, 1, 1) + conv(g, x, 3, 3, **SAME) + norm(g, x), "Conv"),
    "norm first, in groups": (
        lambda g, x: norm(g, x) + conv(g, x, 1, 1, group=2) + conv(g, x, 3, 3, group=2, **SAME),
        "Conv",
    ),
    "a row": (lambda g, x: conv(g, x, 3, 3, **SAME) + conv(g, x, 1, 3, pads=[0, 1, 0, 1]), "Conv"),
    "off centre": (lambda g, x: conv(g, x, 3, 3, **SAME) + conv(g, x, 2, 2, pads=[1, 0, 0, 1]), "Conv"),
    "strided": (lambda g, x: conv(g, x, 3, 3, strides=[2, 2], **SAME) + conv(g, x, 1, 1, strides=[2, 2]), "Conv"),
    "dilated": (lambda g, x: conv(g, x, 3, 3, dilations=[2, 2], pads=[2] * 4) + conv(g, x, 1, 1), "Conv"),
    "other dilations": (
        lambda g, x: conv(g, x, 3, 3, dilations=[2, 2], pads=[2] * 4) + conv(g, x, 3, 3, seed=1, **SAME),
        "Conv Conv Add",
    ),
    "other groups": (lambda g, x: conv(g, x, 3, 3, group=4, **SAME) + conv(g, x, 1, 1), "Conv Conv Add"),
    "a row and a column": (
        lambda g, x: conv(g, x, 3, 1, pads=[1, 0, 1, 0]) + conv(g, x, 1, 3, pads=[0, 1, 0, 1]),
        "Conv Conv Add",
    ),
    "a bare residual": (lambda g, x: conv(g, x, 3, 3, **SAME) + x, "Conv Add"),
    "wide in between": (lambda g, x: conv(g, conv(g, x, 3, 3, out=8, strides=[2, 1], **SAME), 1, 1), "Conv"),
    "narrow in between": (lambda g, x: conv(g, conv(g, x, 1, 1, out=1), 1, 1), "Conv Conv"),
    "padded in between": (lambda g, x: conv(g, conv(g, x, 1, 1, out=8), 1, 1, **SAME), "Conv Conv"),
    "two products": (lambda g, x: dense(g, dense(g, g.Reshape(x, [-1, 6]), 8), 3), "Reshape Gemm"),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(lambda g, x: build(g, features(g, x))) == f"Conv Tanh {left}"


def test_weights_are_not_added_up_where_an_infinity_can_arrive():
    assert simplified(lambda g, x: conv(g, x, 1, 1) + conv(g, x, 1, 1, seed=1)) == "Conv Conv Add"
    assert simplified(lambda g, x: conv(g, conv(g, x, 1, 1, out=8), 1, 1)) == "Conv Conv"


@pytest.mark.parametrize(("start", "products"), [("Tanh", 1), ("Neg", 2)])
def test_a_loop_carries_what_it_starts_from(start, products):
    def build(g, x):
        return loop(g, lambda _, h: Step([g.Tanh(dense(g, dense(g, h, 8), 4, seed=1))]), [g.emit(start, x)], trips=3)

    assert simplified(build, ("n", 4)).split().count("Gemm") == products
