"""The inverse error function, computed in float64.

As a function of the depth w = -log(1 - x * x), erfinv(x) / x is smooth and nearly the root of w. One polynomial in w
interpolates its middle, and one in the root of w its tails.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from ..graph import Builder, Value
from ..helpers.numerics import polynomial

_TAIL_DEPTH = 6.25
_GREATEST_DEPTH = 37.0  # no float64 below 1 lies deeper


def inverse_erf(g: Builder, x: Value) -> Value:
    wide, degree = g.cast(x, "float64"), 28 if x.dtype == "float64" else 14
    depth = -g.Log((1 - wide) * (1 + wide))
    middle = _interpolated(_ratio, 0, _TAIL_DEPTH, degree, depth)
    tail = _interpolated(lambda root: _ratio(root**2), _TAIL_DEPTH**0.5, _GREATEST_DEPTH**0.5, degree, g.Sqrt(depth))
    ratio = g.Where(g.Abs(wide) >= 1, math.inf, g.Where(depth < _TAIL_DEPTH, middle, tail))
    return g.cast(wide * ratio, x.dtype)


def _ratio(depth: float) -> float:
    from statistics import NormalDist  # slow to import, and few models need it

    x = math.sqrt(-math.expm1(-depth))
    distance_to_one = math.exp(-depth) / (1 + x)
    return -NormalDist().inv_cdf(distance_to_one / 2) / math.sqrt(2) / x


def _interpolated(function: Callable[[float], float], low: float, high: float, degree: int, x: Value) -> Value:
    center, radius, chebyshev = (high + low) / 2, (high - low) / 2, np.polynomial.chebyshev
    nodes = chebyshev.chebpts1(4 * degree)  # more than are needed, to average out the samples' rounding
    series = chebyshev.chebfit(nodes, [function(center + radius * node) for node in nodes], degree)
    return polynomial(chebyshev.cheb2poly(series).tolist(), (x - center) / radius)
