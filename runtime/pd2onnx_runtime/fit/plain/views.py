"""Look at a tensor of a fixed size in another shape."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...base.errors import Refusal
from ...graph import Value

RESHAPING_OPS = ("Flatten", "Reshape", "Squeeze", "Unsqueeze")


def fixed_shape(x: Value) -> list[int]:
    if x.count is None or x.is_sequence:
        raise Refusal("a size here depends on the data")
    return [size for size in x.shape if isinstance(size, int)]


def aligned(x: Value, rank: int) -> list[int]:
    """The shape as broadcasting sees it."""
    return [1] * (rank - x.rank) + fixed_shape(x)


def before_reshaping(x: Value) -> Value:
    while x.node and x.node.op in RESHAPING_OPS:
        x = x.node.given(0)
    return x


def viewed(x: Value, shape: Sequence[int]) -> Value:
    """One `Reshape` at most, however many came before."""
    source = before_reshaping(x)
    if source.shape == tuple(shape):
        return source
    return x.builder.Reshape(source, x.builder.constant(list(shape), "int64"), allowzero=int(0 in shape))


def around(x: Value, axis: int) -> tuple[Value, int]:
    """View a tensor with at most four axes, of which one is this axis; give its place too. Axis 0 stays apart."""
    shape = fixed_shape(x)
    before = [] if not axis else shape[:1] if axis == 1 else [shape[0], math.prod(shape[1:axis])]
    after = [math.prod(shape[axis + 1 :])] if shape[axis + 1 :] else []
    return viewed(x, [*before, shape[axis], *after]), len(before)


def resized(shape: Sequence[int], axis: int, *sizes: int) -> list[int]:
    """A shape with other sizes in the place of one axis."""
    return [*shape[:axis], *sizes, *shape[axis + 1 :]]
