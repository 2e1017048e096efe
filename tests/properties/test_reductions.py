"""Reductions and running results agree with Paddle over random ranks, axes and sizes."""

import random

import pytest

from tests.support.replay import check_example


def random_tensor(rng, dtype):
    axes = [rng.choice(["1", "2", "5", "N", "M", "T"]) for _ in range(rng.randint(1, 4))]
    return f"{dtype}[{', '.join(axes)}] in -3..3", len(axes)


@pytest.mark.parametrize("seed", range(8))
def test_reductions(seed, tmp_path):
    rng = random.Random(seed)
    x, rank = random_tensor(rng, rng.choice(["float64", "int32"]))
    axes = [axis - rng.choice([0, rank]) for axis in rng.sample(range(rank), rng.randint(1, rank))]
    calls = [f"x.{name}(AXES, keepdim={rng.random() < 0.5})" for name in ("sum", "mean", "max", "min")]
    call = ", ".join(call.replace("AXES", given) for call in calls for given in (str(axes), "axes"))
    check_example({"call": call, "x": x, "axes": f"int64[{len(axes)}] = {axes}"}, tmp_path)


@pytest.mark.parametrize("seed", range(8))
def test_running_results(seed, tmp_path):
    rng = random.Random(seed)
    x, rank = random_tensor(rng, "int64")
    axis = rng.randrange(-rank, rank)
    call = (
        f"*paddle.cummax(x, {axis}), *paddle.cummin(x, {axis}), x.cumprod({axis}), "
        f"x.astype('float64').logcumsumexp({axis})"
    )
    check_example({"call": call, "x": x, "sizes": {"T": (9, 17)}}, tmp_path)
