"""Compute only the rows that are picked afterwards: a classifier's one token, or a detector's best queries."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..graph.rewrite import rewrite
from ..graph.sizes import constant_target, sizes_of
from ..helpers.facts import only_number, size_of

_ELEMENTWISE = {"Add", "Div", "Erf", "Gelu", "HardSwish", "Mul", "Relu", "Sigmoid", "Sub", "Tanh"}

_Axes = dict[int, int]  # for each input that has the rows, their axis there


class _Step(NamedTuple):
    node: Node
    axis: int  # of the rows in its result
    axes: _Axes
    flat: Node | None  # the reshape to one matrix, if the node undoes that after a Gemm

    def operands(self) -> list[Value | None]:
        return list((self.flat or self.node).inputs)


def run(g: Builder) -> bool:
    picks = [node for node in g.graph.nodes if _is_pick(node)]
    if not picks:
        return False
    readers, places = Readers(g.graph), {node: place for place, node in enumerate(g.graph.nodes)}
    regions = {pick: region for pick in picks if (region := _region(pick, places, readers))}
    if regions:
        rewrite(g, lambda node: _picked_first(g, node, regions[node]) if node in regions else None)
    return bool(regions)


def _is_pick(node: Node) -> bool:
    if node.op not in ("Gather", "GatherND") or node.given(0).node is None or node.given(0).dtype != "float32":
        return False
    x, index = node.given(0), node.given(1)
    if node.op == "Gather":
        return index.rank == 0 and only_number(index) is not None and x.shape[node.attr("axis")] != 1
    takes_rows = index.shape[-1] == x.rank - 1 and not node.attr("batch_dims")
    return takes_rows and 2 * size_of(node.outputs[0]) <= size_of(x)


def _region(pick: Node, places: dict[Node, int], readers: Readers) -> list[_Step]:
    """The nodes of which nothing is read but the picked rows, in order. Nothing, unless a product is among them."""
    x, is_one_row = pick.given(0), pick.op == "Gather"
    wanted, steps = {x: [pick.attr("axis") % x.rank if is_one_row else x.rank - 2]}, []
    while makers := [value.node for value in wanted if value.node]:
        node = max(makers, key=places.__getitem__)
        reads = [axis for y in node.outputs for axis in wanted.pop(y, ())]
        if len(node.outputs) > 1 or len(set(reads)) > 1 or len(reads) != readers.counts[node.outputs[0]]:
            continue
        flat = _flattening(node, readers)
        axes = _reshaped_axis(flat.given(0), node.outputs[0], reads[0]) if flat else _axes_before(node, reads[0])
        if axes is not None and (is_one_row or _keeps_leading_axes(node)):
            steps.append(_Step(node, reads[0], axes, flat))
            for index, axis in axes.items():
                wanted.setdefault((flat or node).given(index), []).append(axis)
    return steps[::-1] if any(step.node.op == "MatMul" for step in steps) else []


def _keeps_leading_axes(node: Node) -> bool:
    return node.op in _ELEMENTWISE or node.op == "LayerNormalization" or (node.op == "MatMul" and _has_weight(node))


def _has_weight(node: Node) -> bool:
    return node.given(1).rank == 2 and node.given(1).is_constant


def _axes_before(node: Node, axis: int) -> _Axes | None:
    """None if the node mixes the rows."""
    y = node.outputs[0]
    if node.op in _ELEMENTWISE:
        aligned = {index: axis - y.rank + node.given(index).rank for index in range(len(node.inputs))}
        sizes = {index: node.given(index).shape[own] for index, own in aligned.items() if own >= 0}
        axes = {index: aligned[index] for index, size in sizes.items() if size != 1}
        return axes if all(sizes[index] == y.shape[axis] for index in axes) else None
    if node.op == "LayerNormalization":
        is_shared = all(value is None or value.rank < y.rank - axis for value in node.inputs[1:])
        return {0: axis} if is_shared and axis < node.attr("axis") % y.rank else None
    if node.op == "Softmax":
        return {0: axis} if axis != node.attr("axis") % y.rank else None
    if node.op == "MatMul" and node.given(0).rank == y.rank and node.given(1).rank > 1:
        return {0: axis} if axis == y.rank - 2 or (axis < y.rank - 2 and _has_weight(node)) else None
    if node.op == "Transpose" and node.attr("perm"):
        return {0: node.attr("perm")[axis]}
    return _reshaped_axis(node.given(0), y, axis) if node.op == "Reshape" else None


def _reshaped_axis(x: Value, y: Value, axis: int) -> _Axes | None:
    is_kept = x.shape[: axis + 1] == y.shape[: axis + 1] and axis < y.rank - 1
    return {0: axis} if is_kept and _one_row_target(y, axis) is not None else None


def _one_row_target(y: Value, axis: int) -> list[int] | None:
    return constant_target(y.shape[:axis], (*y.shape[:axis], 1, *y.shape[axis + 1 :]))


def _flattening(node: Node, readers: Readers) -> Node | None:
    gemm = readers.sole_producer(node.given(0), "Gemm") if node.op == "Reshape" else None
    flat = gemm and readers.sole_producer(gemm.given(0), "Reshape")
    if not gemm or not flat or gemm.attrs or not _has_weight(gemm) or gemm.input(2) is None or gemm.given(2).rank > 1:
        return None
    *rows, width = node.outputs[0].shape
    return flat if list(flat.given(0).shape[: len(rows)]) == rows and width == gemm.outputs[0].shape[1] else None


def _picked_first(g: Builder, pick: Node, steps: Sequence[_Step]) -> list[Value]:
    done: dict[Value, Value] = {}
    take = _one_row(g, pick) if pick.op == "Gather" else _some_rows(g, pick)
    for step in steps:
        node, inputs, g.origin = step.node, step.operands(), step.node.origin
        for index, value in enumerate(inputs):
            if value is not None and (index in step.axes or (pick.op == "GatherND" and node.op in _ELEMENTWISE)):
                inputs[index] = done[value] if value in done else take(value, step.axes.get(index, 0))
        # Rows that are gathered from several axes may have another rank.
        attrs = node.attrs | {"axis": -1} if (pick.op, node.op) == ("GatherND", "LayerNormalization") else node.attrs
        is_reshape = node.op == "Reshape"
        done[node.outputs[0]] = _reshaped(g, step, inputs[0]) if is_reshape else g.emit(node.op, *inputs, **attrs)
    result, g.origin = done[pick.given(0)], pick.origin
    return [g.Gather(result, 0, **pick.attrs) if pick.op == "Gather" else result]


def _reshaped(g: Builder, step: _Step, x: Value | None) -> Value:
    gemm, y = step.node.given(0).node, step.node.outputs[0]
    if step.flat and gemm:
        return g.Reshape(x, [*[0] * (y.rank - 1), gemm.given(1).shape[0]]) @ gemm.given(1) + gemm.given(2)
    return g.Reshape(x, _one_row_target(y, step.axis))


def _one_row(g: Builder, pick: Node) -> Callable[[Value, int], Value]:
    index = only_number(pick.given(1))
    return lambda x, axis: g.Gather(x, [index], axis=axis)


def _some_rows(g: Builder, pick: Node) -> Callable[[Value, int], Value]:
    whole = pick.given(0)

    def take(x: Value, _: int) -> Value:
        if x.rank <= 1:
            return x
        if x.shape[:-1] != whole.shape[:-1]:
            x = g.Expand(x, [*sizes_of(_earliest(whole))[:-1], 1])
        return g.GatherND(x, pick.given(1))

    return take


def _earliest(x: Value) -> Value:
    """A tensor with the same leading sizes that is computed anyway."""
    while x.node and _keeps_leading_axes(x.node):
        same = [value for value in x.node.inputs if value is not None and value.shape[:-1] == x.shape[:-1]]
        if not same:
            break
        x = same[0]
    return x
