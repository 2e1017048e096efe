"""Ops that move elements agree with Paddle on random ranks, axes and dynamic sizes."""

import random

import pytest

from tests.support.replay import check_example, convert_with_warnings


def any_axis(rng, rank):
    return rng.randrange(-rank, rank)


def two_axes(rng, rank):
    return [axis - rng.choice([0, rank]) for axis in rng.sample(range(rank), 2)]


def calls_on(rng, rank):
    added = [any_axis(rng, rank + 1 + count) for count in range(3)]
    rolled = [any_axis(rng, rank) for _ in range(3)]
    start = rng.randrange(rank)
    return [
        f"x.unsqueeze({added})",
        f"x.roll({[rng.randint(-9, 9) for _ in rolled]}, {rolled})",
        f"x.flatten({start}, {rng.randrange(start, rank) - rank})",
        f"x.tile({[rng.randint(1, 3) for _ in range(rng.randint(1, rank + 1))]})",
        f"x.unsqueeze({start}).expand({[2] + [-1] * start + [3] + [-1] * (rank - start)})",
        f"x.repeat_interleave({rng.randint(1, 3)}, {any_axis(rng, rank)})",
        f"x.repeat_interleave(paddle.arange(paddle.shape(x)[{start}]) % 3 + {rng.randint(0, 1)}, {start - rank})",
        f"x.diagonal({rng.randint(-3, 3)}, *{two_axes(rng, rank)})",
        f"x.diag_embed({rng.randint(-2, 2)}, *{two_axes(rng, rank + 1)})",
        f"x.{rng.choice(['tril', 'triu'])}({rng.randint(-3, 3)})",
        f"paddle.stack([x, x], {any_axis(rng, rank + 1)})",
        f"paddle.split(x, {rng.sample([1, -1], 2)}, {any_axis(rng, rank)})",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_rearranging_agrees_with_paddle(seed, tmp_path):
    rng = random.Random(seed)
    shape = [rng.choice(["2", "3", "5", "N", "K", "D"]) for _ in range(rng.randint(2, 4))]
    tensor = f"{rng.choice(['float32', 'float64', 'int32', 'int64'])}[{', '.join(shape)}]"
    check_example({"call": ", ".join(calls_on(rng, len(shape))), "x": tensor}, tmp_path)


@pytest.mark.parametrize(
    "call",
    [
        "paddle.full([900, 900], 2.5)",
        "paddle.full([900, 900], 2.5, 'complex64').real()",
        "paddle.ones([900, 1]).expand([900, 900])",
        "paddle.eye(900)",
        "paddle.tril(paddle.ones([900, 900]))",
    ],
)
def test_a_large_fill_does_not_swell_the_file(call, tmp_path):
    [prefix] = check_example({"call": f"{call} * x", "x": "float32[1]"}, tmp_path)
    assert convert_with_warnings(prefix)[0].ByteSize() < 50_000
