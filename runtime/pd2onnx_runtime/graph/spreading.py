"""Guess how far a change in the shape of a carried value reaches. Too far only makes a size dynamic that is not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ..onnx_ops.info import TensorInfo
from ..onnx_ops.sequences import merge_members
from .ir import Graph, Node, Value


def spread_changes(
    body: Graph, yielded: Sequence[Value], changed: list[int], types: list[TensorInfo], changing: set[tuple[int, int]]
) -> None:
    """Widen, as each changed value was, those of its dtype and rank that any later iteration computes from it."""
    carried = body.inputs[2:]
    positions: dict[Value | Node, int] = {value: index for index, value in enumerate(carried)}
    followers = _followers(body)
    for result, value in zip(yielded, carried, strict=True):
        followers[result].append(value)
    for source in changed:
        model, reached = types[source], followers.pop(carried[source], [])
        for item in reached:
            reached += followers.pop(item, [])
            index = positions.get(item)
            if index is None or not _is_alike(types[index], model):
                continue
            if model.is_sequence:
                types[index] = merge_members(types[index], model)
            else:
                changing.update((index, axis) for axis in range(model.rank) if (source, axis) in changing)


def _followers(body: Graph) -> dict[Value | Node | None, list[Value | Node]]:
    """From a value to the nodes that read it, and from a node to its results."""
    followers: dict[Value | Node | None, list[Value | Node]] = defaultdict(list)
    for node in body.walk():
        inner = node.graphs.values()
        for value in (*node.inputs, *(value for graph in inner for value in graph.outputs)):
            followers[value].append(node)
        followers[node] += (*node.outputs, *(value for graph in inner for value in graph.inputs))
    return followers


def _is_alike(info: TensorInfo, model: TensorInfo) -> bool:
    is_same_kind = (info.dtype, info.is_sequence) == (model.dtype, model.is_sequence)
    return is_same_kind and (info.is_vacant or info.rank == model.rank)
