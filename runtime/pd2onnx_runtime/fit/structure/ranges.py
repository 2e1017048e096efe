"""The least and the greatest value that an integer tensor can hold."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from ...base.dims import Dim, never_negative
from ...base.dtypes import INTEGERS, DType
from ...base.limits import MAX_ELEMENTS
from ...graph import Node, Value
from ...passes.lazy_weights import rows_of

Span = tuple[int, int]

INT32_MAX = 2**31 - 1

# The inputs among whose elements each element of the result is.
_SOURCES = {
    **dict.fromkeys(("Compress", "DepthToSpace", "Expand", "Flatten", "Gather", "GatherElements"), slice(1)),
    **dict.fromkeys(("GatherND", "Identity", "Reshape", "ReverseSequence", "Slice", "SpaceToDepth"), slice(1)),
    **dict.fromkeys(("Split", "Squeeze", "Tile", "Transpose", "Unsqueeze"), slice(1)),
    "Concat": slice(None),
    "Range": slice(2),
    "Where": slice(1, 3),
}


@cache
def span_of_dtype(dtype: DType) -> Span:
    return (0, 1) if dtype == "bool" else (int(np.iinfo(dtype).min), int(np.iinfo(dtype).max))


def _hull(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return min(lows), max(highs)


def _corners(combine: Callable[[int, int], int], a: Span, b: Span) -> Span:
    results = [combine(x, y) for x in a for y in b]
    return min(results), max(results)


def _product(a: Span, b: Span) -> Span:
    return _corners(lambda x, y: x * y, a, b)


def _magnitude(a: Span) -> int:
    return max(-a[0], a[1])


def _quotient(a: Span, b: Span) -> Span:
    if b[0] > 0 or b[1] < 0:
        return _corners(lambda x, y: abs(x) // abs(y) * (1 if x * y >= 0 else -1), a, b)
    return 0 if a[0] >= 0 and b[0] >= 0 else -_magnitude(a), _magnitude(a)


def _clip(x: Span, low: Span | None = None, high: Span | None = None) -> Span:
    x = x if low is None else _corners(max, x, low)
    return x if high is None else _corners(min, x, high)


def _bits(*spans: Span) -> Span:
    low, high = _hull(spans)
    limit = 1 << max(high, ~low).bit_length()
    return 0 if low >= 0 else -limit, limit - 1


def _masked(a: Span, b: Span) -> Span:
    masks = [high for low, high in (a, b) if low >= 0]
    return (0, min(masks)) if masks else _bits(a, b)


_ARITHMETIC: dict[str, Callable[..., Span]] = {
    "Abs": lambda a: (0, _magnitude(a)),
    "Add": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "BitwiseAnd": _masked,
    "BitwiseNot": _bits,
    "BitwiseOr": _bits,
    "BitwiseXor": _bits,
    "Cast": lambda a: a,
    "Clip": _clip,
    "Div": _quotient,
    "Max": lambda *spans: (max(low for low, _ in spans), max(high for _, high in spans)),
    "Min": lambda *spans: (min(low for low, _ in spans), min(high for _, high in spans)),
    "Mul": _product,
    "Neg": lambda a: (-a[1], -a[0]),
    "Relu": lambda a: _clip(a, (0, 0)),
    "Sign": lambda a: (-1, 1),
    "Sub": lambda a, b: (a[0] - b[1], a[1] - b[0]),
}


def _is_integer(value: Value) -> bool:
    return (value.dtype in INTEGERS or value.dtype == "bool") and not value.is_sequence


class Ranges:
    """Proves bounds from two premises: that of a dynamic size, and that of the values which nothing else bounds."""

    def __init__(self, largest_size: int = MAX_ELEMENTS, unknown: Span | None = None) -> None:
        self._largest_size = largest_size
        self._unknown = unknown
        self._spans: dict[Value, Span] = {}
        self.sizes: dict[Dim, Span] = {}  # what the caller knows of dynamic sizes

    def of_size(self, size: Dim) -> Span:
        if isinstance(size, int):
            return size, size
        return self.sizes.get(size) or (int(never_negative(size - 1)), self._largest_size)

    def longest(self, x: Value, axis: int) -> int:
        """Bound the size of an axis, which slicing does not lengthen."""
        most = self.of_size(x.shape[axis])[1]
        while not isinstance(x.shape[axis], int) and x.node and x.node.op == "Slice":
            x = x.node.given(0)
            most = min(most, self.of_size(x.shape[axis])[1])
        return most

    def of(self, value: Value) -> Span:
        pending = [value]  # unrolled loops are too deep for recursion
        while pending:
            top = pending.pop()
            if top in self._spans:
                continue
            inputs = top.node.inputs if top.node and top.dtype != "bool" else ()
            if missing := [x for x in inputs if x is not None and _is_integer(x) and x not in self._spans]:
                pending += [top, *missing]
            else:
                self._spans[top] = self._bound(top)
        return self._spans[value]

    def is_within(self, value: Value, low: int, high: int) -> bool:
        least, greatest = self.of(value)
        return low <= least and greatest <= high

    def _bound(self, value: Value) -> Span:
        whole = span_of_dtype(value.dtype)
        if value.is_constant:
            return _hull((int(rows.min()), int(rows.max())) for rows in rows_of(value)) if value.count else (0, 0)
        if value.dtype == "bool":
            return whole
        span = self._derive(value, value.node) if value.node else None
        if span is None:
            return _clip(self._unknown or whole, (whole[0], whole[0]), (whole[1], whole[1]))
        return span if whole[0] <= span[0] and span[1] <= whole[1] else whole  # it may wrap around

    def _size(self, *dims: Dim) -> int:
        return math.prod(self.of_size(dim)[1] for dim in dims)

    def _derive(self, value: Value, node: Node) -> Span | None:
        if (span := self._count_or_position(value, node)) is not None:
            return span
        if value.entries and value.count == 1 and value.entries[0] in self.sizes:
            return self.sizes[value.entries[0]]
        op, spans = node.op, [None if x is None else self._spans.get(x) for x in node.inputs]
        known = [span for span in spans if span is not None]
        if op == "ConstantOfShape":
            fill = int(node.attrs["value"].constant().item())
            return fill, fill
        if not spans or spans[0] is None:
            return None
        if op in _SOURCES:
            return _hull(known[_SOURCES[op]])
        if op in _ARITHMETIC:
            return _ARITHMETIC[op](*spans)
        if op == "Mod":
            (low, _), divisor = known
            largest = max(_magnitude(divisor) - 1, 0)
            return 0 if (low if node.attr("fmod") else divisor[0]) >= 0 else -largest, largest
        if op in ("ScatterElements", "ScatterND") and node.attr("reduction") in ("none", "min", "max"):
            return _hull([known[0], known[2]])
        if op == "OneHot":
            return spans[2]
        if op in ("Pad", "Trilu"):
            return _hull([known[0], (spans[2] if len(spans) > 2 else None) or (0, 0)])
        if op in ("TopK", "Unique"):
            return known[0]
        return self._reduced(value, node, known)

    def _reduced(self, value: Value, node: Node, known: list[Span]) -> Span | None:
        x = node.given(0)
        if node.op in ("ReduceMax", "ReduceMin"):  # of no elements, they give the dtype's limits
            return known[0] if x.count or self._unknown else None
        if node.op == "MatMul":
            return _product(_product(*known), (0, self._size(x.shape[-1])))
        if node.op not in ("CumSum", "ReduceSum"):
            return None
        axes = None if (given := node.input(1)) is None else given.constant()
        dims = x.shape if axes is None or not axes.size else [x.shape[axis] for axis in axes.reshape(-1).tolist()]
        return _product(known[0], (0, self._size(*dims)))

    def _count_or_position(self, value: Value, node: Node) -> Span | None:
        op, x = node.op, node.input(0)
        if x is None:
            return None
        if op == "Shape":
            return 0, max(map(self._size, x.shape[node.attr("start") : node.attr("end")]), default=0)
        if op == "Size" or (op == "Unique" and value is not node.outputs[0]):
            return 0, self._size(*x.shape)
        if op in ("ArgMax", "ArgMin") or (op == "TopK" and value is node.outputs[1]):
            dims = [x.shape[node.attr("axis")]]
        elif op in ("Multinomial", "NonZero"):
            dims = list(x.shape)
        elif op == "NonMaxSuppression":
            dims = list(node.given(1).shape)
        else:
            return None
        return 0, max(1, *map(self._size, dims)) - 1
