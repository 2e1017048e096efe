"""Running products, extremes and log-sums along an axis."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.dtypes import FLOATS, DType
from ..graph import Builder, Value
from ..graph.complex import Complex
from ..helpers.shapes import along, axis_in, expand, flip, narrow, reshape, size, sizes
from ..helpers.values import full, iota, largest_finite
from .scanning import Combine, Parts, scan


def product(g: Builder, x: Value, *, dim: int, exclusive: bool, reverse: bool) -> Value:
    return _directed(g, [x], dim, lambda a, b: [a[0] * b[0]], [1] if exclusive else None, reverse)[0]


def complex_product(g: Builder, x: Complex, *, dim: int, exclusive: bool, reverse: bool) -> Complex:
    def multiply(a: Parts, b: Parts) -> Parts:
        return [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]]

    return Complex.from_parts(*_directed(g, [x.real, x.imag], dim, multiply, [1, 0] if exclusive else None, reverse))


def log_sum_exp(g: Builder, x: Value, *, axis: int, flatten: bool, exclusive: bool, reverse: bool) -> Value:
    def add(a: Parts, b: Parts) -> Parts:
        return [g.Max(a[0], b[0]) + g.Softplus(-g.Abs(a[0] - b[0]))]

    x, axis = (reshape(x, [-1]), 0) if flatten else (x, axis)
    nothing = -largest_finite(x)  # Paddle's logarithm of an empty sum
    return _directed(g, [g.Max(x, nothing)], axis, add, [nothing] if exclusive else None, reverse)[0]


def maximum(g: Builder, x: Value, *, axis: int, dtype: DType) -> tuple[Value, Value]:
    return _extreme(g, x, axis, dtype, "GreaterOrEqual")


def minimum(g: Builder, x: Value, *, axis: int, dtype: DType) -> tuple[Value, Value]:
    return _extreme(g, x, axis, dtype, "LessOrEqual")


def _extreme(g: Builder, x: Value, axis: int, dtype: DType, beats: str) -> tuple[Value, Value]:
    """The last of equal elements wins, and NaN beats every number."""

    def better(earlier: Parts, later: Parts) -> Parts:
        wins = g.emit(beats, later[0], earlier[0])
        wins = wins | g.IsNaN(later[0]) if x.dtype in FLOATS else wins
        return [g.Where(wins, new, old) for new, old in zip(later, earlier, strict=True)]

    if not x.rank:
        return x, g.tensor(0, dtype)
    places = expand(along(g.cast(iota(g, size(x, axis)), dtype), axis, x.rank), sizes(x))
    values, indices = scan(g, [x, places], axis_in(x, axis), better)
    return values, indices


def _directed(
    g: Builder, parts: Parts, axis: int, combine: Combine, first: Sequence[float] | None, reverse: bool
) -> Parts:
    """Scan from either end. With `first`, each result leaves out its own element, and the first result is that."""
    if not parts[0].rank:
        return parts
    axis = axis_in(parts[0], axis)
    flipped = [axis] if reverse else []
    parts = [flip(part, flipped) for part in parts]
    if first is not None:
        parts = [_pushed(g, part, axis, value) for part, value in zip(parts, first, strict=True)]
    return [flip(part, flipped) for part in scan(g, parts, axis, combine)]


def _pushed(g: Builder, x: Value, axis: int, value: float) -> Value:
    front = full(g, [1 if index == axis else count for index, count in enumerate(sizes(x))], value, x.dtype)
    return narrow(g.Concat(front, x, axis=axis), axis, 0, -1)
