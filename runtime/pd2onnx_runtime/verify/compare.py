"""Decide whether two arrays are the same result."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array


class Tolerance(NamedTuple):
    relative: float
    absolute: float
    nudge: float  # how far to move inputs and weights, to see what rounding does to a result

    def allowing(self, rounding: float) -> Tolerance:
        """Widen it for an engine that moves every result by this share."""
        return self if rounding <= self.relative else Tolerance(rounding, rounding / 10, rounding / 5)


SINGLE = Tolerance(1e-4, 1e-6, 1e-5)
HALF = Tolerance(1e-2, 1e-3, 2e-3)
BFLOAT = Tolerance(4e-2, 4e-3, 1e-2)


class Difference(NamedTuple):
    error: float | None
    misses: float  # the elements or detections beyond the tolerance; infinite if the arrays cannot be compared
    note: str = ""
    is_reordered: bool = False


def described(array: Array) -> str:
    return f"{array.dtype}{list(array.shape)}"


def compare_types(expected: Array, actual: Array) -> Difference:
    if expected.dtype == actual.dtype and expected.shape == actual.shape:
        return Difference(None, 0)
    return Difference(None, math.inf, f"it is {described(actual)} instead of {described(expected)}")


def compare(expected: Array, actual: Array, tolerance: Tolerance, axis: int | None = None) -> Difference:
    """With an axis, each line along it has a typical magnitude of its own."""
    if (types := compare_types(expected, actual)).misses:
        return types
    if expected.size == 0:
        return Difference(0.0, 0)
    errors = distance(expected, actual)
    misses = int(np.count_nonzero(errors > allowance(expected, tolerance, axis)))
    return Difference(float(errors.max()), misses, f"{misses} of {expected.size} values" if misses else "")


def relative_error(expected: Sequence[Array], actual: Sequence[Array]) -> float:
    """The root mean square of the change over several runs, as a share of the standard deviation.

    For integers it is the share that differs. Huge values, such as a mask's, do not count towards the deviation.
    """
    if any(a.shape != b.shape for a, b in zip(expected, actual, strict=True)):
        return math.inf
    before, after = (np.concatenate([array.ravel() for array in arrays]) for arrays in (expected, actual))
    if before.dtype.kind != "f" or not before.size:
        return np.count_nonzero(before != after) / max(before.size, 1)
    with np.errstate(all="ignore"):
        change = math.sqrt(np.square(after - before).mean(dtype=np.float64))
        spread = float(before.std(dtype=np.float64))
        if not math.isfinite(change + spread) or before.min() < -1e8:
            is_plain = np.abs(before) < 1e8
            change = math.sqrt(np.square(distance(before, after)[is_plain | ~np.isfinite(before)]).sum() / before.size)
            spread = float(before[is_plain].std(dtype=np.float64)) if is_plain.any() else 0
        spread = spread or float(np.abs(np.nan_to_num(before)).max())
    return change / spread if spread else math.inf if change else 0.0


def distance(expected: Array, actual: Array) -> Array:
    """Equal infinities and NaNs are no distance apart, and unequal integers are at least 1 apart."""
    with np.errstate(all="ignore"):
        gaps = np.abs(expected.astype(np.float64) - actual.astype(np.float64))
    if expected.dtype.kind != "f":
        return np.where(expected == actual, 0, np.maximum(gaps, 1))
    is_same = (expected == actual) | (np.isnan(expected) & np.isnan(actual))
    return np.where(is_same, 0, np.where(np.isnan(gaps), np.inf, gaps))


def allowance(expected: Array, tolerance: Tolerance, axis: int | None = None) -> Array:
    """A sum that cancels keeps the rounding of its terms, so a typical magnitude counts beside the value's own.

    Huge values, such as those of an attention mask, are left out of it: they must not excuse the rest.
    """
    if expected.dtype.kind != "f":
        return np.zeros(())
    sizes = np.where(np.isfinite(expected), np.abs(expected), 0).astype(np.float64)
    ordinary = np.where(sizes < 1e4, sizes, 0)
    return np.asarray(tolerance.relative * (sizes + ordinary.mean(axis, keepdims=True)) + tolerance.absolute)
