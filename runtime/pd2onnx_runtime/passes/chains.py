"""Merge runs of transposes, of reshapes, of casts and of slices."""

from __future__ import annotations

from ..base.dtypes import FLOATS, INTEGERS, keeps_values
from ..graph import Builder, Node, Value
from ..graph.sizes import constant_target
from .sweep import Pass, Readers

_RESHAPES = ("Flatten", "Reshape", "Squeeze", "Unsqueeze")


def _transpose(g: Builder, node: Node, readers: Readers) -> Value | None:
    x, perm = node.given(0), node.attr("perm")
    if perm is None:
        return None
    if x.node and x.node.op == "Transpose" and (first := x.node.attr("perm")):
        return g.Transpose(x.node.given(0), perm=[first[axis] for axis in perm])
    moved = [axis for axis in perm if x.shape[axis] != 1]
    if moved == sorted(moved) and (target := constant_target(x.shape, node.outputs[0].shape)) is not None:
        return g.Reshape(x, target)  # only axes of size 1 move, so no element does
    return None


def _reshape(g: Builder, node: Node, readers: Readers) -> Value | None:
    x, shape = node.given(0), node.outputs[0].shape
    if x.node and x.node.op in _RESHAPES:
        source = x.node.given(0)
        if source.shape == shape:
            return source
        if (target := constant_target(source.shape, shape)) is not None:
            return g.Reshape(source, target)
        if node.op == "Reshape" and node.attr("allowzero"):
            return g.Reshape(source, node.given(1), allowzero=1)
        if node.op == x.node.op == "Unsqueeze":
            added, earlier = (_axes(unsqueeze) for unsqueeze in (node, x.node))
            kept = [axis for axis in range(len(shape)) if axis not in added]
            return g.Unsqueeze(source, sorted([*added, *(kept[axis] for axis in earlier)]))
    if node.op == "Reshape" and not node.given(1).is_constant:
        target = constant_target(x.shape, shape)
        return None if target is None else g.Reshape(x, target)
    return None


def _axes(unsqueeze: Node) -> list[int]:
    rank = unsqueeze.outputs[0].rank
    return [axis % rank for axis in unsqueeze.given(1).integers() or () if isinstance(axis, int)]


def _cast(g: Builder, node: Node, readers: Readers) -> Value | None:
    x = node.given(0)
    source = x.node.given(0) if x.node and x.node.op == "Cast" else None
    if source is None or not keeps_values(source.dtype, x.dtype):
        return None
    if source.dtype in INTEGERS and x.dtype in FLOATS and node.outputs[0].dtype in INTEGERS:
        return None  # too large a value wraps around from an integer, but need not from a float
    return g.cast(source, node.outputs[0].dtype)


def _slice(g: Builder, node: Node, readers: Readers) -> Value | None:
    inner = readers.sole_producer(node.given(0), "Slice")
    first, second = inner and _constant_ranges(inner), _constant_ranges(node)
    if not inner or not first or not second or first.keys() & second.keys():
        return None
    ranges = dict(sorted((first | second).items()))
    starts, ends, steps = zip(*ranges.values(), strict=True)
    return g.Slice(inner.given(0), starts, ends, list(ranges), None if set(steps) == {1} else steps)


def _constant_ranges(node: Node) -> dict[int, tuple[int, int, int]] | None:
    starts, ends, axes, steps = (None if (value := node.input(i)) is None else value.constant() for i in range(1, 5))
    if starts is None or ends is None or axes is None or (steps is None and node.input(4) is not None):
        return None
    strides = [1] * len(axes) if steps is None else steps.tolist()
    ranges = zip(starts.tolist(), ends.tolist(), strides, strict=True)
    return dict(zip((axes % node.given(0).rank).tolist(), ranges, strict=True))


PASS: Pass = {**dict.fromkeys(_RESHAPES, _reshape), "Transpose": _transpose, "Cast": _cast, "Slice": _slice}
