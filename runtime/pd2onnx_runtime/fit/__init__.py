"""Fit a graph written in opset 23's signatures to the opset asked for, and to what ONNX Runtime runs."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Sequence

from ..base.errors import Finding, UnsupportedModel
from ..graph import Builder, Node, Value
from ..graph.rewrite import rewrite
from ..onnx_ops.schemas import OPSETS
from .empty_vectors import compute_empty_vectors
from .fitter import Fitter
from .outputs import own_outputs


class UnsupportedOpset(UnsupportedModel):
    """The ops that the opset asked for cannot express, and the opsets that can express the whole model."""

    def __init__(self, findings: Sequence[Finding], opsets: Sequence[int]) -> None:
        super().__init__(findings, f"It converts at opset {describe_opsets(opsets)}." if opsets else "No opset helps.")
        self.args = (findings, opsets)
        self.opsets = list(opsets)


def retarget(g: Builder, opset: int) -> None:
    """Afterwards `spell` can write every node."""
    nodes, fitter = list(g.graph.walk()), Fitter(g, opset)
    if _is_packed(nodes, opset):
        from .structure.packing import pack_sequences

        pack_sequences(g)
    compute_empty_vectors(g)
    rewrite(g, fitter)
    g.rewriter = fitter
    own_outputs(g, g.graph)
    g.rewriter = None
    if fitter.problems:
        raise UnsupportedOpset(fitter.problems, [other for other in _workable(nodes) if other != opset])


def workable_opsets(g: Builder) -> list[int]:
    """List the opsets at which `retarget` would succeed. The graph stays as it is."""
    return _workable(list(g.graph.walk()))


def describe_opsets(opsets: Sequence[int]) -> str:
    """Give, for example, `9, 11 to 21`."""
    runs = [[n for _, n in run] for _, run in itertools.groupby(enumerate(opsets), lambda pair: pair[1] - pair[0])]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)


def _is_packed(nodes: Sequence[Node], opset: int) -> bool:
    """Say whether lists have to become plain tensors to pass through control flow, and can."""
    if opset not in (11, 12) or not any(map(_carries_list, nodes)):
        return False
    from .structure.packing import can_pack

    return all(map(can_pack, nodes))


def _carries_list(node: Node) -> bool:
    return bool(node.graphs) and any(value.is_sequence for value in node.outputs)


def _workable(nodes: Sequence[Node]) -> list[int]:
    distinct = list({_likeness(node): node for node in nodes}.values())

    def works(opset: int) -> bool:
        is_packed = _is_packed(distinct, opset)
        return all((is_packed and _carries_list(node)) or _fits(node, opset) for node in distinct)

    return list(filter(works, OPSETS))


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


def _fits(node: Node, opset: int) -> bool:
    """Try a copy of the node in a graph of its own."""
    g = Builder()
    g.rewriter = fitter = Fitter(g, opset)
    inputs = [None if value is None else Value(g, value) for value in node.inputs]
    g.add(Node(node.op, inputs, node.attrs, node.origin, node.graphs), node.outputs)
    return not fitter.problems
