"""For an engine that has only float32: integers become whole floats, bools 0 and 1, and choices arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, Sequence

import numpy as np

from ...base.dtypes import FLOATS, INTEGERS, ONNX_CODES, DType, item_size
from ...base.errors import Finding, Origin, Refusal
from ...graph import Builder, Node, Operand, Value
from ...graph.rewrite import rewrite
from ...helpers.facts import only_number
from ...onnx_ops import KERNELS
from ...onnx_ops.info import TensorInfo
from ...passes.dead_code import remove_dead_nodes
from ...passes.lazy_weights import load
from ..engine import OpTable
from ..structure.ranges import Ranges, Span, span_of_dtype
from ..widening import HALVES
from . import lookups, scattering
from .domains import guard_sides
from .integer_inputs import IntegerInputs
from .lookups import is_equal, is_greater
from .views import RESHAPING_OPS, fixed_shape, viewed

_EXACT = 1 << 24  # float32 holds each integer up to this
_ARITHMETIC_OPS = ("Add", "Div", "MatMul", "Mul", "Neg", "ReduceProd", "ReduceSum", "Sub")
# These make no new magnitudes.
_SELECTING_OPS = (
    *(*RESHAPING_OPS, "Abs", "Clip", "Concat", "Expand", "Identity", "Max", "Min", "Pad", "ReduceMax", "ReduceMin"),
    *("Relu", "Sign", "Slice", "Split", "Transpose"),
)
_WHOLE_OPS = (*_ARITHMETIC_OPS, *_SELECTING_OPS)
_DROPPED_BITS = {"float16": 13, "bfloat16": 16}


def _rounded(x: Value, dtype: DType) -> Value:
    """Veltkamp's splitting keeps the leading bits of each number."""
    scaled = x * ((1 << _DROPPED_BITS[dtype]) + 1)
    return scaled - (scaled - x)


def _quotient(g: Builder, a: Value, b: Value) -> Value:
    """An engine's division may be off in its last bit, so the rounded quotient is checked by a product."""
    top, bottom = g.Abs(a), g.Abs(b)
    nearest = g.Round(top / bottom)
    return (nearest - is_greater(nearest * bottom, top)) * g.Sign(a) * g.Sign(b)


_FORMULAS: dict[str, Callable[..., Value]] = {
    "And": lambda g, a, b: a * b,
    "Equal": lambda g, a, b: is_equal(a, b),
    "Greater": lambda g, a, b: is_greater(a, b),
    "GreaterOrEqual": lambda g, a, b: 1 - is_greater(b, a),
    "Less": lambda g, a, b: is_greater(b, a),
    "LessOrEqual": lambda g, a, b: 1 - is_greater(a, b),
    "Not": lambda g, a: 1 - a,
    "Or": lambda g, a, b: g.Max(a, b),
    "Where": lambda g, condition, a, b: lookups.chosen(condition, a, b),
    "Xor": lambda g, a, b: g.Abs(a - b),
}
_SCATTERING_OPS = ("ScatterElements", "ScatterND")
_EMULATED_OPS = (*_FORMULAS, *_SCATTERING_OPS, "ArgMax", "ArgMin", "Cast", "Gather", "GatherElements", "TopK")


def with_emulated_ops(ops: OpTable) -> OpTable:
    """An engine's ops, and all that `Floats` can turn into them."""

    def widened(op: str, form: Mapping[str, str]) -> dict[str, str]:
        more = " ".join([*HALVES, *((*INTEGERS, "bool") if op in _WHOLE_OPS else ())])
        return {key: f"{words} {more}" if "float32" in words else words for key, words in form.items()}

    own = {op: [widened(op, form) for form in forms] for op, forms in ops.items()}
    return {**own, **{op: [{}] for op in _EMULATED_OPS}}


class Floats:
    """A replaced value is a `Cast` of its float twin, until all that read it have been replaced too."""

    def __init__(self, g: Builder, unfitted: Container[Node], title: str) -> None:
        self.g, self.title, self._unfitted = g, title, unfitted
        self._refused: dict[Node, str] = {}
        self._done: set[Node] = set()
        self._twins: dict[Value, Value] = {}
        self._spans: dict[Value, Span] = {}
        self._integers = IntegerInputs(g.graph)
        for value in g.graph.inputs:
            if value.dtype in HALVES:
                self._report("feed", value.name, value)
                self._twins[value] = g.placeholder("float32", value.shape, value.name)
        g.graph.inputs = [self._twins.get(value, value) for value in g.graph.inputs]

    def convert(self) -> bool:
        """Replace what it can, and say whether there was any."""
        g, ranges = self.g, Ranges()
        if any(node.op == "Where" and self._is_due(node) for node in g.graph.nodes):
            guard_sides(g)
        due = {node for node in g.graph.nodes if self._is_due(node)}
        values = [x for node in due for x in (*node.inputs, *node.outputs) if x is not None]
        self._spans = {x: ranges.of(x) for x in values if x.dtype in INTEGERS}
        rewrite(g, lambda node: self._replace(node) if node in due else None)
        outputs = list(g.graph.outputs)
        g.graph.outputs = [self._output(index, value) for index, value in enumerate(outputs)]
        remove_dead_nodes(g.graph)
        return bool(due) or outputs != g.graph.outputs

    def leftovers(self) -> Iterator[Finding]:
        """The nodes and the outputs that no float can stand for."""
        graph = self.g.graph
        yield from (Finding(node.origin, self._refused[node]) for node in graph.nodes if node in self._refused)
        for index, y in enumerate(graph.outputs):
            if y.dtype != "float32" and not self._has_failed(y.node):
                yield Finding(Origin("fetch", f"output {index}"), f"{self.title} has no {y.dtype} outputs")

    def _has_failed(self, node: Node | None) -> bool:
        return node in self._refused or node in self._unfitted

    def _report(self, role: str, name: str, value: Value) -> None:
        loss = f"it is float32 in place of {value.dtype}, since {self.title} has no other dtype"
        self.g.losses.append(Finding(Origin(role, name), loss))

    def _output(self, index: int, value: Value) -> Value:
        if value.dtype in ("float32", "float64") or self._has_failed(value.node):
            return value
        try:
            twin = self._twin(value)
        except Refusal:
            return value
        self._report("fetch", f"output {index}", value)
        return twin

    def _is_due(self, node: Node) -> bool:
        if node in self._done or self._has_failed(node) or node.graphs or node.op not in KERNELS:
            return False
        if node in self._integers.embeddings or self._integers.holds(node.outputs[0]):
            return False
        return node.op in _EMULATED_OPS or any(y.dtype != "float32" for y in node.outputs) or self._reads_halves(node)

    @staticmethod
    def _reads_halves(node: Node) -> bool:
        return any(x is not None and x.dtype in HALVES for x in node.inputs)

    def _replace(self, node: Node) -> list[Value] | None:
        try:
            if any(x is not None and x.dtype == "float64" for x in (*node.inputs, *node.outputs)):
                raise Refusal("float32 would lose digits of this float64")
            results = self._compute(node)
        except Refusal as refusal:
            self._refused[node] = f"{self.title} has only float32: {refusal}"
            return None
        return [self._stand_in(new, old) for new, old in zip(results, node.outputs, strict=True)]

    def _stand_in(self, twin: Value, old: Value) -> Value:
        if old.dtype == "float32":
            return twin
        new = self._placed_cast(twin, old.dtype)
        self._twins[new] = twin
        if old in self._spans:
            self._spans[new] = self._spans[old]
        return new

    def _placed_cast(self, x: Value, dtype: DType) -> Value:
        cast = Node("Cast", [x], {"to": ONNX_CODES[dtype]}, self.g.origin)
        self._done.add(cast)
        return self.g.add(cast, [TensorInfo(dtype, x.shape)])[0]

    def _twin(self, x: Value) -> Value:
        if x.dtype == "float32" or x in self._twins:
            return self._twins.get(x, x)
        if x.is_constant:
            self._twins[x] = self.g.constant(load(x), "float32")
            return self._twins[x]
        if self._integers.holds(x):
            return self._integers.as_floats(x)
        if x.node is None:
            raise Refusal(f"it cannot read the {x.dtype} input '{x.name}'")
        # Whatever computes it is refused already.
        return self._placed_cast(x, "float32")

    def _compute(self, node: Node) -> Sequence[Value]:
        g, op, y = self.g, node.op, node.outputs[0]
        if op in ("Gather", "GatherElements"):
            return [self._gather(node)]
        if op in _SCATTERING_OPS:
            return [self._scatter(node)]
        if op == "Cast":
            return [self._cast(node.given(0), y)]
        if op in _FORMULAS:
            if any(x is not None and x.is_constant and np.isnan(load(x)).any() for x in node.inputs):
                raise Refusal("a comparison or a choice becomes arithmetic, which cannot tell a NaN")
            return [_FORMULAS[op](g, *(self._twin(node.given(n)) for n in range(len(node.inputs))))]
        if op in ("ArgMax", "ArgMin", "TopK"):
            return self._search(node)
        if y.dtype in INTEGERS and op in _ARITHMETIC_OPS:
            self._check_range(node)
        schema = KERNELS[op].schema
        kind = schema.output_slot(0).type
        inputs = [
            self._twin(x) if x is not None and (x.dtype in HALVES or schema.input_slot(n).type == kind) else x
            for n, x in enumerate(node.inputs)
        ]
        if op == "Div" and y.dtype in INTEGERS:
            return [_quotient(g, self._twin(node.given(0)), self._twin(node.given(1)))]
        results = g.several(op, *inputs, outputs=len(node.outputs), **node.attrs)
        if y.dtype == "bfloat16" and op not in _SELECTING_OPS:  # it is too coarse to go without its rounding
            return [_rounded(result, y.dtype) for result in results]
        return [g.Round(results[0])] if op == "ReduceSum" and y.dtype in INTEGERS else results

    def _check_range(self, node: Node) -> None:
        y = node.outputs[0]
        operands = [x for x in node.inputs[: 1 if node.op.startswith("Reduce") else None] if x is not None]
        spans = [self._spans.get(x, span_of_dtype(x.dtype)) for x in (*operands, y)]
        if item_size(y.dtype) < 4 and spans[-1] == span_of_dtype(y.dtype):
            raise Refusal(f"a float does not wrap around as {y.dtype} may here")
        if wide := [span for span in spans if max(-span[0], span[1]) > _EXACT]:
            if any(low == high for low, high in wide) or len(wide) == 1 == (wide[0] is spans[-1]):
                raise Refusal("it holds integers only up to 2^24")
            self.g.warn(f"{y.dtype} is computed in float32, which holds integers only up to 2^24")

    def _cast(self, x: Value, y: Value) -> Value:
        g, twin = self.g, self._twin(x)
        if y.dtype == "bool":
            return g.Abs(g.Sign(twin))
        if y.dtype in HALVES and x.dtype not in (y.dtype, "bool"):
            return _rounded(twin, y.dtype)
        if y.dtype not in INTEGERS:
            return twin
        if x.dtype in FLOATS:
            return twin if _is_whole(twin) else g.Floor(g.Abs(twin)) * g.Sign(twin)
        (low, high), (least, most) = self._spans.get(x, span_of_dtype(x.dtype)), span_of_dtype(y.dtype)
        if max(low, -_EXACT) < least or min(high, _EXACT) > most:
            raise Refusal(f"a float does not wrap around as {y.dtype} may here")
        return twin

    def _gather(self, node: Node) -> Value:
        x, indices = self._twin(node.given(0)), node.given(1)
        axis, shape = node.attr("axis") % x.rank, fixed_shape(node.outputs[0])
        if 0 in shape:
            return self.g.constant(np.zeros(shape), "float32")
        if node.op == "GatherElements":
            return lookups.looked_up_by_row(x, self._from_front(indices, fixed_shape(x)[axis]), axis)
        if indices.is_constant:
            return lookups.picked(x, load(indices), axis)
        if (ids := self._integers.read_by(node)) is not None:
            return viewed(self._integers.rows_at(x, ids), shape)
        return lookups.looked_up(x, self._from_front(indices, fixed_shape(x)[axis]), axis)

    def _from_front(self, indices: Value, lengths: Operand) -> Value:
        twin = self._twin(indices)
        return twin if self._spans.get(indices, (-1,))[0] >= 0 else twin + is_greater(-twin, 0) * lengths

    def _scatter(self, node: Node) -> Value:
        x, indices, updates = self._twin(node.given(0)), node.given(1), self._twin(node.given(2))
        if indices.is_constant and node.attr("reduction") == "none":
            return scattering.at_constants(node, x, indices, updates)
        if node.attr("reduction") not in ("none", "add"):
            raise Refusal(f"it cannot write to positions with the reduction {node.attr('reduction')}")
        adds, shape = node.attr("reduction") == "add", fixed_shape(x)
        if node.op == "ScatterND":
            return scattering.at_tuples(x, self._from_front(indices, shape[: fixed_shape(indices)[-1]]), updates, adds)
        axis = node.attr("axis") % x.rank
        return scattering.along_axis(x, self._from_front(indices, shape[axis]), updates, axis, adds)

    def _search(self, node: Node) -> Sequence[Value]:
        x = self._twin(node.given(0))
        axis, is_least = node.attr("axis") % x.rank, node.op == "ArgMin" or node.attrs.get("largest") == 0
        keys, shape = -x if is_least else x, fixed_shape(node.outputs[0])
        if node.op != "TopK":
            return [viewed(lookups.place_of_greatest(keys, axis, bool(node.attr("select_last_index"))), shape)]
        values, places = lookups.greatest(keys, only_number(node.given(1)), axis)
        return [-values if is_least else values, places]


def _is_whole(x: Value) -> bool:
    return x.node is not None and x.node.op in ("Ceil", "Floor", "Round")
