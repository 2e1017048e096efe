"""Coefficients with which a polynomial follows a function to the precision of float64."""

from __future__ import annotations

import math

import numpy as np


def erf_series() -> list[float]:
    """The first terms of erf(x) / x, in powers of x²."""
    return [2 / math.sqrt(math.pi) * (-1) ** n / (math.factorial(n) * (2 * n + 1)) for n in range(6)]


def scaled_erfc_series() -> list[float]:
    """A polynomial for exp(x²)·erfc(x) in t = (2x - 3) / (x + 3), which maps [0, 6] to [-1, 1]."""

    def scaled(t: float) -> float:
        x = 3 * (t + 1) / (2 - t)
        return math.exp(x * x) * math.erfc(x)

    chebyshev = np.polynomial.chebyshev
    # Rounded, so that the file does not depend on the last bit of the platform's mathematics.
    return [round(float(c), 15) for c in chebyshev.cheb2poly(chebyshev.chebinterpolate(np.vectorize(scaled), 18))]
