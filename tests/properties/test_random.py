"""The converted random ops draw from the right distributions, and draw anew on each run."""

import itertools
import math
from statistics import NormalDist

import numpy as np
import onnxruntime
import pytest

from tests.support import real_paddle
from tests.support.example import Example
from tests.support.replay import convert_with_warnings

COUNT = 20_000
# A true sample's distribution function strays this far less than once in 10^7 times (Dvoretzky-Kiefer-Wolfowitz).
TOLERANCE = 3 / math.sqrt(COUNT)
WEIGHTS = [1, 0, 3, 2]


@pytest.fixture
def sampler(tmp_path):
    """Convert a call, and return a function that runs it once."""

    def convert(call, **tensors):
        example = Example.parse({"call": f"ops = paddle._C_ops; {call}", **tensors})
        real_paddle.export_example(example, tmp_path / "model", dynamic=True)
        model, _ = convert_with_warnings(tmp_path / "model")
        onnxruntime.set_seed(20240607)
        session = onnxruntime.InferenceSession(model.SerializeToString())
        return lambda: session.run(None, example.feeds(dynamic=False)[0])

    return convert


def filled(value):
    return f"float32[?{COUNT}] = {value}"


def uniform_cdf(low, high):
    return lambda t: (t - low) / (high - low)


def truncated_cdf(normal, low, high):
    return lambda t: (normal.cdf(t) - normal.cdf(low)) / (normal.cdf(high) - normal.cdf(low))


CONTINUOUS = [
    ("paddle.rand(paddle.shape(x))", 0, uniform_cdf(0, 1)),
    (f"paddle.uniform([{COUNT}], 'float64', x[0], 5.0)", -3, uniform_cdf(-3, 5)),
    ("paddle.rand(paddle.shape(x), 'complex64').imag()", 0, uniform_cdf(0, 1)),
    ("ops.uniform_inplace(x, 2.0, 4.0, 0, 0, 0, 1.0)", 0, uniform_cdf(2, 4)),
    ("paddle.normal(1.0, 3.0, paddle.shape(x))", 0, NormalDist(1, 3).cdf),
    ("paddle.normal(1 + 1j, 2.0, paddle.shape(x)).imag()", 0, NormalDist(1, math.sqrt(2)).cdf),
    ("ops.gaussian_inplace(x, -1.0, 0.5, 0)", 0, NormalDist(-1, 0.5).cdf),
    (
        f"x + ops.truncated_gaussian_random([{COUNT}], 1.0, 2.0, 0, 0.0, 4.0, paddle.float32, paddle.CPUPlace())",
        0,
        truncated_cdf(NormalDist(1, 2), 0, 4),
    ),
    ("ops.exponential_(x * 2, 3.0)", 0, lambda t: 1 - math.exp(-3 * t)),
    ("paddle.standard_gamma(x)", 0.5, lambda t: math.erf(math.sqrt(t))),
    ("paddle.standard_gamma(x)", 1, lambda t: 1 - math.exp(-t)),
    ("paddle.standard_gamma(x)", 3, lambda t: 1 - math.exp(-t) * (1 + t + t * t / 2)),
    ("paddle.standard_gamma(x)", 1e8, NormalDist(1e8, 1e4).cdf),
    ("ops.dirichlet(paddle.stack([x, x * 2, x * 2], 1))[:, 0]", 1, lambda t: 1 - (1 - t) ** 4),
    ("F.gumbel_softmax(paddle.stack([x, x], 1), 0.5)[:, 0]", 0, lambda t: t**0.5 / (t**0.5 + (1 - t) ** 0.5)),
]


@pytest.mark.parametrize(("call", "value", "cdf"), CONTINUOUS, ids=[f"{c[0]} at {c[1]}" for c in CONTINUOUS])
def test_continuous_distributions(sampler, call, value, cdf):
    draw = sampler(call, x=filled(value))
    [sample] = draw()
    levels = np.array([cdf(t) for t in sorted(sample.tolist())])
    assert np.abs(levels - np.arange(COUNT) / COUNT).max() < TOLERANCE
    assert not np.array_equal(draw()[0], sample)


def poisson_masses(rate):
    return {k: math.exp(k * math.log(rate) - rate - math.lgamma(k + 1)) for k in range(int(2 * rate) + 30)}


def binomial_masses(count, chance):
    return {k: math.comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)}


BY_WEIGHT = {index: weight / sum(WEIGHTS) for index, weight in enumerate(WEIGHTS) if weight}
ROWS = f"paddle.stack([x * weight for weight in {WEIGHTS}], 1)"
DISCRETE = [
    ("paddle.randint(-2, 3, paddle.shape(x))", 0, dict.fromkeys(range(-2, 3), 0.2)),
    ("ops.random(x, 4, 6)", 0, {4: 0.5, 5: 0.5}),
    ("paddle.bernoulli(x)", 0.3, {0: 0.7, 1: 0.3}),
    *(("paddle.poisson(x)", rate, poisson_masses(rate)) for rate in (0.1, 4, 70, 3000)),
    *((f"paddle.binomial(x, x * 0 + {p})", n, binomial_masses(n, p)) for n, p in ((1, 0.5), (12, 0.9), (900, 0.3))),
    (f"paddle.multinomial({ROWS})", 1, BY_WEIGHT),
    (f"paddle.multinomial({ROWS}[0], {COUNT}, True)", 1, BY_WEIGHT),
    (f"paddle.multinomial({ROWS}[0], paddle.shape(x)[0], True)", 1, BY_WEIGHT),
    (f"F.gumbel_softmax({ROWS}.log(), 0.3, hard=True).argmax(1)", 1, BY_WEIGHT),
]


def assert_follows(sample, masses):
    assert len(sample) == COUNT
    assert set(sample.tolist()) <= set(masses)
    outcomes = sorted(masses)
    found = np.searchsorted(np.sort(sample), outcomes, side="right") / COUNT
    assert np.abs(found - np.cumsum([masses[outcome] for outcome in outcomes])).max() < TOLERANCE


@pytest.mark.parametrize(("call", "value", "masses"), DISCRETE, ids=[f"{c[0]} at {c[1]}" for c in DISCRETE])
def test_discrete_distributions(sampler, call, value, masses):
    draw = sampler(call, x=filled(value))
    [sample] = draw()
    assert_follows(sample.reshape(-1), masses)
    assert not np.array_equal(draw()[0], sample)


def test_multinomial_without_replacement_draws_from_what_is_left(sampler):
    [pairs] = sampler(f"paddle.multinomial({ROWS}, 2)", x=filled(1))()
    ordered = itertools.permutations(BY_WEIGHT, 2)
    assert_follows(pairs @ [10, 1], {10 * a + b: BY_WEIGHT[a] * BY_WEIGHT[b] / (1 - BY_WEIGHT[a]) for a, b in ordered})


def test_randperm_gives_every_order_alike(sampler):
    draw = sampler("paddle.randperm(3)")
    orders = np.array([draw()[0] for _ in range(COUNT)])
    assert_follows(orders @ [100, 10, 1], {100 * a + 10 * b + c: 1 / 6 for a, b, c in itertools.permutations(range(3))})


def test_shuffle_batch_moves_each_row_to_its_index(sampler):
    rows = "float32[?9, 2] = range(18)"
    shuffled, indices = sampler("ops.shuffle_batch(x, s, 0)[:2]", x=rows, s="int64[1] = [3]")()
    np.testing.assert_array_equal(shuffled[indices], np.arange(18).reshape(9, 2))
    assert (indices != np.arange(9)).all()


@pytest.mark.parametrize("call", ["paddle.rand(paddle.shape(x))", "paddle.poisson(x)", "paddle.standard_gamma(x)"])
def test_equal_ops_draw_independently(sampler, call):
    first, second = sampler(f"{call}, {call}", x=filled(4))()
    assert abs(np.corrcoef(first, second)[0, 1]) < 2 * TOLERANCE
