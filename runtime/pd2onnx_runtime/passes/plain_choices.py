"""Fewer `If` nodes: none that only picks among small values, and one for a mask that several of them apply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ..graph import Builder, Graph, Node, Value
from ..graph.control import join_branches
from ..graph.rewrite import rewrite
from ..graph.sizes import as_scalar
from ..helpers.facts import only_number

_MOST_ELEMENTS = 64  # beyond which a copy is faster than a Where
_MASK_OPS = ("Cast", "Equal", "Not", "Unsqueeze")


class _Masking(NamedTuple):
    """One branch gives a tensor as it is, and the other `Where(mask, number, tensor)`."""

    side: str  # the latter
    where: Node
    key: Hashable  # equal for those that have the same condition and mask


def run(g: Builder) -> bool:
    forwarding = {node for node in g.graph.walk() if node.op == "If" and _only_forwards(node)}
    maskings = {node: found for node in g.graph.nodes if node.op == "If" and (found := _masking(node))}
    uses, masks = Counter(each.key for each in maskings.values()), dict[Hashable, Value]()
    maskings = {node: each for node, each in maskings.items() if uses[each.key] > 1}

    def offer(node: Node) -> list[Value] | None:
        if node in forwarding:
            pairs = zip(node.graphs["then_branch"].outputs, node.graphs["else_branch"].outputs, strict=True)
            return [_chosen(g, as_scalar(node.given(0)), a, b) for a, b in pairs]
        if not (masking := maskings.get(node)):
            return None
        if masking.key not in masks:
            masks[masking.key] = _mask_or_nothing(g, node, masking)
        result = g.Where(masks[masking.key], *masking.where.inputs[1:])
        result.shape = node.outputs[0].shape
        return [result]

    if forwarding or maskings:
        rewrite(g, offer)
    return bool(forwarding or maskings)


def _only_forwards(node: Node) -> bool:
    then, otherwise = node.graphs.values()
    return not (then.nodes or otherwise.nodes) and all(
        not a.is_sequence and a.shape == b.shape and 0 < (a.count or 0) <= _MOST_ELEMENTS and not a.dtype.count("float")
        for a, b in zip(then.outputs, otherwise.outputs, strict=True)
    )


def _chosen(g: Builder, condition: Value, a: Value, b: Value) -> Value:
    if a.dtype != "bool":
        return g.Where(condition, a, b)
    return condition | b if only_number(a) else (condition & a) | (~condition & b)


def _masking(node: Node) -> _Masking | None:
    for side, other in (("then_branch", "else_branch"), ("else_branch", "then_branch")):
        masked, plain = node.graphs[side], node.graphs[other]
        where = masked.outputs[0].node if len(masked.outputs) == 1 and not plain.nodes else None
        if not where or where.op != "Where" or masked.nodes[-1:] != [where] or where.given(2) is not plain.outputs[0]:
            continue
        is_filled = only_number(where.given(1)) is not None and where.given(1).rank <= where.given(2).rank
        if is_filled and all(inner.op in _MASK_OPS for inner in masked.nodes[:-1]):
            return _Masking(side, where, (node.given(0), side, _formula(where.given(0), masked)))
    return None


def _formula(value: Value, graph: Graph) -> Hashable:
    node = value.node
    if node is None or node not in graph.nodes:
        return value
    return (node.op, *node.attrs.items(), *(_formula(each, graph) for each in node.inputs if each is not None))


def _mask_or_nothing(g: Builder, node: Node, masking: _Masking) -> Value:
    mask, graphs = masking.where.given(0), {"then_branch": Graph(), "else_branch": Graph()}
    for side, graph in graphs.items():
        graph.nodes = node.graphs[side].nodes[:-1]
        graph.outputs = [mask if side == masking.side else g.constant(np.zeros([1] * mask.rank), "bool")]
    return join_branches(g, node.given(0), *graphs.values())[0]
