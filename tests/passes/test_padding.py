"""Padding before a convolution, and between an unsqueeze and a squeeze."""

import pytest

from tests.passes.harness import simplified, weights

W = weights(2, 4, 3, 3)

CASES = {
    "zeros": (lambda g, x: g.Conv(g.Pad(x, [0, 0, 1, 2, 0, 0, 0, 3]), W, pads=[1, 0, 0, 1]), "Conv"),
    "another value": (lambda g, x: g.Conv(g.Pad(x, [0, 0, 1, 1] * 2, 2.0), W), "Pad Conv"),
    "reflection": (lambda g, x: g.Conv(g.Pad(x, [0, 0, 1, 1] * 2, mode="reflect"), W), "Pad Conv"),
    "cropping": (lambda g, x: g.Conv(g.Pad(x, [0, 0, -1, 1] * 2), W), "Pad Conv"),
    "as 5-D": (lambda g, x: g.Squeeze(g.Pad(g.Unsqueeze(x, [2]), [0, 0, 0, 1, 2] * 2, mode="edge"), [2]), "Pad"),
}


@pytest.mark.parametrize(("build", "left"), CASES.values(), ids=CASES)
def test_what_is_left(build, left):
    assert simplified(build) == left
