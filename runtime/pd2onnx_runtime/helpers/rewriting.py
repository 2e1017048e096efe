"""The few steps of rewrites that take apart a number of nodes that no pattern fixes."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from ..base.dims import is_from_data, never_negative
from ..base.errors import Refusal
from ..graph import Builder, Node, Value
from ..graph.sizes import sizes_of
from .values import full


def gathered_runs(g: Builder, parts: Sequence[Value]) -> list[Value] | None:
    """Join neighbours that are gathered from one short vector of integers. None if there are no such neighbours."""
    runs = [
        list(run)
        for _, run in itertools.groupby(parts, lambda part: id(_source(part)) if is_picked(part) else object())
    ]
    if len(runs) == len(parts):
        return None
    return [
        g.Gather(_source(run[0]), [position for part in run for position in _positions(part)])
        if is_picked(run[0])
        else run[0]
        for run in runs
    ]


def is_picked(value: Value) -> bool:
    """Whether a value is gathered at constant positions from a short vector of integers."""
    node = value.node
    is_gathered = node is not None and node.op == "Gather" and value.rank < 2
    return node is not None and is_gathered and node.given(0).can_have_entries and node.given(1).is_foldable


def disguised(g: Builder, x: Value) -> Value:
    """A tensor behind a `Reshape` that changes nothing, and that the builder would leave out."""
    target = g.constant([-1] if x.rank == 1 else [0] * x.rank, "int64")
    return g.add(Node("Reshape", [x, target], {}, g.origin), [x])[0]


def made_by(x: Value) -> str | None:
    """The op whose result a tensor is; None for an input or a constant."""
    return x.node.op if x.node else None


def first_operand(x: Value) -> Any:
    """The first input of the node whose result a tensor is."""
    return x.node.input(0) if x.node else None


def unviewed(x: Value) -> Value:
    """The tensor that this one only shows in another shape."""
    while x.node and _is_view(x.node, x):
        x = x.node.given(0)
    return x


def thin_axes(x: Value) -> list[int]:
    """The axes that may be empty: those whose size the data decides, and each dynamic one of a vector or a table."""
    unsure = [axis for axis, dim in enumerate(x.shape) if not (never_negative(dim - 1) or _is_extended(x, axis))]
    return [axis for axis in unsure if x.rank <= 2 or x.shape[axis] == 0 or is_from_data(x.shape[axis])]


def extended(x: Value, axes: Sequence[int], fill: float) -> Value:
    """Put one more element, or row of them, at the end of each of these axes."""
    for axis in axes:
        shape = [1 if other == axis else size for other, size in enumerate(sizes_of(x))]
        x = x.builder.Concat(x, full(x.builder, shape, fill, x.dtype), axis=axis)
    return x


def some_input(g: Builder) -> Value:
    """The model's smallest input that has elements, to make a constant depend on."""
    inputs = [value for value in g.graph.inputs if value.count]
    if not inputs:
        raise Refusal("it needs an input that has elements, and the model has none")
    return min(inputs, key=lambda value: value.count or 0)


def _is_view(node: Node, result: Value) -> bool:
    if node.op in ("Expand", "ReduceSum"):
        return result.count is not None and result.count == node.given(0).count
    return node.op in ("Reshape", "Squeeze", "Unsqueeze")


def _is_extended(x: Value, axis: int) -> bool:
    while x.node and x.node.op == "Concat":
        if x.node.given(len(x.node.inputs) - 1).shape[axis] == 1:
            return True
        x = x.node.given(0)
    return False


def _source(picked: Value) -> Value:
    assert picked.node is not None
    return picked.node.given(0)


def _positions(picked: Value) -> list[int]:
    assert picked.node is not None
    positions = picked.node.given(1).constant()
    assert positions is not None
    return list(positions.reshape(-1).tolist())
