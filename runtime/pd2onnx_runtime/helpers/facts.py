"""What rewrites ask about the tensors that they have matched."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..base.dims import Shape, exact_quotient, never_negative
from ..base.dtypes import DType, as_dtype, item_size, keeps_values
from ..graph import Value
from ..graph.sizes import constant_target
from ..onnx_ops.axes import known_vector

_TYPICAL_SIZE = 64


def size_of(x: Value) -> int:
    """About how many elements a tensor has, to decide whether a rewrite pays. A dynamic size counts as 64."""
    return math.prod(size if isinstance(size, int) else _TYPICAL_SIZE for size in x.shape)


def only_number(x: Value | None) -> Any:
    """The number in a constant of one element, of any rank; None for any other tensor."""
    data = None if x is None or not x.is_constant or x.count != 1 else x.constant()
    return None if data is None else data.item()


def holds_only(x: Value | None, number: float) -> bool:
    """Whether a tensor is a small constant, each element of which is this number."""
    data = None if x is None else x.constant()
    return data is not None and bool((data == number).all())


def is_constant(*values: Value | None) -> bool:
    """Whether each of these tensors, of any size, is omitted or the same on every run."""
    return all(value is None or value.is_constant for value in values)


def count(x: Value) -> Any:
    """The number of elements, or None if a size is dynamic."""
    return x.count


def is_sequence(x: Value) -> bool:
    """Whether a value is a list of tensors."""
    return x.is_sequence


def is_short_integers(x: Value) -> bool:
    """Whether a tensor is an integer scalar or a short vector, as sizes are."""
    return x.can_have_entries


def is_natural(*values: Value | None) -> bool:
    """Whether these short integer tensors are known to hold nothing negative."""
    entries = (None if value is None else value.integers() for value in values)
    return all(each is not None and all(map(never_negative, each)) for each in entries)


def is_multiple(x: Value, axis: int, factor: int) -> bool:
    """Whether the size of an axis is a multiple of a number on every run."""
    return exact_quotient(x.shape[axis], factor) is not None


def known_axes(x: Value | None) -> list[int]:
    """The elements of an operand that lists axes, which must be known; none if it is omitted."""
    return [] if x is None else list(known_vector(x, "the axes"))


def fixed_target(source: Shape, shape: Sequence[Any]) -> list[int] | None:
    """A constant target with which `Reshape` turns one shape into another on every run, or None."""
    return constant_target(source, shape)


def is_lossless(source: DType, target: DType) -> bool:
    """Whether a cast keeps every value."""
    return keeps_values(source, target)


def rounded_to(number: float, dtype: DType) -> Any:
    """A number as a dtype holds it."""
    return as_dtype(number, dtype).item()


def unreshaped(x: Value) -> Value | None:
    """The input of the `Flatten`, `Reshape`, `Squeeze` or `Unsqueeze` that makes a tensor, or None."""
    is_view = x.node is not None and x.node.op in ("Flatten", "Reshape", "Squeeze", "Unsqueeze")
    return x.node.given(0) if x.node and is_view and not has_unsure_rank(x) else None


def has_unsure_rank(x: Value) -> bool:
    """Whether a tensor is squeezed along a dynamic size. A `Reshape` to its declared shape would hide another size."""
    if x.node is None or x.node.op not in ("Reshape", "Squeeze"):
        return False
    if x.node.op == "Reshape":
        return x.node.given(1).count is None
    before, after = (sum(not isinstance(size, int) for size in each.shape) for each in (x.node.given(0), x))
    return before > after


def bit_width(dtype: DType) -> int:
    """The bits in one element."""
    return 8 * item_size(dtype)
