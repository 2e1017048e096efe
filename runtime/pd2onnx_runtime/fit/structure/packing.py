"""Turn lists of tensors into plain vectors, whatever the shapes of their members."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...base.dims import fresh_size
from ...graph import Builder, Graph, Node, Size, Value
from ...graph.control import Step, loop
from ...graph.sizes import as_scalar, size_of, sizes_of
from ...helpers.shapes import move_axis, narrow
from ...onnx_ops.info import TensorInfo
from .stacking import split_as_stack


class _Packed(NamedTuple):
    elements: Value  # of all members, one after the other
    sizes: Value  # their shapes, likewise
    counts: Value  # the number of elements in each


def can_pack(node: Node) -> bool:
    return node.op != "SplitToSequence" and not reads_nothing(node)


def reads_nothing(node: Node) -> bool:
    is_read = node.op in ("SequenceAt", "ConcatFromSequence")
    return is_read and any(value is not None and value.is_vacant for value in node.inputs)


def pack_sequences(g: Builder, *, avoid_loops: bool = False) -> None:
    g.forget_computed()
    _Packer(g, {**_OPS, "ConcatFromSequence": _concatenate_rows} if avoid_loops else _OPS).sweep(g.graph)


class _Packer:
    def __init__(self, g: Builder, ops: dict[str, Callable[..., Sequence[Value] | Value]]) -> None:
        self.g = g
        self.ops = ops
        self.parts: dict[Value | None, Sequence[Value]] = {}

    def sweep(self, graph: Graph) -> None:
        nodes, graph.nodes = graph.nodes, []
        graph.inputs = [part for value in graph.inputs for part in self._declare(value, None)]
        with self.g.inside(graph):
            for node in nodes:
                self.g.origin = node.origin
                self._translate(node)
        graph.outputs = [part for value in graph.outputs for part in self.parts.get(value, [value])]

    def _translate(self, node: Node) -> None:
        result, first = node.outputs[0], node.input(0)
        if node.graphs or not (result.is_sequence or (first is not None and first.is_sequence)):
            node.inputs = [part for value in node.inputs for part in self.parts.get(value, [value])]
            node.outputs = [part for value in node.outputs for part in self._declare(value, node)]
            for inner in node.graphs.values():
                self.sweep(inner)
            self.g.graph.nodes.append(node)
            return
        inputs = [self._operand(value) for value in node.inputs]
        new = self.ops[node.op](self.g, result if first is None else first, *inputs, **node.attrs)
        if isinstance(new, Value):
            new = [self.g.add(Node("Identity", [new], {}, node.origin), [result])[0]]  # with the sizes known before
        self.parts[result] = new

    def _operand(self, value: Value | None) -> _Packed | Value | None:
        if value not in self.parts:
            return value
        return _Packed(*self.parts[value]) if len(self.parts[value]) > 1 else self.parts[value][0]

    def _declare(self, value: Value, node: Node | None) -> Sequence[Value]:
        if not value.is_sequence:
            return [value]
        dtypes = (value.dtype, "int64", "int64")
        self.parts[value] = [Value(self.g, TensorInfo(dtype, (fresh_size(),)), node) for dtype in dtypes]
        return self.parts[value]


def _empty(g: Builder, model: Value, **_: Any) -> _Packed:
    return _Packed(g.constant([], model.dtype), g.tensor([]), g.tensor([]))


def _construct(g: Builder, model: Value, *members: Value) -> _Packed:
    return _join([_Packed(g.Reshape(x, [-1]), g.Shape(x), g.Reshape(g.Size(x), [1])) for x in members])


def _insert(g: Builder, model: Value, packed: _Packed, x: Value, position: Value | None = None) -> _Packed:
    member = _construct(g, x, x)
    if position is None:
        return _join([packed, member])
    index = _index(packed, position)
    return _join([_cut(packed, x.rank, 0, index), member, _cut(packed, x.rank, index, None)])


def _erase(g: Builder, model: Value, packed: _Packed, position: Value | None = None) -> _Packed:
    index = _index(packed, g.tensor(-1) if position is None else position)
    return _join([_cut(packed, model.rank, 0, index), _cut(packed, model.rank, index + 1, None)])


def _at(g: Builder, model: Value, packed: _Packed, position: Value) -> Value:
    index = _index(packed, position)
    member = _cut(packed, model.rank, index, index + 1)
    return g.Reshape(member.elements, _shape(model, member.sizes), allowzero=1)


def _concatenate(g: Builder, model: Value, packed: _Packed, *, axis: int, new_axis: int = 0) -> Value:
    count = size_of(packed.counts, 0)
    if new_axis:
        return move_axis(g.Reshape(packed.elements, [count, *_shape(model, packed.sizes)], allowzero=1), 0, axis)

    def append(index: Value, joined: Value) -> Step:
        return Step([g.Concat(joined, _at(g, model, packed, index + 1), axis=axis)])

    return loop(g, append, [_at(g, model, packed, g.tensor(0))], trips=count - 1)[0]


def _concatenate_rows(g: Builder, model: Value, packed: _Packed, *, axis: int, new_axis: int = 0) -> Value:
    """Along their first axis, the members are joined already."""
    if new_axis or axis % model.rank:
        return _concatenate(g, model, packed, axis=axis, new_axis=new_axis)
    lengths = g.Slice(packed.sizes, [0], [size_of(packed.sizes, 0)], [0], [model.rank])
    return g.Reshape(packed.elements, [g.ReduceSum(lengths, keepdims=0), *_shape(model, packed.sizes)[1:]], allowzero=1)


def _split(
    g: Builder, model: Value, x: Value, split: Value | None = None, *, axis: int = 0, keepdims: int = 1
) -> _Packed:
    if split is None:
        rows = split_as_stack(g, x, axis, keepdims)
        count, *sizes = sizes_of(rows)
        counts = g.Expand(g.tensor(math.prod(sizes)), [count])
        return _Packed(g.Reshape(rows, [-1]), g.Tile(g.tensor(sizes, "int64"), [count]), counts)
    split = g.cast(split, "int64")
    ends = g.CumSum(split, 0) if split.rank else g.Range(split, split + size_of(x, axis), split)

    def append(index: Value, start: Value, *parts: Value) -> Step:
        end = g.Gather(ends, index)
        return Step([end, *_insert(g, model, _Packed(*parts), g.Slice(x, [start], [end], [axis]))])

    return _Packed(*loop(g, append, [g.tensor(0), *_empty(g, x)], trips=size_of(ends, 0))[1:])


def _shape(model: Value, sizes: Value) -> list[Size]:
    """Give the first member's shape."""
    return [size if isinstance(size, int) else sizes.builder.Gather(sizes, n) for n, size in enumerate(model.shape)]


def _index(packed: _Packed, position: Value) -> Value:
    g = position.builder
    index = as_scalar(g.cast(position, "int64"))
    return g.Where(index < 0, index + size_of(packed.counts, 0), index)


def _cut(packed: _Packed, rank: int, start: Size, end: Size | None) -> _Packed:
    g = packed.counts.builder
    end = size_of(packed.counts, 0) if end is None else end
    first, last = (g.ReduceSum(narrow(packed.counts, 0, 0, bound), keepdims=0) for bound in (start, end))
    sizes = narrow(packed.sizes, 0, start * rank, end * rank)
    return _Packed(narrow(packed.elements, 0, first, last), sizes, narrow(packed.counts, 0, start, end))


def _join(pieces: Sequence[_Packed]) -> _Packed:
    g = pieces[0].counts.builder
    return _Packed(*(g.Concat(*column, axis=0) for column in zip(*pieces, strict=True)))


# Each takes the builder, the node's first input as it was (or else its result), and then the packed inputs.
_OPS: dict[str, Callable[..., Sequence[Value] | Value]] = {
    "ConcatFromSequence": _concatenate,
    "Identity": lambda g, model, packed: packed,
    "SequenceAt": _at,
    "SequenceConstruct": _construct,
    "SequenceEmpty": _empty,
    "SequenceErase": _erase,
    "SequenceInsert": _insert,
    "SequenceLength": lambda g, model, packed: g.tensor(size_of(packed.counts, 0)),
    "SplitToSequence": _split,
}
