"""Choose between computed values by a condition, and reason about such choices."""

from __future__ import annotations

from ...base.dims import fresh_size
from ...graph import Builder, Value
from ...graph.sizes import size_of
from ...onnx_ops.axes import with_size
from .members import concatenate
from .ranges import Ranges

_REASONING_DEPTH = 6
_SAME_TRUTH_OPS = ("Identity", "Reshape", "Squeeze", "Unsqueeze")
_SCALAR_OPS = (
    *_SAME_TRUTH_OPS,
    *("Add", "And", "Cast", "Equal", "Greater", "GreaterOrEqual", "Less", "LessOrEqual", "Not", "Or", "Sub"),
)


def truth_of(value: Value) -> bool | None:
    known = value.constant() if value.count == 1 else None
    return None if known is None else bool(known.item())


def connect(g: Builder, op: str, a: Value, b: Value) -> Value:
    """Emit `And` or `Or`, unless one side decides it or drops out."""
    for known, other in ((a, b), (b, a)):
        if (truth := truth_of(known)) is not None and known.rank <= other.rank:
            if truth == (op == "And"):
                return other
            if other.count == 1:
                return g.Reshape(known, [1] * other.rank)
    return g.emit(op, a, b)


class Choices:
    def __init__(self, g: Builder, ranges: Ranges) -> None:
        self.g = g
        self._ranges = ranges
        self._made: dict[Value, tuple[Value, Value, Value]] = {}

    def choose(self, condition: Value, a: Value, b: Value) -> Value:
        """Give `a` if a scalar condition holds, else `b`. Their sizes may differ."""
        g, truth = self.g, truth_of(condition)
        if a is b or truth is not None:
            return a if truth else b
        if a.shape != b.shape:
            result = self._cut_out(condition, a, b)
        elif a.dtype == "bool":
            return connect(g, "Or", connect(g, "And", condition, a), connect(g, "And", ~condition, b))
        else:
            result = g.Where(condition, a, b)
        if result.node is not None and result not in (a, b):
            self._made[result] = (condition, a, b)
        return result

    def given(self, condition: Value, values: list[Value]) -> list[Value] | None:
        """Say what the values are if a condition holds, or None if it cannot hold.

        A loop that counts only while it is not done thus keeps a constant counter.
        """
        facts: dict[Value, bool] = {}
        _deduce(condition, True, facts, _REASONING_DEPTH)
        for value, truth in facts.items():
            if truth_of(self._recomputed(value, facts, _REASONING_DEPTH)) == (not truth):
                return None
        return [self._simplest(value, facts, _REASONING_DEPTH) for value in values]

    def _simplest(self, value: Value, facts: dict[Value, bool], depth: int) -> Value:
        if value in facts:
            return self.g.Reshape(self.g.tensor(facts[value]), [1] * value.rank)
        if depth and value in self._made:
            condition, a, b = self._made[value]
            if (truth := truth_of(self._simplest(condition, facts, depth - 1))) is not None:
                return self._simplest(a if truth else b, facts, depth - 1)
        return self._recomputed(value, facts, depth)

    def _recomputed(self, value: Value, facts: dict[Value, bool], depth: int) -> Value:
        node = value.node
        if node is None or node.op not in _SCALAR_OPS or value.count != 1 or not depth:
            return value
        inputs = [self._simplest(x, facts, depth - 1) for x in node.inputs if x is not None]
        return self.g.emit(node.op, *inputs, **node.attrs) if all(x.is_constant for x in inputs) else value

    def _cut_out(self, condition: Value, a: Value, b: Value) -> Value:
        g = self.g
        axes = [axis for axis in range(a.rank) if a.shape[axis] != b.shape[axis]]
        if len(axes) > 1:
            flat = self.choose(condition, g.Reshape(a, [-1]), g.Reshape(b, [-1]))
            sizes = [
                g.Where(condition, g.tensor(size_of(a, n)), g.tensor(size_of(b, n))) if n in axes else size_of(a, n)
                for n in range(a.rank)
            ]
            result = g.Reshape(flat, sizes, allowzero=1)
            result.shape = tuple(result.shape[n] if n in axes else a.shape[n] for n in range(a.rank))
            return result
        (axis,) = axes
        first, second = (g.tensor([size_of(x, axis)]) for x in (a, b))
        start, end = g.Where(condition, 0, first), g.Where(condition, first, first + second)
        result = g.Slice(concatenate(g, [a, b], axis), start, end, [axis])
        result.shape = with_size(a.shape, axis, fresh_size())
        spans = [*self._ranges.of_size(a.shape[axis]), *self._ranges.of_size(b.shape[axis])]
        self._ranges.sizes[result.shape[axis]] = min(spans), max(spans)
        return result


def _deduce(value: Value, truth: bool, facts: dict[Value, bool], depth: int) -> None:
    if value.count != 1 or value.is_constant:
        return
    facts[value], node = truth, value.node
    if node is None or not depth:
        return
    if node.op == "Not" or node.op in _SAME_TRUTH_OPS:
        _deduce(node.given(0), truth != (node.op == "Not"), facts, depth - 1)
    elif node.op == ("And" if truth else "Or"):
        for index in (0, 1):
            _deduce(node.given(index), truth, facts, depth - 1)
