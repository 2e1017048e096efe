"""Modified Bessel functions of the first kind, computed in float64: a power series near 0, an asymptotic one beyond."""

from __future__ import annotations

import math

from ..graph import Builder, Value
from ..helpers.numerics import polynomial


def i0(g: Builder, x: Value) -> Value:
    return _bessel(g, x, order=0, is_scaled=False)


def i0_scaled(g: Builder, x: Value) -> Value:
    return _bessel(g, x, order=0, is_scaled=True)


def i1(g: Builder, x: Value) -> Value:
    return _bessel(g, x, order=1, is_scaled=False)


def i1_scaled(g: Builder, x: Value) -> Value:
    return _bessel(g, x, order=1, is_scaled=True)


def _bessel(g: Builder, x: Value, order: int, is_scaled: bool) -> Value:
    # The asymptotic series gets no closer than exp(-2 * x), so the precision decides where it takes over.
    boundary, near_terms, far_terms = (20, 36, 24) if x.dtype == "float64" else (10, 19, 11)
    wide = g.cast(x, "float64")
    size = g.Abs(wide)
    # Scaled to the boundary, since an engine may drop the addition of a number too small for float32.
    series = [(boundary // 2) ** (2 * k) / (math.factorial(k) * math.factorial(k + order)) for k in range(near_terms)]
    near = polynomial(series, size * size / boundary**2)
    near = near * size / 2 if order else near
    far = polynomial([_asymptotic(order, k) for k in range(far_terms)], 1 / size) / g.Sqrt(size)
    if is_scaled:
        near = near * g.Exp(-size)
    else:
        root = g.Exp(size / 2)  # the whole exponential overflows before the result does
        far = g.Where(g.IsInf(size), size, root * far * root)
    result = g.Where(size < boundary, near, far)
    return g.cast(result * g.Sign(wide) if order else result, x.dtype)


def _asymptotic(order: int, k: int) -> float:
    numerator = math.prod((2 * j + 1) ** 2 - 4 * order**2 for j in range(k))
    return numerator / (math.factorial(k) << 3 * k) / math.sqrt(2 * math.pi)
