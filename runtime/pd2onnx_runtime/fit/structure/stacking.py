"""Hold a sequence whose members have one shape as a tensor with one more axis."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.dims import Dim, Shape, fresh_size, is_from_data
from ...graph import Builder, Graph, Node, Size, Value
from ...graph.sizes import as_scalar, size_of
from ...helpers.shapes import move_axis
from ...onnx_ops.info import TensorInfo
from ...onnx_ops.sequences import VARIES
from .members import concatenate, join_rows, stack


def stack_sequences(g: Builder) -> None:
    g.forget_computed()
    _Stacker(g).sweep(g.graph)


def split_as_stack(g: Builder, x: Value, axis: int, keepdims: int) -> Value:
    """Stack the members that `SplitToSequence` gives without sections."""
    axis %= x.rank
    rows = move_axis(x, axis, 0)
    return g.Unsqueeze(rows, [axis + 1]) if keepdims else rows


def _linked(node: Node) -> Iterator[list[Value | None]]:
    """Yield the lists of values that need the same form if they are sequences."""
    if node.op == "If":
        yield from map(list, zip(node.outputs, *(graph.outputs for graph in node.graphs.values()), strict=True))
    elif node.op == "Loop":
        body = node.graphs["body"]
        yield from map(list, zip(node.inputs[2:], body.inputs[2:], body.outputs[1:], node.outputs, strict=False))
    else:
        yield [*node.inputs, *node.outputs]


def _families(graph: Graph) -> list[list[Value]]:
    families: dict[Value, list[Value]] = {}
    for values in (values for node in graph.walk() for values in _linked(node)):
        sequences = [value for value in values if value is not None and value.is_sequence]
        for value in sequences:
            small, large = sorted((families.setdefault(v, [v]) for v in (value, sequences[0])), key=len)
            if small is not large:
                large += small
                families.update(dict.fromkeys(small, large))
    return list({id(family): family for family in families.values()}.values())


class _Stacker:
    def __init__(self, g: Builder) -> None:
        self.g = g
        self._sources = {size: (x, axis) for x in g.graph.inputs for axis, size in enumerate(x.shape)}
        self._shapes: dict[Value | None, Shape] = {}  # of the members of each sequence to stack
        self._new: dict[Value, Value] = {}
        for family in _families(g.graph):
            shapes = {value.shape for value in family if not value.is_vacant}
            if len(shapes) == 1 and all(self._is_uniform(size, family) for size in next(iter(shapes))):
                self._shapes.update(dict.fromkeys(family, shapes.pop()))

    def _is_uniform(self, size: Dim, family: list[Value]) -> bool:
        if isinstance(size, int) or size in self._sources:
            return True
        if len(family) == 1 and family[0].node and family[0].node.op == "SplitToSequence":
            return size != VARIES
        return not is_from_data(size) and not any(value.node and value.node.op == "SequenceEmpty" for value in family)

    def sweep(self, graph: Graph) -> None:
        nodes, graph.nodes = graph.nodes, []
        graph.inputs = [self._declare(value, None) for value in graph.inputs]
        with self.g.inside(graph):
            for node in nodes:
                self.g.origin = node.origin
                is_stacked = node.outputs[0] in self._shapes or node.input(0) in self._shapes
                node.inputs = [None if value is None else self._new.get(value, value) for value in node.inputs]
                if is_stacked and not node.graphs:
                    self._new[node.outputs[0]] = self._translate(node, *(x for x in node.inputs if x is not None))
                    continue
                node.outputs = [self._declare(value, node) for value in node.outputs]
                for inner in node.graphs.values():
                    self.sweep(inner)
                graph.nodes.append(node)
        graph.outputs = [self._new.get(value, value) for value in graph.outputs]

    def _declare(self, value: Value, node: Node | None) -> Value:
        if value in self._shapes:
            self._new[value] = Value(self.g, TensorInfo(value.dtype, (fresh_size(), *self._shapes[value])), node)
        return self._new.get(value, value)

    def _translate(self, node: Node, *inputs: Value) -> Value:
        g, op, result = self.g, node.op, node.outputs[0]
        if op == "SequenceEmpty":
            sizes = (n if isinstance(n, int) else size_of(*self._sources[n]) for n in self._shapes[result])
            return g.Expand(g.tensor(0, result.dtype), [0, *sizes])
        if op == "SequenceConstruct":
            return stack(g, inputs)
        rows, *rest = inputs
        if op == "SplitToSequence":
            return split_as_stack(g, rows, node.attr("axis"), node.attr("keepdims"))
        if op == "SequenceLength":
            return g.tensor(size_of(rows, 0))
        if op == "SequenceAt":
            return g.Gather(rows, as_scalar(rest[0]))
        if op == "ConcatFromSequence":
            return join_rows(rows, node.attr("axis"), node.attr("new_axis"))
        if op == "SequenceInsert":
            row = g.Unsqueeze(rest[0], [0])
            if len(rest) == 1:
                return concatenate(g, [rows, row], 0)
            index = as_scalar(g.cast(rest[1], "int64"))
            return concatenate(g, [_rows(rows, 0, index), row, _rows(rows, index, size_of(rows, 0))], 0)
        if op == "SequenceErase":
            if not rest:
                return _rows(rows, 0, -1)
            index = as_scalar(g.cast(rest[0], "int64"))
            index = g.Where(index < 0, index + size_of(rows, 0), index)
            return concatenate(g, [_rows(rows, 0, index), _rows(rows, index + 1, size_of(rows, 0))], 0)
        assert op == "Identity"
        return rows


def _rows(rows: Value, start: Size, end: Size) -> Value:
    return rows.builder.Slice(rows, [start], [end], [0])
