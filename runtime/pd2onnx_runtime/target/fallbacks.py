"""Newer ops, spelled out for the opsets that lack them. A fallback returns None where the op itself will do."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from ..graph import Builder, Node, Value

Fallback = Callable[[Builder, Node, int], Value | Sequence[Value] | None]


def _first(node: Node) -> Value:
    assert node.inputs[0] is not None
    return node.inputs[0]


def _gelu(g: Builder, node: Node, opset: int) -> Value | None:
    if opset >= 20:
        return None
    x = _first(node)
    if node.attr("approximate") == "tanh":
        return x * 0.5 * (g.Tanh((x + x**3 * 0.044715) * math.sqrt(2 / math.pi)) + 1)
    return x * (g.Erf(x / math.sqrt(2)) + 1) * 0.5


def _hard_swish(g: Builder, node: Node, opset: int) -> Value | None:
    x = _first(node)
    return x * g.HardSigmoid(x, alpha=1 / 6) if opset < 14 else None


def _softmax(g: Builder, node: Node, opset: int) -> Value | None:
    """Below opset 13 these flatten the axes from `axis` on, which is the same only for the last axis."""
    x = _first(node)
    axis, last = node.attr("axis") % x.rank, x.rank - 1
    if opset >= 13 or axis == last:
        return None
    swap = [last if i == axis else axis if i == last else i for i in range(x.rank)]
    return g.Transpose(g.emit(node.op, g.Transpose(x, perm=swap)), perm=swap)


FALLBACKS: dict[str, Fallback] = {
    "Gelu": _gelu,
    "HardSwish": _hard_swish,
    "Hardmax": _softmax,
    "LogSoftmax": _softmax,
    "Softmax": _softmax,
}
