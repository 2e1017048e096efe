"""Random indexed updates, against real Paddle."""

import random

import numpy as np
import onnxruntime
import pytest

import pd2onnx
from tests.support import engine
from tests.support.example import SIZES
from tests.support.replay import check_example


def least(axis):
    return min(SIZES[axis]) if axis in SIZES else int(axis)


def described(dtype, axes):
    return f"{dtype}[{', '.join(axes)}]"


def broadcastable(rng, axes):
    """Drop some leading axes, and turn some others into 1."""
    return ["1" if rng.random() < 0.3 else axis for axis in axes[rng.randint(0, len(axes)) :]]


def target(rng):
    dtype = rng.choice(["float32", "float64", "int32", "int64", "complex64"])
    axes = [rng.choice(["2", "5", "N", "D", "H"]) for _ in range(rng.randint(1, 4))]
    return dtype, axes, rng.randint(1, len(axes))


def both_modes(indices):
    return f"[paddle.index_put(x, ({', '.join(indices)},), v, accumulate) for accumulate in (False, True)]"


@pytest.mark.parametrize("seed", range(12))
def test_integer_indices_broadcast_and_repeat(seed, tmp_path):
    rng = random.Random(seed)
    dtype, axes, depth = target(rng)
    grid = [rng.choice(["3", "K", "T"]) for _ in range(rng.randint(1, 2))]
    shapes = [grid] + [broadcastable(rng, grid) for _ in range(depth - 1)]
    rng.shuffle(shapes)
    indices = {
        f"i{number}": f"{described(rng.choice(['int32', 'int64']), shape)} in {-least(axis)}..{least(axis)}"
        for number, (shape, axis) in enumerate(zip(shapes, axes, strict=False))
    }
    tensors = {"x": described(dtype, axes), "v": described(dtype, broadcastable(rng, grid + axes[depth:])), **indices}
    check_example({"call": both_modes(indices), **tensors}, tmp_path)


@pytest.mark.parametrize("seed", range(12))
def test_masks_alone_and_beside_integers(seed, tmp_path):
    rng = random.Random(seed)
    dtype, axes, depth = target(rng)
    start = rng.randrange(depth)
    stop = rng.randint(start + 1, depth)
    indices = {f"i{number}": f"int64[1] in {-least(axis)}..{least(axis)}" for number, axis in enumerate(axes[:start])}
    indices["mask"] = described("bool", axes[start:stop])
    indices |= {f"j{number}": f"int64[1] in 0..{least(axis)}" for number, axis in enumerate(axes[stop:depth])}
    tensors = {"x": described(dtype, axes), "v": described(dtype, broadcastable(rng, axes[depth:])), **indices}
    check_example({"call": both_modes(indices), **tensors}, tmp_path)


def test_repeated_positions_add_up_on_several_threads(tmp_path):
    entry = {"call": "paddle.index_put(x, (i,), v, True)", "x": "float32[2, 8]", "i": "int64[L] in 0..2"}
    _, dynamic = check_example(entry | {"v": "float32[L, 8]"}, tmp_path)
    options, count = onnxruntime.SessionOptions(), 100_000
    options.intra_op_num_threads = 4
    session = onnxruntime.InferenceSession(pd2onnx.to_proto(dynamic).SerializeToString(), options)
    feed = {"x": np.zeros((2, 8), "float32"), "i": np.zeros(count, "int64"), "v": np.ones((count, 8), "float32")}
    for _ in range(10):
        assert engine.run(session, feed)[0].tolist() == [[count] * 8, [0] * 8]
