"""Products of many matrices."""

from __future__ import annotations

from ..graph import Builder, Value
from ..graph.complex import Complex
from ..paddle.rules.builder import RuleBuilder

_GUESSED_SIZE = 64  # for a dynamic size; it only decides the order of the products


def multiply(g: Builder, x: list[Value]) -> Value:
    """Multiply a chain, first over the longest shared axes, which keeps the partial products small."""
    chain = list(x)
    while len(chain) > 1:
        shared = [left.shape[-1] if isinstance(left.shape[-1], int) else _GUESSED_SIZE for left in chain[:-1]]
        index = shared.index(max(shared))
        chain[index : index + 2] = [chain[index] @ chain[index + 1]]
    return chain[0]


def power(g: RuleBuilder, x: Value | Complex, n: int) -> Value | Complex:
    """Raise to a positive power by repeated squaring."""
    result = x
    for bit in f"{n:b}"[1:]:
        result = g.paddle("matmul", result, result, transpose_x=False, transpose_y=False)
        if bit == "1":
            result = g.paddle("matmul", result, x, transpose_x=False, transpose_y=False)
    return result
