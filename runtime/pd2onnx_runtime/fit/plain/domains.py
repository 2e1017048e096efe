"""A `Where` may hide a NaN on the side that it does not take, and arithmetic cannot. So none must arise there."""

from __future__ import annotations

from collections.abc import Callable

from ...graph import Builder, Node, Value
from ...graph.rewrite import rewrite
from .kinds import BROADCASTING_OPS, ELEMENTWISE_OPS
from .lookups import is_equal
from .views import RESHAPING_OPS

_TINY = 1e-30
_BELOW_ONE = 1 - 2**-24
_PASSING_OPS = (*BROADCASTING_OPS, *ELEMENTWISE_OPS, *RESHAPING_OPS, "Concat", "Expand", "Slice", "Split", "Transpose")

# Each brings its op's last operand into the range where the result is a number.
_GUARDS: dict[str, Callable[[Builder, Value], Value]] = {
    **dict.fromkeys(("Acos", "Asin"), lambda g, x: g.Clip(x, -1, 1)),
    **dict.fromkeys(("Div", "Mod", "Reciprocal"), lambda g, x: x + is_equal(x, 0) * _TINY),
    "Acosh": lambda g, x: g.Max(x, 1),
    "Atanh": lambda g, x: g.Clip(x, -_BELOW_ONE, _BELOW_ONE),
    "Log": lambda g, x: g.Max(x, _TINY),
    "Sqrt": lambda g, x: g.Relu(x),
}


def guard_sides(g: Builder) -> None:
    pending = [x for node in g.graph.nodes if node.op == "Where" for x in node.inputs[1:]]
    behind: set[Node] = set()
    while pending:
        x = pending.pop()
        if x is not None and x.dtype == "float32" and x.node and x.node.op in _PASSING_OPS and x.node not in behind:
            behind.add(x.node)
            pending += x.node.inputs

    def guard(node: Node) -> list[Value] | None:
        if node not in behind or node.op not in _GUARDS or (last := node.given(len(node.inputs) - 1)).is_constant:
            return None
        return [g.emit(node.op, *node.inputs[:-1], _GUARDS[node.op](g, last), **node.attrs)]

    if any(node.op in _GUARDS for node in behind):
        rewrite(g, guard)
