"""Let a loop collect the rows that it writes into a tensor, instead of copying all of that in each iteration."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from ..base.dims import Dim, fresh_size
from ..graph import Builder, Graph, Node, Value
from ..graph.rewrite import rewrite
from ..graph.sizes import size_of
from ..helpers.facts import only_number
from ..helpers.shapes import move_axis, narrow
from ..onnx_ops.axes import with_size
from ..onnx_ops.info import TensorInfo
from .loop_invariants import runs_at_least_once

_OPEN_END = 2**31 - 1
_Item = TypeVar("_Item")


class _Write(NamedTuple):
    place: int  # among the carried values
    row: Value
    axis: int
    first: int  # the position in the first iteration
    holders: list[int]  # all the carried values that the result becomes


def run(g: Builder) -> bool:
    loops = [node for node in g.graph.walk() if node.op == "Loop" and runs_at_least_once(node)]
    chosen = {loop: writes for loop in loops if (writes := _unread(loop.graphs["body"], _writes(loop)))}
    if chosen:
        rewrite(g, lambda node: _collecting(g, node, chosen[node]) if node in chosen else None)
    return bool(chosen)


def _writes(loop: Node) -> list[_Write]:
    return [write for index in range(len(loop.inputs) - 2) if (write := _write(loop, index))]


def _write(loop: Node, index: int) -> _Write | None:
    """Recognize `x[:, i] = row`, which is the part before, the row at the size of the old one, and the part after."""
    body = loop.graphs["body"]
    x, join = body.inputs[index + 2], body.outputs[index + 1].node
    if join is None or join.op != "Concat" or len(join.inputs) != 3 or x.shape != loop.given(index + 2).shape:
        return None
    axis = join.attr("axis") % x.rank
    head, tail = (_cut(join.given(side), x, axis) for side in (0, 2))
    fill = join.given(1).node
    shape = fill.given(1).node if fill and fill.op == "Expand" else None
    old = _cut(shape.given(0), x, axis) if shape and shape.op == "Shape" and not shape.attrs else None
    if not (head and tail and old and fill) or fill.given(0).shape != with_size(x.shape, axis, 1):
        return None
    position, end = old.given(1), old.given(2)
    is_around = only_number(head.given(1)) == 0 and head.given(2) is position and _follows(tail, head, old, axis)
    first = _first_value(loop, position)
    if not is_around or first is None or first < 0 or _entry(end) != _entry(position) + 1:
        return None
    tail.inputs[1] = end  # the same from 0 on, and it frees the other slices
    holders = [place for place, value in enumerate(body.outputs[1 : len(loop.inputs) - 1]) if value.node is join]
    return _Write(index, fill.given(0), axis, first, holders)


def _cut(part: Value, x: Value, axis: int) -> Node | None:
    node = part.node
    if node is None or node.op != "Slice" or node.given(0) is not x or only_number(node.input(3)) != axis:
        return None
    return node if node.input(4) is None or only_number(node.input(4)) == 1 else None


def _follows(tail: Node, head: Node, old: Node, axis: int) -> bool:
    start = head.outputs[0].shape[axis] + old.outputs[0].shape[axis]
    return _entry(tail.given(1)) == start and (only_number(tail.given(2)) or 0) >= _OPEN_END


def _entry(value: Value) -> Dim:
    entries = value.integers() if value.count == 1 else None
    return entries[0] if entries else fresh_size()


def _first_value(loop: Node, position: Value) -> int | None:
    """Where an integer starts that goes up by 1 in each iteration."""
    body = loop.graphs["body"]
    for start, before, after in zip(loop.inputs[2:], body.inputs[2:], body.outputs[1:], strict=False):
        if before.can_have_entries and (number := only_number(start)) is not None:
            offset = _entry(position) - _entry(before)
            if isinstance(offset, int) and _entry(after) == _entry(before) + 1:
                return int(number) + offset
    return None


def _unread(body: Graph, writes: list[_Write]) -> list[_Write]:
    """Those whose tensor the loop needs for nothing else."""
    while writes:
        dropped = {index + 1 for write in writes for index in write.holders}
        live: set[Value | None] = {value for place, value in enumerate(body.outputs) if place not in dropped}
        live.update(write.row for write in writes)
        for node in reversed(body.nodes):
            if not live.isdisjoint(node.outputs):
                live.update(node.inputs)
                for inner in node.graphs.values():
                    live.update(_reads(inner))
        kept = [write for write in writes if live.isdisjoint(body.inputs[index + 2] for index in write.holders)]
        if kept == writes:
            break
        writes = kept
    return writes


def _reads(graph: Graph) -> list[Value | None]:
    inner = [value for node in graph.nodes for part in node.graphs.values() for value in _reads(part)]
    return [*graph.outputs, *(value for node in graph.nodes for value in node.inputs), *inner]


def _collecting(g: Builder, loop: Node, writes: list[_Write]) -> list[Value]:
    body, dropped = loop.graphs["body"], [index for write in writes for index in write.holders]

    def without(values: list[_Item], offset: int) -> list[_Item]:
        return [value for index, value in enumerate(values, -offset) if index not in dropped]

    body.inputs, body.outputs = without(body.inputs, 2), without(body.outputs, 1) + [write.row for write in writes]
    count = fresh_size()
    infos = [*without(loop.outputs, 0), *(TensorInfo(write.row.dtype, (count, *write.row.shape)) for write in writes)]
    results = g.add(Node("Loop", without(loop.inputs, 2), {}, loop.origin, loop.graphs), infos)
    final = dict(zip(without(list(range(len(loop.outputs))), 0), results, strict=False))
    for write, rows in zip(writes, results[-len(writes) :], strict=True):
        final |= dict.fromkeys(write.holders, _written(g, loop.given(write.place + 2), rows, write))
    return [final[index] for index in range(len(loop.outputs))]


def _written(g: Builder, x: Value, rows: Value, write: _Write) -> Value:
    """A write past the end has no effect."""
    axis, first = write.axis, write.first
    new = move_axis(g.Squeeze(rows, [axis + 1]), 0, axis)
    parts = [*([narrow(x, axis, 0, first)] if first else []), new, narrow(x, axis, size_of(rows, 0) + first)]
    result = narrow(g.Concat(*parts, axis=axis), axis, 0, size_of(x, axis))
    result.shape = x.shape
    return result
