"""Sorting, searching and counting along random axes, against real Paddle."""

import random

import pytest

from tests.support.replay import check_example


def draw(seed, dtypes, bounds=""):
    """Describe a tensor whose rows are short enough for Paddle to keep equal elements in order, and pick an axis."""
    rng = random.Random(seed)
    axes = [rng.choice(["2", "5", "N", "M", "D", "L"]) for _ in range(rng.randint(1, 4))]
    return f"{rng.choice(dtypes)}[{', '.join(axes)}]{bounds}", rng.randrange(-len(axes), len(axes)), rng.random() < 0.5


@pytest.mark.parametrize("seed", range(6))
def test_order_statistics_of_distinct_values(seed, tmp_path):
    x, axis, flag = draw(seed, ["float32", "float64"])
    calls = [
        f"x.topk(1, {axis}, largest={flag}), x.kthvalue(1, {axis}, {flag})",
        f"x.median({axis}, {flag}), x.median({axis}, {flag}, 'min')",
        f"paddle.where(x > 1, (-x).sqrt(), x).nanmedian({axis}, {flag}, 'min')",
    ]
    check_example({"call": ", ".join(calls), "x": x}, tmp_path)


@pytest.mark.parametrize("seed", range(6))
def test_repeated_values(seed, tmp_path):
    x, axis, flag = draw(seed, ["int32", "int64"], " in 0..3")
    calls = [
        f"x.argsort({axis}, {flag}, stable=True), x.argmax({axis}, {flag}), x.argmin({axis}, {flag})",
        f"x.mode({axis}, {flag}), x.unique_consecutive(True, True, {axis})",
        f"x.unique(True, True, True, {axis} % x.ndim)",  # with a negative axis, Paddle corrupts its own heap
        f"x.astype('float32').unique(True, True, True), paddle.searchsorted(x.sort(), x, right={flag})",
    ]
    check_example({"call": ", ".join(calls), "x": x}, tmp_path)
