"""Where Gemm is exact."""

import pytest

from tests.passes.harness import simplified, weights

W, B = weights(6, 5), weights(5)

CASES = {
    "bias": (lambda g, x: g.Reshape(x, [-1, 6]) @ W + B, "Reshape Gemm"),
    "transpose": (lambda g, x: (y := g.Reshape(x, [-1, 6])) @ g.Transpose(y, perm=[1, 0]), "Reshape Gemm"),
    "batched": (lambda g, x: x @ W + B, "Reshape Gemm Reshape"),
    "batch just reshaped": (lambda g, x: g.Reshape(x, [0, 24, 6]) @ W + B, "Reshape Gemm Reshape"),
    "between reshapes": (lambda g, x: g.Reshape(g.Reshape(x, [0, 24, 6]) @ W + B, [-1, 10]), "Reshape Gemm Reshape"),
    "bias of higher rank": (lambda g, x: g.Reshape(x, [-1, 6]) @ W + B[None, None], "Reshape MatMul Add"),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build) == left


def test_a_batch_of_fixed_sizes_is_not_flattened():
    assert simplified(lambda g, x: x @ W + B, (2, 3, 6)) == "MatMul Add"


def test_a_large_weight_takes_its_bias_as_a_row():
    weight, bias = weights(32, 9000), weights(9000)
    assert simplified(lambda g, x: x @ weight + bias, ("n", 2, 32)) == "Reshape Pad MatMul Reshape"
