"""Comparisons, rounding and arithmetic, element by element."""

from __future__ import annotations

import functools
import math
import operator
from typing import Any

from ...base.dtypes import FLOATS
from ...base.errors import Refusal
from ...graph import Value
from ...graph.sizes import as_scalar
from ...helpers.shapes import at_rank
from ...helpers.values import full_like, largest_finite
from ..fitter import Site
from . import Results


def cast_like(site: Site, x: Value, like: Value, **_: Any) -> Value:
    return site.g.cast(x, like.dtype)


def clip(site: Site, x: Value, low: Value | None = None, high: Value | None = None) -> Results:
    g, bounds = site.g, [bound for bound in (low, high) if bound is not None]
    is_float = x.dtype in FLOATS
    can_spell = site.opset >= 11 or all(bound.is_constant for bound in bounds)
    # ONNX Runtime merges a Relu into the Clip after it, and fails to load if they are not float32.
    is_fragile = x.dtype not in ("float32", "float16") and x.node is not None and x.node.op == "Relu"
    if is_fragile or not (site.has_kernel and can_spell and (is_float or site.opset >= 12)):
        x = x if low is None else g.Max(x, as_scalar(low))
        return x if high is None else g.Min(x, as_scalar(high))
    if is_float and len(bounds) < 2:  # a missing bound stands for the largest finite number
        return g.Clip(x, -math.inf if low is None else low, math.inf if high is None else high)
    return None


def extreme(site: Site, *inputs: Value) -> Value | None:
    if inputs[0].dtype in FLOATS:
        return None
    beats = operator.gt if site.node.op == "Max" else operator.lt
    return functools.reduce(lambda a, b: site.g.Where(beats(a, b), a, b), inputs)


def equal(site: Site, a: Value, b: Value) -> Value:
    return ~_or_unordered((a < b) | (a > b), a, b)


def or_equal(site: Site, a: Value, b: Value) -> Value:
    if site.node.op == "LessOrEqual":
        a, b = b, a
    if a.dtype in FLOATS and site.opset >= 11:
        return (a > b) | site.g.Equal(a, b)
    return ~_or_unordered(a < b, a, b)


def _or_unordered(condition: Value, *operands: Value) -> Value:
    for operand in operands:
        if operand.dtype in FLOATS:
            is_nan = operand.builder.IsNaN(operand)
            if (known := is_nan.constant()) is None or known.any():
                condition = condition | is_nan
    return condition


def is_inf(site: Site, x: Value, *, detect_negative: int, detect_positive: int) -> Value:
    if x.dtype not in FLOATS or not (detect_negative or detect_positive):
        return full_like(site.g, x, False, "bool")
    return (x if not detect_negative else site.g.Abs(x) if detect_positive else -x) > largest_finite(x)


def is_nan(site: Site, x: Value) -> Value | None:
    return None if x.dtype in FLOATS else full_like(site.g, x, False, "bool")


def total(site: Site, *inputs: Value) -> Value:
    return functools.reduce(operator.add, inputs)


def mean(site: Site, *inputs: Value) -> Value:
    return total(site, *inputs) / len(inputs)


def divide(site: Site, a: Value, b: Value) -> Value | None:
    """ONNX Runtime turns `1 / b * c` into `c / b`, which is wrong for integers, and forgets the rank of the 1."""
    g = site.g
    if a.count != 1 or not a.is_constant or a.constant() != 1:
        if a.dtype != "float64":
            return None
        from .doubles import nearly_neutral

        return nearly_neutral(site, a, b)
    if a.dtype in FLOATS:
        return a / at_rank(b, a.rank) if a.rank > b.rank else None
    return g.Where(g.Equal(g.Abs(b), a), b, 0)


def mod(site: Site, a: Value, b: Value, *, fmod: int) -> Value | None:
    if a.dtype in FLOATS:
        if site.opset < 10:
            raise Refusal("opset 9 has no Mod, and no exact remainder of floats")
        return None
    if site.has_kernel and not (fmod and a.dtype in ("int64", "uint64")):  # that kernel goes through doubles
        return None
    rest = a - a / b * b
    return rest if fmod else site.g.Where(~site.g.Equal(rest, 0) & ((rest < 0) ^ (b < 0)), rest + b, rest)


def power(site: Site, base: Value, exponent: Value) -> Value | None:
    g = site.g
    if base.dtype == exponent.dtype and base.dtype in FLOATS:
        return None
    # Doubles are what ONNX Runtime computes integer and mixed powers in, at any opset.
    return g.Pow(g.cast(base, "float64"), g.cast(exponent, "float64"))


def rounded(site: Site, x: Value) -> Value:
    g = site.g
    if x.dtype not in FLOATS:
        return x
    below = g.Floor(x)
    is_odd = g.Floor(below * 0.5) * 2 < below
    fraction = x - below
    return g.Where((fraction > 0.5) | (is_odd & ~(fraction < 0.5)), below + 1, below)
