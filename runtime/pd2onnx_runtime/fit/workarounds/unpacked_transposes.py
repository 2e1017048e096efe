"""For an engine that packs the channels of images, and mistakes a transpose beside them for the change of layout.

It looks at sizes alone: the channels pass for whatever block of as many numbers the transpose moves off the end.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from ...base.dims import Dim
from ...graph import Builder, Graph, Node, Value
from ...graph.matching import attribute
from ...graph.readers import Users, users_among

_PACKING = (
    *("AveragePool", "BatchNormalization", "Conv", "ConvTranspose", "DepthToSpace", "GlobalAveragePool"),
    *("GlobalMaxPool", "GridSample", "InstanceNormalization", "MaxPool", "PRelu", "Resize", "RoiAlign"),
)
_VIEWS = ("Flatten", "Reshape", "Squeeze", "Transpose", "Unsqueeze")
_NEVER_PACKED = (*_VIEWS, "Gemm", "If", "LayerNormalization", "Loop", "MatMul", "Shape")


def unpack_around_transposes(g: Builder) -> None:
    """A `Where` computes in the plain layout, so the transpose and the change of layout stay apart."""
    nodes = list(g.graph.walk())
    users = users_among(nodes)
    packed = _packed(nodes, users)
    for graph in [g.graph, *(inner for node in nodes for inner in node.graphs.values())]:
        _unpack_in(g, graph, packed, users)


def _unpack_in(g: Builder, graph: Graph, packed: set[Value], users: Users) -> None:
    nodes, graph.nodes = graph.nodes, []
    with g.inside(graph):
        for node in nodes:
            if node.op != "Transpose":
                graph.nodes.append(node)
                continue
            x, (y,), order, always = node.given(0), node.outputs, attribute(node, "perm"), g.constant(True, "bool")
            if any(_is_mistaken(each, x, order) for each in _sources(x) if each in packed):
                (node.inputs[0],) = g.add(Node("Where", [always, x, x], {}, node.origin), [x])
            back = sorted(range(x.rank), key=order.__getitem__)
            if any(_is_mistaken(each, y, back) for each in _views(y, users) if each in packed):
                (moved,) = g.add(Node("Transpose", node.inputs, node.attrs, node.origin), [y])
                node.op, node.inputs, node.attrs = "Where", [always, moved, moved], {}
            graph.nodes.append(node)


def _packed(nodes: list[Node], users: Users) -> set[Value]:
    """More than really are: the layout may spread through any op that keeps the rank."""
    pending = [value for node in nodes if node.op in _PACKING for value in (node.given(0), node.outputs[0])]
    found = set(pending)
    for value in pending:
        for node in [*([value.node] if value.node else []), *users.get(value, ())]:
            for other in () if node.op in _NEVER_PACKED else (*node.inputs, *node.outputs):
                if other is not None and other not in found and other.rank == value.rank and not other.is_constant:
                    found.add(other)
                    pending.append(other)
    return found


def _sources(x: Value) -> list[Value]:
    found = [x]
    while (node := found[-1].node) and node.op in _VIEWS:
        found.append(node.given(0))
    return found


def _views(y: Value, users: Users) -> list[Value]:
    found = [y]
    for value in found:
        found += [node.outputs[0] for node in users.get(value, ()) if node.op in _VIEWS and node.inputs[0] is value]
    return found


def _is_mistaken(image: Value, view: Value, order: Sequence[int]) -> bool:
    """`order` leads away from this view of a packed image."""
    axes = [axis for axis in range(view.rank) if view.shape[axis] != 1]
    moved = [axes.index(axis) for axis in order if axis in axes]
    if image.rank < 3 or not moved or moved[-1] == len(moved) - 1:
        return False
    if view.shape[:2] == image.shape[:2] and axes[moved[-1]] == 1:
        return False  # the channels go to the end, as it assumes
    # It takes at most three blocks of axes at once, and a dynamic batch may be no axis at all.
    blocks = 1 + sum(after != before + 1 for before, after in pairwise(moved))
    ends = (view.shape[axis:] for axis in range(1, view.rank))
    return blocks <= 4 and any(_may_hold(end, image.shape[1]) for end in ends)


def _may_hold(sizes: Sequence[Dim], count: Dim) -> bool:
    fixed = [size for size in sizes if isinstance(size, int)]
    if not isinstance(count, int) or not all(fixed):
        return True
    return math.prod(fixed) == count if len(fixed) == len(sizes) else count % math.prod(fixed) == 0
