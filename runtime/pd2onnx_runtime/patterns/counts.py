"""Draw from the Poisson and binomial distributions, by inverting their cumulative sums.

The loops draw nothing themselves: an engine may give the same numbers to random nodes of different subgraphs.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.noise import uniform_noise
from ..helpers.shapes import flatten, sizes
from ..helpers.values import full_like

# Counts within this many standard deviations of the mean, plus the margin, hold all but 1e-14 of the probability.
_DEVIATIONS = 8
_MARGIN = 16


def poisson(g: Builder, x: Value) -> Value:
    """A rate that is not a positive number gives 0, and an infinite one infinity."""
    rate = g.cast(x, "float64")
    rate = g.Where((rate > 0) & (rate < math.inf), rate, 0)
    return g.Where(g.Equal(x, math.inf), x, g.cast(_draw(g, rate, rate, lambda k: rate / (k + 1)), x.dtype))


def binomial(g: Builder, count: Value, prob: Value) -> Value:
    """Count the rarer outcome, whose odds are finite."""
    trials, chance = g.Max(g.cast(g.cast(count, "int64"), "float64"), 0), g.cast(prob, "float64")
    rare = g.Min(chance, 1 - chance)
    rare = g.Where(rare > 0, rare, 0)
    mean, odds = trials * rare, rare / (1 - rare)
    drawn = _draw(g, mean, mean * (1 - rare), lambda k: odds * (trials - k) / (k + 1))
    return g.cast(g.Where(chance > 0.5, trials - drawn, drawn), "int64")


def _draw(g: Builder, mean: Value, variance: Value, ratio: Callable[[Value], Value]) -> Value:
    """`ratio(k)` is P(k + 1) / P(k)."""
    reach = g.Sqrt(variance) * _DEVIATIONS
    first = g.Max(g.Floor(mean - reach), 0)
    widths = g.Concat(flatten(mean + reach - first), [0], axis=0)
    trips = g.cast(g.ReduceMax(widths, keepdims=0), "int64") + _MARGIN
    zeros, ones = full_like(g, mean, 0), full_like(g, mean, 1)

    def add_up(step: Value, weight: Value, total: Value) -> Step:
        return Step([weight * ratio(first + g.cast(step, "float64")), total + weight])

    threshold = loop(g, add_up, [ones, zeros], trips=trips)[1] * uniform_noise(g, sizes(mean), "float64")

    def search(step: Value, weight: Value, total: Value, passed: Value) -> Step:
        weight, total = add_up(step, weight, total).carried
        return Step([weight, total, passed + g.cast(total < threshold, "float64")])

    return loop(g, search, [ones, zeros, first], trips=trips)[2]
