"""Keep a graph's own numbers within float16, for an engine that rounds every float to it."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from ...base.dtypes import INTEGERS, Array
from ...graph import Builder, Graph, Node, Value
from ...graph.rewrite import rewrite
from ...passes.lazy_weights import load, rows_of
from .ranges import Ranges

_LARGEST, _SMALLEST, _LAST_WHOLE = 65504.0, 2.0**-24, 2048
_MASK = 30000.0  # a sum of two is still finite
_INFINITY = 1e38  # infinite in float16, but no toolkit takes it for a mask and shrinks it

_MOVING = {
    *("Concat", "Expand", "Flatten", "Gather", "GatherElements", "GatherND", "Identity", "Pad", "Reshape"),
    *("ScatterElements", "ScatterND", "Slice", "Split", "Squeeze", "Tile", "Transpose", "Trilu", "Unsqueeze", "Where"),
}
_COMPARING = {"Equal", "Greater", "GreaterOrEqual", "Less", "LessOrEqual"}
# To these, one very large number is as good as another.
_SATURATING = {"ArgMax", "ArgMin", "Exp", "ReduceMax", "ReduceMin", "Sigmoid", "Softmax", "Tanh"}
_PASSING = _MOVING | {"Add", "Cast", "Max", "Min", "Mul", "Neg", "Sub"}
_ROUNDING = {"Abs", "Cast", "Ceil", "Floor", "Max", "Neg", "Relu", "Round"}


def confine_constants(g: Builder) -> None:
    """Shrink masks, which would give 0 * inf, and raise epsilons, which would vanish."""
    exposed = _exposed(g.graph)

    def confine(node: Node) -> None:
        for index, value in enumerate(node.inputs):
            if value is not None and _is_float_constant(value):
                largest = _magnitude(value, finite=False)
                if largest > _LARGEST:
                    is_mask = node.op in _PASSING and exposed.isdisjoint(node.outputs) and not _is_bound(node, index)
                    node.inputs[index] = _changed(g, value, _shrunk(load(value), _MASK if is_mask else _INFINITY / 2))
                elif 0 < largest < _SMALLEST and node.op in ("Add", "Clip", "Max"):
                    node.inputs[index] = _changed(g, value, np.sign(load(value)) * _SMALLEST)

    rewrite(g, confine)


def beyond_half(graph: Graph) -> Iterator[tuple[Node, str]]:
    """Find the nodes that need more than float16 even for small inputs, and say what they need."""
    estimates, shown, attended = _Estimates(), _shown(graph), _attended(graph)
    for node in graph.walk():
        for index, value in enumerate(node.inputs):
            if value is not None and _is_float_constant(value) and not _is_bound(node, index):
                largest = _magnitude(value)
                if largest > _LARGEST:
                    yield node, f"a constant beyond {_LARGEST:g}"
                elif 0 < largest < _SMALLEST / 2 and node.op in ("Div", "Mul"):
                    yield node, f"a factor of {largest:g}"
        if node.op == "GridSample" and node.outputs[0] in shown and _is_predicted(node.given(1)):
            yield node, "the positions at which an output's pixels are read"
        if node.op in ("ArgMax", "TopK") and _is_float(node.given(0)) and node.outputs[-1] in attended:
            yield node, "the order of close scores, and attention spreads what is chosen here to every result"
        estimates.note(node)
        if node.op == "Cast":
            source, result = node.given(0), node.outputs[0]
            if source.dtype in INTEGERS and _is_float(result) and estimates.of(source) > _LARGEST:
                yield node, f"integers beyond {_LARGEST:g}"
            if _is_float(source) and result.dtype in INTEGERS and estimates.of(source) > _LAST_WHOLE:
                yield node, f"every whole number beyond {_LAST_WHOLE}"


class _Estimates:
    """How large the graph's own numbers make each value. What the user feeds, or weights compute, counts as 1."""

    def __init__(self) -> None:
        self._ranges = Ranges(1, (0, 1))
        self._floats: dict[Value, float] = {}

    def of(self, value: Value) -> float:
        if value.dtype in INTEGERS:
            return max(map(abs, self._ranges.of(value)))
        return _magnitude(value) if _is_float_constant(value) else self._floats.get(value, 1)

    def note(self, node: Node) -> None:
        if node.outputs and _is_float(node.outputs[0]):
            self._floats.update(dict.fromkeys(node.outputs, self._derive(node)))

    def _derive(self, node: Node) -> float:
        operands = [x for x in node.inputs if x is not None and (node.op == "Cast" or _is_float(x))]
        if node.op in ("Add", "Sub"):
            return sum(map(self.of, operands))
        if node.op == "Mul":
            return math.prod(map(self.of, operands))
        if node.op == "Div":
            return self.of(operands[0]) / (self.of(operands[1]) or 1)
        if node.op in ("Clip", "Min"):
            return min(self.of(operands[0]), self.of(operands[-1])) if len(operands) > 2 else self.of(operands[0])
        return max(map(self.of, operands), default=1) if node.op in _MOVING | _ROUNDING else 1


def _exposed(graph: Graph) -> set[Value | None]:
    """Find the values whose very size can reach a result."""
    exposed: set[Value | None] = {*graph.outputs}
    for node in reversed(list(graph.walk())):
        is_passing = node.op in _PASSING and _is_float(node.outputs[0])
        if not exposed.isdisjoint(node.outputs) if is_passing else node.op not in _SATURATING:
            exposed.update(node.inputs)
    return exposed


def _shown(graph: Graph) -> set[Value | None]:
    """Find the values that are outputs, but for moving their elements."""
    shown: set[Value | None] = {*graph.outputs}
    for node in reversed(graph.nodes):
        if node.op in _MOVING and not shown.isdisjoint(node.outputs):
            shown.update(node.inputs)
    return shown


def _attended(graph: Graph) -> set[Value | None]:
    """Find the values that lead into attention, where every row bears on every other."""
    attended: set[Value | None] = set()
    for node in reversed(graph.nodes):
        if _is_attention(node) or not attended.isdisjoint(node.outputs):
            attended.update(node.inputs)
    return attended


def _is_attention(node: Node) -> bool:
    if node.op != "MatMul" or node.given(1).is_constant:
        return False
    source = node.given(0).node
    while source and source.op in ("Reshape", "Squeeze", "Transpose", "Unsqueeze"):
        source = source.given(0).node
    return source is not None and source.op == "Softmax"


def _is_predicted(grid: Value) -> bool:
    """Whether it comes from convolutions, whose rounding errors add up to a good part of a pixel."""
    pending, seen = [grid], {grid}
    while pending:
        if (node := pending.pop().node) is not None:
            if node.op == "Conv":
                return True
            new = {x for x in node.inputs if x is not None} - seen
            pending += new
            seen |= new
    return False


def _is_bound(node: Node, index: int) -> bool:
    """Whether a large constant is only compared with, so that infinity does as well."""
    if node.op in _COMPARING or (node.op == "Clip" and index > 0):
        return True
    if node.op not in ("Max", "Min"):
        return False
    data = load(node.given(index))
    return bool((data <= _LARGEST).all() if node.op == "Max" else (data >= -_LARGEST).all())


def _is_float(value: Value) -> bool:
    return "float" in value.dtype


def _is_float_constant(value: Value) -> bool:
    return value.dtype == "float32" and value.is_constant


def _magnitude(value: Value, finite: bool = True) -> float:
    limit = np.float32(_INFINITY if finite else np.nan)
    slabs = (np.abs(rows) for rows in rows_of(value))
    return max((float(slab.max(initial=0, where=(slab > 0) & (slab != limit))) for slab in slabs), default=0)


def _shrunk(data: Array, limit: float) -> Array:
    finite = np.where(np.abs(data) > _LARGEST, np.clip(data, -limit, limit), data)
    return np.where(np.isinf(data), np.sign(data) * _INFINITY, finite)


def _changed(g: Builder, value: Value, data: Array) -> Value:
    return value if np.array_equal(data, load(value), equal_nan=True) else g.constant(data, value.dtype)
