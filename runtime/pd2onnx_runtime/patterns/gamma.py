"""The logarithm of the gamma function and its derivatives, computed in float64 from series that are derived here."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cache

import numpy as np

from ..graph import Builder, Value
from ..helpers.numerics import polynomial
from ..helpers.shapes import unsqueeze

_LARGE = 12  # from here on, the asymptotic series reach float64's precision
_ASYMPTOTIC_TERMS = range(1, 9)


def log_gamma(g: Builder, x: Value) -> Value:
    wide = g.cast(x, "float64")
    size = g.Abs(wide)
    positive = g.Where(size < _LARGE, _small_log_gamma(g, size, 28 if x.dtype == "float64" else 14), _stirling(g, size))
    reflected = math.log(math.pi) - g.Log(size) - g.Log(g.Abs(g.Sin(_angle(g, wide)))) - positive
    return g.cast(g.Where(g.IsInf(wide), math.inf, g.Where(wide < 0, reflected, positive)), x.dtype)


def digamma(g: Builder, x: Value) -> Value:
    wide = g.cast(x, "float64")
    start = g.Where(wide < 0, 1 - wide, wide)
    far = start + _LARGE
    series = polynomial([0, *(float(_bernoulli(2 * k) / (2 * k)) for k in _ASYMPTOTIC_TERMS)], 1 / (far * far))
    positive = g.Log(far) - 0.5 / far - series - g.ReduceSum(1 / _successors(start, _LARGE), [x.rank], keepdims=0)
    angle = _angle(g, wide)
    reflected = g.Where(g.Equal(angle, 0), math.nan, positive - math.pi * g.Cos(angle) / g.Sin(angle))
    return g.cast(g.Where(wide < 0, reflected, g.Where(g.Equal(wide, 0), -1 / wide, positive)), x.dtype)


def polygamma(g: Builder, x: Value, *, n: int) -> Value:
    wide = g.cast(x, "float64")
    is_negative, floor, sign = wide < 0, g.Floor(wide), (-1) ** (n + 1)
    # The terms below zero mirror a finite stretch of the series above it.
    mirrored = _hurwitz_zeta(g, n + 1, g.Ceil(wide) - wide) - _hurwitz_zeta(g, n + 1, 1 - wide)
    zeta = _hurwitz_zeta(g, n + 1, g.Where(is_negative, wide - floor, wide)) + g.Where(is_negative, mirrored * sign, 0)
    zeta = g.Where((wide <= 0) & g.Equal(wide, floor), math.inf, zeta)
    return g.cast(zeta * float(sign * math.factorial(n)), x.dtype)


def _angle(g: Builder, x: Value) -> Value:
    """Give pi * x less a multiple of pi, without the error that the whole product has."""
    return (x - g.Round(x)) * math.pi


def _successors(x: Value, count: int) -> Value:
    return unsqueeze(x, [-1]) + np.arange(count, dtype=np.float64)


def _small_log_gamma(g: Builder, x: Value, degree: int) -> Value:
    """Step from the Taylor series around 2, which keeps the precision at the zeros 1 and 2."""
    whole = g.Round(x)
    rest = x - whole
    taylor = [0, 1 - np.euler_gamma, *(float((-1) ** k * _zeta_less_one(k) / k) for k in range(2, degree + 1))]
    steps = np.arange(2, _LARGE, dtype=np.float64)
    factors = g.Where(unsqueeze(whole, [-1]) > steps, unsqueeze(rest, [-1]) + steps, 1)
    upwards = g.Log(g.ReduceProd(factors, [x.rank], keepdims=0))
    return polynomial(taylor, rest) + g.Where(whole < 2, -g.Log(g.Where(whole < 1, x * (x + 1), x)), upwards)


def _stirling(g: Builder, x: Value) -> Value:
    series = polynomial([float(_bernoulli(2 * k) / (2 * k * (2 * k - 1))) for k in _ASYMPTOTIC_TERMS], 1 / (x * x))
    return (x - 0.5) * (g.Log(x) - 1) + (math.log(2 * math.pi) - 1) / 2 + series / x


def _hurwitz_zeta(g: Builder, power: int, x: Value) -> Value:
    """Sum (x + k) ** -power over k from 0, for x > 0: some terms one by one, and the rest by Euler and Maclaurin."""
    count = _LARGE + power
    far = x + count
    corrections = [1 / (power - 1), *(float(_correction(power, k)) for k in _ASYMPTOTIC_TERMS)]
    rest = far ** (1 - power) * (polynomial(corrections, 1 / (far * far)) + 0.5 / far)
    return g.ReduceSum(_successors(x, count) ** -power, [x.rank], keepdims=0) + rest


@cache
def _zeta_less_one(power: int) -> Fraction:
    far = Fraction(2 * _LARGE)
    corrections = sum(_correction(power, k) / far ** (2 * k) for k in _ASYMPTOTIC_TERMS)
    rest = far ** (1 - power) * (Fraction(1, power - 1) + 1 / (2 * far) + corrections)
    return sum(Fraction(1, k**power) for k in range(2, int(far))) + rest


def _correction(power: int, k: int) -> Fraction:
    return _bernoulli(2 * k) * math.prod(range(power, power + 2 * k - 1)) / math.factorial(2 * k)


@cache
def _bernoulli(n: int) -> Fraction:
    return -sum((math.comb(n + 1, k) * _bernoulli(k) for k in range(n)), Fraction()) / (n + 1) if n else Fraction(1)
