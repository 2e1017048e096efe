"""An engine of floats holds an integer input as bits, which it can only move about or look up in a table."""

from __future__ import annotations

import numpy as np

from ...base.errors import Refusal
from ...graph import Graph, Node, Value
from ...helpers.facts import known_axes
from ...onnx_ops.info import TensorInfo
from ...passes.lazy_weights import load
from .views import RESHAPING_OPS, fixed_shape, viewed

_WIDE = ("int32", "int64")
_LEAST_ROWS = 16  # an importer may try the model on small random indices
_COUNTED = 1 << 16  # rows of the table through which an integer becomes a float; the engine clamps the index
_LENGTH_SIDES = {"Less": 1, "GreaterOrEqual": 1, "Greater": 0, "LessOrEqual": 0}


class IntegerInputs:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._widened = graph, dict[Value, Value]()
        self._inputs = {value for value in graph.inputs if value.dtype in _WIDE}
        self.embeddings: set[Node | None] = set()  # those that the engine runs as they are
        self._rows: dict[Value, int] = {}  # of a table that each entry is an index into, and so lies below
        for node in graph.nodes:
            if (ids := self.read_by(node)) is not None:
                self._rows[ids] = fixed_shape(node.given(0))[0]
        # Beside a text's ids stand masks, positions and lengths. Other integers may be anything.
        self._is_text = bool(self._rows)
        self._lengths = {value for value in self._inputs if _is_only_a_length(value, graph)}

    def holds(self, x: Value) -> bool:
        while x.node and _keeps_rows(x.node):
            x = x.node.given(0)
        return x in self._inputs

    def read_by(self, node: Node) -> Value | None:
        """The ids of an embedding. The engine does not count from the end, and only an embedding never does."""
        is_embedding = "embedding" in node.origin.op or "lookup_table" in node.origin.op
        if node.op != "Gather" or not is_embedding or node.attr("axis") or not node.given(0).is_constant:
            return None
        ids = node.given(1)
        while ids.node and ids.node.op in (*RESHAPING_OPS, "Cast") and ids.node.given(0).dtype in _WIDE:
            ids = ids.node.given(0)
        return ids if self.holds(ids) else None

    def as_floats(self, x: Value) -> Value:
        if x in self._rows:
            return self._numbers(x, self._rows[x])
        if x.node is None and (self._is_text or x in self._lengths):
            if x not in self._lengths:
                x.builder.warn(f"the input '{x.name}' is read through a table, which holds it to 0..{_COUNTED - 1}")
            return self._numbers(self._as_int64(x), _COUNTED)
        if x.node is None:
            raise Refusal(f"it computes with the {x.dtype} input '{x.name}', and integers can only index an embedding")
        return x.builder.emit(x.node.op, self.as_floats(x.node.given(0)), *x.node.inputs[1:], **x.node.attrs)

    def _numbers(self, x: Value, rows: int) -> Value:
        return viewed(self.rows_at(x.builder.constant(np.arange(rows), "float32"), x), fixed_shape(x))

    def _as_int64(self, x: Value) -> Value:
        """The engine is fed the same, but an importer tries the model on small numbers only for this dtype."""
        if x.dtype != "int64" and x not in self._widened:
            new = self._widened[x] = Value(x.builder, TensorInfo("int64", x.shape), name=x.name)
            self._graph.inputs = [new if each is x else each for each in self._graph.inputs]
            self._inputs.add(new)
        return self._widened.get(x, x)

    def rows_at(self, table: Value, ids: Value) -> Value:
        """A `Gather` of a matrix's rows by a batch of ids."""
        g, rows = table.builder, fixed_shape(table)[0]
        table = viewed(table, [rows, (table.count or 0) // rows])
        batch = fixed_shape(ids)[0] if ids.rank > 1 else 1
        if rows < _LEAST_ROWS:
            table = g.constant(np.pad(load(table), [(0, _LEAST_ROWS - rows), (0, 0)]), "float32")
        found = g.Gather(table, ids if ids.rank == 1 else viewed(ids, [batch, (ids.count or 0) // batch]))
        self.embeddings.add(found.node)
        return found


def _is_only_a_length(x: Value, graph: Graph) -> bool:
    """Whether it is only asked if it exceeds positions, to which clamping makes no difference."""
    copies: set[Value | None] = {x}
    for node in graph.nodes:
        if copies.isdisjoint(node.inputs) or node.origin.op == "rnn":  # whose lengths lie within its steps
            continue
        if node.op == "Cast" and node.origin.op == "feed":  # it stands in for bools
            continue
        if node.op in (*RESHAPING_OPS, "Cast") and node.outputs[0].dtype in _WIDE:
            copies.add(node.outputs[0])
            continue
        side = _LENGTH_SIDES.get(node.op)
        if side is None or not (places := node.given(1 - side)).is_constant:
            return False
        if ((load(places) < 0) | (load(places) >= _COUNTED - 1)).any():
            return False
    return copies.isdisjoint(graph.outputs)


def _keeps_rows(node: Node) -> bool:
    """Whether it moves elements only within each entry along axis 0, which an importer may take for the batch."""
    if node.op not in (*RESHAPING_OPS, "Slice") or not all(x is None or x.is_constant for x in node.inputs[1:]):
        return False
    x, y = node.given(0), node.outputs[0]
    if node.op == "Slice" and (
        node.input(4) is not None or any(a % x.rank == 0 for a in known_axes(node.input(3)) or [0])
    ):
        return False
    return x.rank > 1 and y.rank > 1 and x.shape[0] == y.shape[0]
