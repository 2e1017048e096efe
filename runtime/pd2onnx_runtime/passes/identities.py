"""Drop nodes that give back their input."""

from __future__ import annotations

from ..graph import Builder, Node, Value
from .sweep import Pass, Readers, Rewrite


def _holds_only(value: Value | None, number: int) -> bool:
    data = None if value is None else value.constant()
    return data is not None and bool((data == number).all())


def _if_same_type(g: Builder, node: Node, readers: Readers) -> Value | None:
    """For ops that keep the order of the elements, the same dtype and shape mean the same tensor."""
    x, y = node.given(0), node.outputs[0]
    return x if len(node.outputs) == 1 and (x.dtype, x.shape) == (y.dtype, y.shape) else None


def _slice(g: Builder, node: Node, readers: Readers) -> Value | None:
    return _if_same_type(g, node, readers) if node.input(4) is None or _holds_only(node.input(4), 1) else None


def _transpose(g: Builder, node: Node, readers: Readers) -> Value | None:
    return node.given(0) if node.attr("perm") == tuple(range(node.given(0).rank)) else None


def _pad(g: Builder, node: Node, readers: Readers) -> Value | None:
    return node.given(0) if _holds_only(node.input(1), 0) else None


def _concat(g: Builder, node: Node, readers: Readers) -> Value | None:
    axis = node.attr("axis")
    parts = [part for part in node.inputs if part is not None and part.shape[axis] != 0]
    if len(parts) == 1:
        return parts[0]
    return g.Concat(*parts, axis=axis) if 0 < len(parts) < len(node.inputs) else None


def _not(g: Builder, node: Node, readers: Readers) -> Value | None:
    inner = node.given(0).node
    return inner.given(0) if inner and inner.op == "Not" else None


def _where(g: Builder, node: Node, readers: Readers) -> Value | None:
    for truth, chosen in ((1, node.given(1)), (0, node.given(2))):
        if chosen.shape == node.outputs[0].shape and _holds_only(node.input(0), truth):
            return chosen
    return None


def _without_neutral(neutral: int, commutes: bool) -> Rewrite:
    def rewrite(g: Builder, node: Node, readers: Readers) -> Value | None:
        for side in (0, 1) if commutes else (0,):
            x, other = node.given(side), node.given(1 - side)
            if x.shape == node.outputs[0].shape and other.count == 1 and _holds_only(other, neutral):
                return x
        return None

    return rewrite


PASS: Pass = {
    **dict.fromkeys(("Cast", "Expand", "Identity", "Reshape", "Split", "Tile"), _if_same_type),
    "Slice": _slice,
    "Transpose": _transpose,
    "Pad": _pad,
    "Concat": _concat,
    "Not": _not,
    "Where": _where,
    "Add": _without_neutral(0, commutes=True),
    "Sub": _without_neutral(0, commutes=False),
    "Mul": _without_neutral(1, commutes=True),
    "Div": _without_neutral(1, commutes=False),
    "Pow": _without_neutral(1, commutes=False),
    "And": _without_neutral(1, commutes=True),
    "Or": _without_neutral(0, commutes=True),
}
