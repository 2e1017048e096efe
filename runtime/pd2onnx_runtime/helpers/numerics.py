"""Pieces of numerical formulas."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.dtypes import FLOATS
from ..graph import Emitter, Value
from ..graph.complex import Complex
from .values import full_like, largest_finite


def has_sign_bit(x: Value) -> Value:
    """Whether each element is negative or -0. A NaN's sign cannot be seen."""
    return (x < 0) | (1 / x < 0) if x.dtype in FLOATS else x < 0


def with_sign_of(g: Emitter, magnitude: Value, model: Value) -> Value:
    """Negate the elements where `model` is negative or -0."""
    # A product keeps the sign of a zero, which an engine's Where may drop.
    return magnitude * g.Where(has_sign_bit(model), g.tensor(-1, magnitude.dtype), 1)


def is_nonzero(g: Emitter, x: Value | Complex) -> Value:
    """A real or complex tensor as bools."""
    return g.cast(x.real, "bool") | g.cast(x.imag, "bool") if isinstance(x, Complex) else g.cast(x, "bool")


def hypot(g: Emitter, a: Value, b: Value) -> Value:
    """The root of `a * a + b * b`, even where the squares overflow or underflow."""
    limit = largest_finite(a)
    unit = g.Clip(g.Max(g.Abs(a), g.Abs(b)), 4 / limit, limit)
    a, b = a / unit, b / unit
    return unit * g.Sqrt(a * a + b * b)


def whole_power(g: Emitter, x: Value, exponent: int) -> Value:
    """A power by repeated squaring, which is exact for integers. The exponent is not negative."""
    if exponent < 2:
        return x if exponent else full_like(g, x, 1)
    even = whole_power(g, x * x, exponent // 2)
    return even * x if exponent % 2 else even


def polynomial(coefficients: Sequence[float], x: Value) -> Value:
    """A polynomial of degree 1 or more, from its constant term upwards."""
    result = x * coefficients[-1]
    for coefficient in coefficients[-2:0:-1]:
        result = (result + coefficient) * x
    return result + coefficients[0]
