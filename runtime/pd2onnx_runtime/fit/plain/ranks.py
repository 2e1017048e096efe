"""Compute at a lower rank, by merging the axes that an op treats alike. Only `Reshape` is left with the high one."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Sequence

from ...graph import Builder, Node, Value
from ...graph.defaults import CONVOLUTIONS, POOLS
from ...graph.rewrite import rewrite
from ...helpers.facts import known_axes
from ...passes.dead_code import remove_dead_nodes
from .kinds import BROADCASTING_OPS, ELEMENTWISE_OPS
from .views import RESHAPING_OPS, aligned, around, before_reshaping, fixed_shape, resized, viewed

_LIMIT = 4


def lower_ranks(g: Builder) -> bool:
    """Bring every op that it can down to rank 4, and say whether there was any."""
    high = {node for node in g.graph.nodes if _is_high(node) and _lowering(node)}
    if all(node.op in RESHAPING_OPS and before_reshaping(node.given(0)) is node.given(0) for node in high):
        return False

    def lower(node: Node) -> list[Value] | None:
        lowering = _lowering(node) if node in high else None
        if lowering is None:
            return None
        return [viewed(new, fixed_shape(old)) for new, old in zip(lowering(g, node), node.outputs, strict=True)]

    rewrite(g, lower)
    remove_dead_nodes(g.graph)
    return True


def is_left_high(node: Node) -> bool:
    """Of the ops that it has no way to lower."""
    is_exempt = node.op in (*RESHAPING_OPS, *CONVOLUTIONS, *POOLS, "Cast", "Identity")
    return not is_exempt and _is_high(node) and all(y.count for y in node.outputs)


def _is_high(node: Node) -> bool:
    return any(value is not None and value.rank > _LIMIT for value in (*node.inputs, *node.outputs))


def _lowering(node: Node) -> Callable[[Builder, Node], Sequence[Value]] | None:
    values = [value for value in (*node.inputs, *node.outputs) if value is not None]
    if any(value.count is None or value.is_sequence for value in values) or not all(y.count for y in node.outputs):
        return None
    if node.op in _BY_PARAMETERS and not all(value is None or value.is_constant for value in node.inputs[1:]):
        return None
    return _LOWERINGS.get(node.op)


def _groups(sizes: Sequence[int], roles: Sequence[Hashable], room: int) -> list[list[int]]:
    """Runs of axes with one role, without those of size 1. Where there is room, axis 0 stays on its own."""

    def runs(first: int) -> list[list[int]]:
        axes = (axis for axis in range(first, len(sizes)) if sizes[axis] != 1)
        return [list(run) for _, run in itertools.groupby(axes, roles.__getitem__)]

    apart = [[0], *(runs(1) or [[]])]
    return apart if len(apart) <= room else runs(0)


def _merged(shape: Sequence[int], groups: Sequence[Sequence[int]]) -> list[int]:
    return [math.prod(shape[axis] for axis in group) for group in groups]


def _broadcast_to(g: Builder, x: Value, target: Sequence[int]) -> Value:
    shape = aligned(x, len(target))
    for axis, size in enumerate(target):
        if shape[axis] != size:
            view, place = around(viewed(x, shape), axis)
            x, shape[axis] = g.Expand(view, resized(fixed_shape(view), place, size)), size
    return viewed(x, target)


def _share_axes(g: Builder, operands: Sequence[Value], leading: Sequence[int], own: int) -> list[Value]:
    """Merge the leading axes, over which the operands broadcast. Each keeps its `own` last axes."""
    rank = len(leading)
    shapes = [aligned(x, rank + own) for x in operands]
    groups = _groups(leading, [tuple(shape[axis] == 1 for shape in shapes) for axis in range(rank)], _LIMIT - own)
    if len(groups) > _LIMIT - own:
        whole = [_broadcast_to(g, x, [*leading, *shape[rank:]]) for x, shape in zip(operands, shapes, strict=True)]
        return _share_axes(g, whole, leading, own)
    return [viewed(x, _merged(shape, groups) + shape[rank:]) for x, shape in zip(operands, shapes, strict=True)]


def _again(g: Builder, node: Node, *inputs: Value | Sequence[int] | None, **changes: object) -> list[Value]:
    return g.several(node.op, *inputs, outputs=len(node.outputs), **{**node.attrs, **changes})


def _elementwise(g: Builder, node: Node) -> list[Value]:
    count = len(node.inputs) if node.op in BROADCASTING_OPS else 1
    operands = _share_axes(g, [node.given(n) for n in range(count)], fixed_shape(node.outputs[0]), 0)
    return _again(g, node, *operands, *node.inputs[count:])


def _matmul(g: Builder, node: Node) -> list[Value]:
    a, b = node.given(0), node.given(1)
    a, b = viewed(a, aligned(a, 2)), viewed(b, fixed_shape(b) + [1] * (b.rank == 1))
    if b.rank == 2:
        return [around(a, a.rank - 1)[0] @ b]
    rank = max(a.rank, b.rank)
    leading = [max(pair) for pair in zip(aligned(a, rank), aligned(b, rank), strict=True)][:-2]
    return [g.MatMul(*_share_axes(g, [a, b], leading, 2))]


def _along_axis(g: Builder, node: Node) -> list[Value]:
    axis, count = node.attr("axis") % node.given(0).rank, len(node.inputs) if node.op == "Concat" else 1
    views, places = zip(*(around(node.given(n), axis) for n in range(count)), strict=True)
    return _again(g, node, *views, *node.inputs[count:], axis=places[0])


def _axis_by_axis(x: Value, axes: Sequence[int], step: Callable[[Value, int, int], Value]) -> list[Value]:
    """`step` gets a view, the place of the axis in it, and the axis' index among the axes."""
    shape = fixed_shape(x)
    for index, axis in enumerate(axes):
        view, place = around(x, axis % x.rank)
        result = step(view, place, index)
        shape[axis] = fixed_shape(result)[place]
        x = viewed(result, shape)
    return [x]


def _reduce(g: Builder, node: Node) -> list[Value]:
    axes = known_axes(node.input(1)) or range(node.given(0).rank)
    return _axis_by_axis(node.given(0), axes, lambda view, place, _: _again(g, node, view, [place], keepdims=1)[0])


def _slice(g: Builder, node: Node) -> list[Value]:
    starts, ends, axes, steps = (known_axes(node.input(n)) for n in range(1, 5))

    def step(view: Value, place: int, n: int) -> Value:
        return g.Slice(view, [starts[n]], [ends[n]], [place], steps[n : n + 1] or None)

    return _axis_by_axis(node.given(0), axes or range(len(starts)), step)


def _pad(g: Builder, node: Node) -> list[Value]:
    pads, axes = known_axes(node.input(1)), known_axes(node.input(3)) or range(node.given(0).rank)
    sides = [each for each in zip(axes, pads, pads[len(axes) :], strict=False) if any(each[1:])]

    def step(view: Value, place: int, n: int) -> Value:
        amounts = [amount * (axis == place) for amount in sides[n][1:] for axis in range(view.rank)]
        return _again(g, node, view, amounts, node.input(2))[0]

    return _axis_by_axis(node.given(0), [axis for axis, _, _ in sides], step)


def _transpose(g: Builder, node: Node) -> list[Value]:
    x, shape = node.given(0), fixed_shape(node.given(0))
    order = [axis for axis in node.attr("perm") or reversed(range(x.rank)) if shape[axis] != 1]
    # Neighbours that stay neighbours have moved by the same distance.
    shifts = {axis: order.index(axis) - place for place, axis in enumerate(sorted(order))}
    groups = _groups(shape, [shifts.get(axis) for axis in range(x.rank)], _LIMIT)
    sizes = _merged(shape, groups)
    perm = sorted(range(len(groups)), key=lambda n: min((order.index(a) for a in groups[n] if a in order), default=-1))
    if len(groups) <= _LIMIT:
        return [x if perm == sorted(perm) else g.Transpose(viewed(x, sizes), perm=perm)]
    present = list(range(len(groups)))
    for place, group in enumerate(perm):
        if (found := present.index(group)) != place:
            blocks = [present[:place], present[place:found], [group], present[found + 1 :]]
            x = g.Transpose(viewed(x, _merged(sizes, blocks)), perm=[0, 2, 1, 3])
            present.insert(place, present.pop(found))
    return [x]


_BY_PARAMETERS = {
    **dict.fromkeys(("ReduceMax", "ReduceMean", "ReduceMin", "ReduceProd", "ReduceSum"), _reduce),
    "Pad": _pad,
    "Slice": _slice,
}
_LOWERINGS: dict[str, Callable[[Builder, Node], Sequence[Value]]] = {
    **_BY_PARAMETERS,
    **dict.fromkeys((*ELEMENTWISE_OPS, *BROADCASTING_OPS), _elementwise),
    **dict.fromkeys(("Concat", "LogSoftmax", "Softmax", "Split"), _along_axis),
    **dict.fromkeys(RESHAPING_OPS, lambda g, node: [node.given(0)]),
    "Expand": lambda g, node: [_broadcast_to(g, node.given(0), fixed_shape(node.outputs[0]))],
    "MatMul": _matmul,
    "Transpose": _transpose,
}
