"""Suppression agrees with Paddle on boxes that touch, coincide, have no area or end before they start."""

import random

import pytest

from tests.support.replay import check_example

# Whole coordinates and few distinct scores make such boxes, and ties, common.
EXTENTS = {"proper": "3..7", "tiny": "0..3", "inverted": "-2..6"}


@pytest.mark.parametrize("extents", EXTENTS)
@pytest.mark.parametrize("normalized", [True, False])
def test_multiclass_nms(extents, normalized, tmp_path):
    rng = random.Random(f"{extents}{normalized}")
    options = [
        (0.25, rng.choice([-1, 9]), rng.choice([-1, 4, 12]), threshold, normalized, eta, rng.choice([-1, 1]))
        for threshold, eta in [(0.0, 1.0), (0.13, 1.0), (0.41, 1.0), (0.77, 0.8)]
    ]
    call = f"""
boxes = paddle.concat([p, p + s], -1).astype('float32') / 2
[paddle._C_ops.multiclass_nms3(boxes, c.astype('float32') / 8, None, *options) for options in {options}]
"""
    tensors = {
        "p": "int32[N, L, 2] in 0..5",
        "s": f"int32[N, L, 2] in {EXTENTS[extents]}",
        "c": "int32[N, 3, L] in 0..8",
    }
    check_example({"call": call, "sizes": {"L": [12, 20]}, **tensors}, tmp_path)


@pytest.mark.parametrize("extents", EXTENTS)
def test_matrix_nms(extents, tmp_path):
    call = """
boxes = paddle.concat([p, p + s], -1).astype('float32')
[paddle.vision.ops.matrix_nms(boxes, c, 0.2, 0.1, 8, 10, gaussian, 2.0, -1, normalized, True)
 for gaussian in (False, True) for normalized in (False, True)]
"""
    tensors = {
        "p": "int32[N, L, 2] in 0..3",
        "s": f"int32[N, L, 2] in {EXTENTS[extents]}",
        "c": "float32[N, 2, L] in 0..1",
    }
    check_example({"call": call, **tensors}, tmp_path)
