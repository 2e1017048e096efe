"""What ONNX Runtime does only in float32, to the precision of float64."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

import numpy as np

from ...base.dtypes import as_dtype
from ...graph import Value
from ..fitter import Site

_HUGE = 1e150  # its square is finite
_ERF_SATURATES = 6.0


def nearly_neutral(site: Site, a: Value, b: Value) -> Value | None:
    """ONNX Runtime drops arithmetic with a constant that is 0 or 1 only when rounded to float32."""
    op = site.node.op
    neutral = int(op in ("Mul", "Div"))
    for x, other in ((a, b), (b, a))[: 2 if op in ("Add", "Mul") else 1]:
        known = other.constant() if other.count == 1 else None
        if known is not None and known != neutral and as_dtype(known, "float32") == neutral:
            if neutral:
                return -site.g.emit(op, x, -other)
            return site.g.Sum(x, other if op == "Add" else -other)
    return None


def tan(site: Site, x: Value) -> Value:
    x = _double(x)
    return site.g.Sin(x) / site.g.Cos(x)


def atan(site: Site, x: Value) -> Value:
    """Refine the float32 result by the tangent of its error."""
    g = site.g
    x = g.Clip(_double(x), -_HUGE, _HUGE)
    rough = g.cast(g.Atan(g.cast(x, "float32")), "float64")
    sine, cosine = g.Sin(rough), g.Cos(rough)
    return rough + (x * cosine - sine) / (cosine + x * sine)


def asin(site: Site, x: Value) -> Value:
    x = _double(x)
    return site.g.Atan(x / site.g.Sqrt((1 - x) * (1 + x)))


def acos(site: Site, x: Value) -> Value:
    x = _double(x)
    return site.g.Atan(site.g.Sqrt((1 - x) / (1 + x))) * 2


def cosh(site: Site, x: Value) -> Value:
    root = site.g.Exp(site.g.Abs(_double(x)) * 0.5)  # the whole exponential overflows before the result does
    return root * 0.5 * root + 0.5 / (root * root)


def sinh(site: Site, x: Value) -> Value:
    x = _double(x)
    return site.g.Tanh(x) * site.g.Cosh(x)


def asinh(site: Site, x: Value) -> Value:
    g, x = site.g, _double(x)
    size = g.Abs(x)
    near = _log1p(size + size * size / (g.Sqrt(size * size + 1) + 1))
    return g.Sign(x) * g.Where(size > _HUGE, g.Log(size) + math.log(2), near)


def acosh(site: Site, x: Value) -> Value:
    g, x = site.g, _double(x)
    return g.Where(x > _HUGE, g.Log(x) + math.log(2), _log1p(x - 1 + g.Sqrt(x - 1) * g.Sqrt(x + 1)))


def atanh(site: Site, x: Value) -> Value:
    x = _double(x)
    return (_log1p(x) - _log1p(-x)) * 0.5


def erf(site: Site, x: Value) -> Value:
    g, x = site.g, _double(x)
    size = g.Min(g.Abs(x), _ERF_SATURATES)
    square = size * size
    taylor = [2 / math.sqrt(math.pi) * (-1) ** n / (math.factorial(n) * (2 * n + 1)) for n in range(6)]
    tail = g.Exp(-square) * _polynomial(_scaled_erfc(), (size * 2 - 3) / (size + 3))
    return g.Where(size < 0.1, x * _polynomial(taylor, square), g.Sign(x) * (1 - tail))


@functools.cache
def _scaled_erfc() -> list[float]:
    """Interpolate exp(x²)·erfc(x) in t = (2x - 3) / (x + 3), which maps [0, 6] to [-1, 1]."""

    def scaled(t: float) -> float:
        x = 3 * (t + 1) / (2 - t)
        return math.exp(x * x) * math.erfc(x)

    chebyshev = np.polynomial.chebyshev
    # Rounded, so that the file does not depend on the last bit of the platform's mathematics.
    return [round(float(c), 15) for c in chebyshev.cheb2poly(chebyshev.chebinterpolate(np.vectorize(scaled), 18))]


def _polynomial(coefficients: Sequence[float], x: Value) -> Value:
    result = x * coefficients[-1]
    for coefficient in coefficients[-2:0:-1]:
        result = (result + coefficient) * x
    return result + coefficients[0]


def _log1p(x: Value) -> Value:
    g, whole = x.builder, x + 1
    return g.Where(g.Abs(x) < 0.5, g.Log(whole) - (whole - 1 - x) / whole, g.Log(whole))


def _double(x: Value) -> Value:
    return x.builder.cast(x, "float64")
