"""Sizes as rules handle them: a Python int where known, otherwise an int64 scalar of the graph."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..base.dims import Dim, Shape, exact_quotient, is_from_data, product
from ..base.errors import Refusal
from ..onnx_ops.axes import check_axis
from .ir import Size, Value


def size_of(x: Value, axis: int) -> Size:
    axis = check_axis(axis, x.rank)
    size = x.shape[axis]
    return size if isinstance(size, int) else x.builder.Gather(x.builder.Shape(x), axis)


def sizes_of(x: Value) -> list[Size]:
    return [size_of(x, axis) for axis in range(x.rank)]


def as_scalar(x: Value) -> Value:
    if x.count not in (1, None):
        raise Refusal(f"must have one element, not {x.count}")
    return x.builder.Reshape(x, []) if x.rank else x


def as_sizes(x: Value) -> list[Size]:
    """Take a short tensor apart."""
    g = x.builder
    x = g.cast(x, "int64")
    if x.rank == 0:
        return [settle(x)]
    if x.count is None or not (flat := x if x.rank == 1 else g.Reshape(x, [x.count])).can_have_entries:
        known = x.constant()
        if known is None:
            raise Refusal("must have a small length that is known at conversion time")
        return list(known.reshape(-1).tolist())
    entries = enumerate(flat.integers() or ())
    return [entry if isinstance(entry, int) else g.Gather(flat, index) for index, entry in entries]


def settle(size: Size) -> Size:
    """Return a Python int if the value turned out to be constant."""
    known = size.constant() if isinstance(size, Value) else None
    return size if known is None else int(known.item())


def symbol_of(size: Size) -> Dim:
    if isinstance(size, int):
        return size
    entries = size.integers()
    if entries is None or len(entries) != 1:
        raise Refusal(f"a size must be one integer, not {size}")
    return entries[0]


def reshape_to(x: Value, sizes: Sequence[Size]) -> Value:
    """Reshape, where 0 means zero and one size may be -1. The target is constant wherever that is exact."""
    g, target, dims = x.builder, list(sizes), [symbol_of(size) for size in sizes]
    if -1 in dims:
        position = dims.index(-1)
        rest = exact_quotient(product(x.shape), product(dim for dim in dims if dim != -1))
        if isinstance(rest, int):
            target[position] = dims[position] = rest
        elif rest is not None and x.shape[position : position + 1] == (rest,):
            target[position], dims[position] = size_of(x, position), rest
        elif rest is not None and any(map(is_from_data, dims)):  # beside a zero, -1 would be ambiguous
            target[position] = _left_over(x, target[:position] + target[position + 1 :])
            dims[position] = symbol_of(target[position])
    if tuple(dims) == x.shape:
        return x
    constant = constant_target(x.shape, dims)
    return g.Reshape(x, target, allowzero=1) if constant is None else g.Reshape(x, constant)


def _left_over(x: Value, others: list[Size]) -> Size:
    """Divide x's element count by some sizes, cancelling equal ones first."""
    own = sizes_of(x)
    for other in list(others):
        if symbol_of(other) in (symbols := [symbol_of(size) for size in own]):
            del own[symbols.index(symbol_of(other))]
            others = [size for index, size in enumerate(others) if index != others.index(other)]
    return settle(math.prod(own) // math.prod(others))


def constant_target(source: Shape, target: Sequence[Dim]) -> list[int] | None:
    """Say a `Reshape` target with 0 for a kept size and -1 for what is left, if that is exact even when empty."""
    unsure = [axis for axis, dim in enumerate(target) if not isinstance(dim, int) or dim <= 0]
    moved = [axis for axis in unsure if source[axis : axis + 1] != (target[axis],)]
    sizes = [dim if isinstance(dim, int) else 0 for dim in target]
    if all(target[axis] == -1 for axis in moved):
        return sizes
    if len(unsure) == 1 and target[unsure[0]] != 0:
        sizes[unsure[0]] = -1
        return sizes
    return None
