"""Recognize a result that a dead model would give as well."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from .compare import Tolerance, allowance


class Blank(NamedTuple):
    reason: str
    level: Hashable = None  # what it is stuck at: two feeds that differ in this carry signal together


def blank_of(array: Array, tolerance: Tolerance) -> Blank | None:
    """Return None for an array that carries signal."""
    if array.size == 0:
        return Blank("empty")
    if array.dtype.kind != "f":
        value = array.flat[0].item()
        is_flat = (array == value).all() and (array.size > 1 or value in (-1, 0, 1))
        return Blank(f"all {value}", value) if is_flat else None
    is_finite = np.isfinite(array)
    if not is_finite.any():
        return Blank("nowhere finite")
    values = np.where(is_finite, array, array[is_finite][0]).astype(np.float64)
    whole = np.round(values)
    # Far wider than the tolerance: values that barely clear it would pass with a large share of them wrong.
    band = 2 * allowance(values, tolerance) + math.sqrt(tolerance.absolute)
    if (np.abs(values - whole) > band).any():
        return None
    level = int(whole.flat[0])
    if (whole == level).all():
        return Blank(f"all near {level}", level) if array.size > 1 or abs(level) <= 1 else None
    return _saturated(whole)


def _saturated(whole: Array) -> Blank | None:
    """One class is certain everywhere, as a recognizer's blank is; or a row of zeros is labelled -1."""
    for axis, size in enumerate(whole.shape):
        lines = np.moveaxis(whole, axis, -1).reshape(-1, size)
        if size > 1 and np.abs(lines[0]).sum() == 1 and (lines == lines[0]).all():
            place = int(np.abs(lines[0]).argmax())
            return Blank(f"saturated at index {place} of axis {axis}", (axis, place))
    return None
