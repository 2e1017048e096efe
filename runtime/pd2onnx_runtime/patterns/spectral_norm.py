"""Divide a weight by its largest singular value, as estimated by power iteration."""

from __future__ import annotations

from ..graph import Builder, Value
from ..graph.control import Step, loop
from ..helpers.shapes import flatten, move_axis, reshape, size

_MOST_UNROLLED = 8


def normalize(g: Builder, weight: Value, u: Value, v: Value, *, dim: int, power_iters: int, eps: float) -> Value:
    left, right = flatten(u), flatten(v)
    matrix = reshape(move_axis(weight, dim, 0), [size(left, 0), size(right, 0)])

    def unit(vector: Value) -> Value:
        return vector / (g.ReduceL2(vector) + eps)

    def refined(left: Value) -> list[Value]:
        right = unit(left @ matrix)
        return [unit(matrix @ right), right]

    if power_iters > _MOST_UNROLLED:
        left, right = loop(g, lambda _, left, right: Step(refined(left)), [left, right], trips=power_iters)
    else:
        for _ in range(power_iters):
            left, right = refined(left)
    return weight / g.ReduceSum(left * (matrix @ right))
