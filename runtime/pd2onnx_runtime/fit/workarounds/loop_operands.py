"""For engines that compute in place on what a loop reads from outside, and so spoil it for the next iteration."""

from __future__ import annotations

from ...base.dims import is_made_of_sizes
from ...graph import Builder, Graph, Node, Value
from .boundaries import copy_of

_OVERWRITING = ("ScatterElements", "ScatterND", "Softmax")
# Their result may share the operand's memory, and any op may overwrite that.
_VIEWS = ("Flatten", "Identity", "Reshape", "Split", "Squeeze", "Unsqueeze")


def copy_loop_operands(g: Builder) -> None:
    for loop in [node for node in g.graph.walk() if node.op == "Loop"]:
        _copy_in(g, loop.graphs["body"])


def _copy_in(g: Builder, body: Graph) -> None:
    own = {*body.inputs, *(value for node in body.nodes for value in node.outputs)}
    nodes, body.nodes = body.nodes, []
    with g.inside(body):
        for node in nodes:
            g.origin = node.origin
            for index in _exposed_operands(node):
                value = node.given(index)
                if value not in own and not _is_safe(value):
                    node.inputs[index] = copy_of(g, value)
            body.nodes.append(node)


def _exposed_operands(node: Node) -> range:
    if node.op == "Concat":
        return range(len(node.inputs))
    is_pick = node.op == "Gather" and node.given(1).is_constant
    return range(is_pick or node.op in _OVERWRITING or node.op in _VIEWS)


def _is_safe(value: Value) -> bool:
    """Sizes are constants wherever the engine computes in place."""
    entries = value.integers()
    return value.is_constant or value.count == 0 or (entries is not None and all(map(is_made_of_sizes, entries)))
