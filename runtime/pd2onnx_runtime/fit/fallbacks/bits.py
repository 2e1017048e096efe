"""Bitwise ops in int64 arithmetic, which wraps around as bits do."""

from __future__ import annotations

import numpy as np

from ...base.dtypes import UNSIGNED, item_size
from ...graph import Value
from ..fitter import Site

_SIGN_BIT = -(2**63)


def invert(site: Site, x: Value) -> Value:
    return ~x if x.dtype == "bool" else -1 - site.g.cast(x, "int64")


def combine(site: Site, a: Value, b: Value) -> Value:
    g, op, bits = site.g, site.node.op, 8 * item_size(a.dtype)
    if a.dtype == "bool":
        return g.emit(op.removeprefix("Bitwise"), a, b)
    a, b = g.cast(a, "int64"), g.cast(b, "int64")
    common = _common_bits(a, b, bits)
    if op == "BitwiseAnd":
        return common
    either = a - common + b
    return either if op == "BitwiseOr" else either - common


def shift(site: Site, x: Value, count: Value, *, direction: str) -> Value:
    g = site.g
    wide, count = g.cast(x, "int64"), g.Clip(g.cast(count, "int64"), 0, 64)
    powers = np.array([1 << n for n in range(63)] + [_SIGN_BIT, 0])
    if direction == "LEFT":
        return wide * g.Gather(powers, count)
    divisor, is_negative = g.Gather(powers, g.Min(count, 62)), wide < 0
    # Inverting a negative number before and after makes the division round down.
    quotient = g.Where(count > 62, 0, g.Where(is_negative, -1 - wide, wide) / divisor)
    signed = g.Where(is_negative, -1 - quotient, quotient)
    if x.dtype not in UNSIGNED:
        return signed
    return g.Where(is_negative, signed + g.Gather(np.array([0, *powers[63::-1]]), count), signed)


def _common_bits(a: Value, b: Value, bits: int) -> Value:
    """Look up the AND of each pair of hexadecimal digits."""
    g = a.builder
    for value, other in ((a, b), (b, a)):
        mask = other.constant()
        if mask is not None and mask.ndim == 0 and 0 <= mask < 2**62 and not mask & (mask + 1):
            return value % (int(mask) + 1)
    places = np.array([16**digit for digit in range(bits // 4)])
    table = np.bitwise_and.outer(np.arange(16), np.arange(16)).reshape(-1)

    def digits(x: Value) -> Value:
        return g.Unsqueeze(g.Where(x < 0, x - _SIGN_BIT, x), [x.rank]) / places % 16

    # Unlike ReduceSum, MatMul is exact for int64.
    common = g.Gather(table, digits(a) * 16 + digits(b)) @ places.reshape(-1, 1)
    common = g.Squeeze(common, [common.rank - 1])
    return g.Where((a < 0) & (b < 0), common + _SIGN_BIT, common) if bits == 64 else common
