"""Find the opsets at which a graph would fit, without changing it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from .fitter import Fitter
from .target import Target


def is_packed(nodes: Sequence[Node], opset: int) -> bool:
    """Say whether lists have to become plain tensors to pass through control flow, and can."""
    if opset not in (11, 12) or not any(map(_carries_list, nodes)):
        return False
    from .structure.packing import can_pack

    return all(map(can_pack, nodes))


def _carries_list(node: Node) -> bool:
    return bool(node.graphs) and any(value.is_sequence for value in node.outputs)


def workable_opsets(nodes: Sequence[Node], target: Target) -> list[int]:
    distinct = list({_likeness(node): node for node in nodes}.values())

    def works(opset: int) -> bool:
        packs, other = is_packed(distinct, opset), target.at(opset)
        return all((packs and _carries_list(node)) or _fits(node, other) for node in distinct)

    first, last = target.engine.settings.opsets
    return list(filter(works, range(first, last + 1)))


def _likeness(node: Node) -> Hashable:
    """Nodes that agree in this fit the same opsets."""
    if node.graphs:
        return node
    inputs = [None if value is None else _value_likeness(value) for value in node.inputs]
    attrs = [(name, getattr(value, "dtype", value)) for name, value in node.attrs.items()]
    return node.op, len(node.outputs), *inputs, *attrs


def _value_likeness(value: Value) -> Hashable:
    shape = tuple(size if isinstance(size, int) else None for size in value.shape)
    return (
        value.dtype,
        shape,
        value.is_sequence,
        value.is_vacant,
        value if value.is_constant and value.can_have_entries else value.is_constant,
    )


def _fits(node: Node, target: Target) -> bool:
    """Try a copy of the node in a graph of its own."""
    g = Builder()
    fitter, readers = Fitter(g, target), Readers(g.graph)
    g.rewriter = lambda offered: fitter.offer(offered, readers)
    inputs = [None if value is None else Value(g, value) for value in node.inputs]
    g.add(Node(node.op, inputs, node.attrs, node.origin, node.graphs), node.outputs)
    return not fitter.problems
