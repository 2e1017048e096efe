"""The regularized upper incomplete gamma function, computed in float64 by a loop that runs until it converges."""

from __future__ import annotations

from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.values import full_like
from .gamma import log_gamma

_PRECISION = 1e-15
_MOST_STEPS = 1_000_000  # about 8 * sqrt(order) are needed


def upper(g: Builder, order: Value, start: Value) -> Value:
    a, x = g.cast(order, "float64"), g.cast(start, "float64")
    is_whole, is_nothing = (a <= 0) | (x <= 0), g.IsInf(x)
    is_ordinary = ~(is_whole | is_nothing)
    is_near, is_far = is_ordinary & (x < a + 1), is_ordinary & (x >= a + 1)
    # Each method gets arguments on which it stops at once wherever its result is not used.
    series = _series(g, g.Where(is_near, a, 1), g.Where(is_near, x, 0))
    fraction = _continued_fraction(g, g.Where(is_far, a, 1), g.Where(is_far, x, 2))
    weight = g.Exp(a * g.Log(x) - x - log_gamma(g, a))
    result = g.Where(is_near, 1 - weight * series / a, weight * fraction)
    return g.cast(g.Where(is_whole, 1, g.Where(is_nothing, 0, result)), order.dtype)


def _series(g: Builder, a: Value, x: Value) -> Value:
    """Sum x ** n / ((a + 1) ... (a + n)) over n from 0."""

    def step(index: Value, term: Value, total: Value) -> Step:
        term = term * x / (a + g.cast(index + 1, "float64"))
        return Step([term, total + term], _any(g, term > total * _PRECISION))

    ones = full_like(g, x, 1)
    return loop(g, step, [ones, ones], trips=_MOST_STEPS)[1]


def _continued_fraction(g: Builder, a: Value, x: Value) -> Value:
    """Evaluate Legendre's fraction from the top, through the ratios of successive numerators and denominators."""

    def step(index: Value, upper_ratio: Value, lower_ratio: Value, value: Value) -> Step:
        n = g.cast(index + 1, "float64")
        numerator, denominator = n * (a - n), first + 2 * n
        upper_ratio, lower_ratio = denominator + numerator / upper_ratio, denominator + numerator / lower_ratio
        change = upper_ratio / lower_ratio
        return Step([upper_ratio, lower_ratio, value * change], _any(g, g.Abs(change - 1) > _PRECISION))

    first = x - a + 1
    return loop(g, step, [full_like(g, first, float("inf")), first, 1 / first], trips=_MOST_STEPS)[2]


def _any(g: Builder, flags: Value) -> Value:
    return g.ReduceMax(flags, keepdims=0)
