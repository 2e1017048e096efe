"""Find and remove the large integers that an engine would silently cut down to int32 or round to float32."""

from __future__ import annotations

import numpy as np

from ...base.dtypes import INTEGERS, Array
from ...graph import Builder, Graph, Node, Value
from ...graph.rewrite import rewrite
from ...passes.dead_code import remove_dead_nodes
from .ranges import INT32_MAX, Ranges

_SLICE_BOUNDS = (1, 2, 4)
_ASSEMBLING_OPS = ("Concat", "Identity", "Reshape", "Squeeze", "Unsqueeze", "Where")
_ASSEMBLY_DEPTH = 6
_SMALL = 2  # stands for what the user decides, so that only the graph's own numbers make a value large


def wide_integers(graph: Graph, bound: int = INT32_MAX) -> list[Node]:
    """List the nodes that have a constant operand, or can give a result, beyond the bound even for small inputs."""
    ranges, harmless = Ranges(_SMALL, (0, _SMALL)), _open_end_assembly(graph)

    def is_wide(node: Node) -> bool:
        operands = node.inputs[:1] if node.op == "Slice" else node.inputs
        values = [*(x for x in operands if x is not None and x.is_constant), *node.outputs]
        integers = (value for value in values if value.dtype in INTEGERS and not value.is_sequence)
        return not all(ranges.is_within(value, -bound - 1, bound) for value in integers)

    return [node for node in graph.walk() if node not in harmless and is_wide(node)]


def clamp_open_ends(g: Builder, bound: int = INT32_MAX) -> None:
    """Shrink the constant bounds of each `Slice` to its axis's size, or to `bound` where that is dynamic."""

    def clamp(node: Node) -> None:
        if node.op != "Slice":
            return
        x, axes, count = node.given(0), node.input(3), node.given(1).count
        positions = range(count or 0) if axes is None else axes.integers() or ()
        sizes = [x.shape[axis] if isinstance(axis, int) else None for axis in positions]
        # At least 1, since a step must not become zero.
        limits = np.array([max(size, 1) if isinstance(size, int) else bound for size in sizes] or [bound])
        for index in _SLICE_BOUNDS:
            if (value := node.input(index)) is not None:
                node.inputs[index] = _clamped(g, value, limits, _ASSEMBLY_DEPTH)

    rewrite(g, clamp)
    remove_dead_nodes(g.graph)


def clamped_bounds(g: Builder, bounds: Value, limit: int) -> Value:
    """Shrink the open ends among the starts or the ends of a `Slice`, so that one can compute with them."""
    return _clamped(g, bounds, np.array(limit), _ASSEMBLY_DEPTH)


def drop_vanishing_terms(g: Builder, bound: int = INT32_MAX) -> None:
    """Drop what does nothing while unbounded values stay within the bound: a sum's high half, a `Clip`'s open end."""
    ranges = Ranges(bound, (-bound, bound))

    def drop(node: Node) -> list[Value] | None:
        if node.op == "Clip" and node.outputs[0].dtype == "int64":
            _drop_idle_limits(node, ranges)
        if node.op in ("Add", "Sub") and node.outputs[0].dtype == "int64":
            for side in (0, 1) if node.op == "Add" else (0,):
                if node.given(side).shape == node.outputs[0].shape and ranges.of(node.given(1 - side)) == (0, 0):
                    return [node.given(side)]
        return None

    rewrite(g, drop)
    remove_dead_nodes(g.graph)


def _drop_idle_limits(clip: Node, ranges: Ranges) -> None:
    (least, most), low, high = ranges.of(clip.given(0)), clip.input(1), clip.input(2)
    if high is not None and ranges.of(high)[0] >= max(most, most if low is None else ranges.of(low)[1]):
        clip.inputs[2] = None
    if low is not None and ranges.of(low)[1] <= least:
        clip.inputs[1] = None
    while clip.inputs[-1] is None:
        clip.inputs.pop()


def _clamped(g: Builder, value: Value, limits: Array, depth: int) -> Value:
    if (data := value.constant()) is not None:
        return g.constant(np.clip(data.astype(np.int64), -limits - 1, limits), value.dtype)
    node = value.node
    if node is None or node.op not in _ASSEMBLING_OPS or not depth:
        return value
    inputs = list(node.inputs)
    for index in _assembled(node):
        inputs[index] = _clamped(g, node.given(index), limits.max(), depth - 1)
    return value if inputs == node.inputs else g.emit(node.op, *inputs, **node.attrs)


def _assembled(node: Node) -> range:
    return {"Concat": range(len(node.inputs)), "Where": range(1, 3)}.get(node.op, range(1))


def _open_end_assembly(graph: Graph) -> set[Node]:
    """Find the nodes that do nothing but put together the bounds of slices."""
    nodes = list(graph.walk())
    computed: set[Value | None] = {*graph.outputs}
    computed.update(value for node in nodes for inner in node.graphs.values() for value in inner.outputs)
    assembly = set()
    for node in reversed(nodes):
        if node.op in _ASSEMBLING_OPS and node.outputs[0] not in computed:
            assembly.add(node)
            computed.update(x for index, x in enumerate(node.inputs) if index not in _assembled(node))
        else:
            computed.update(node.inputs[:1] if node.op == "Slice" else node.inputs)
    return assembly
