"""Project queries, keys and values with one matrix product."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..graph.rewrite import rewrite
from .constants import LAZY_FOLD_BYTES
from .lazy_weights import derived


class _Projection(NamedTuple):
    last: Node
    product: Node
    bias: Value | None


def run(g: Builder) -> bool:
    readers = Readers(g.graph)
    groups: dict[tuple[Value, bool], list[_Projection]] = {}
    for node in g.graph.nodes:
        if node.op == "Reshape" and node.outputs[0].rank == 4 and (found := _projection(node.given(0), readers)):
            groups.setdefault((found.product.given(0), found.bias is None), []).append(found)
    members = {each.last: group for group in groups.values() if _pays(group) for each in group}
    joined: dict[Node, Value] = {}

    def offer(node: Node) -> list[Value] | None:
        if not (group := members.get(node)):
            return None
        index = [each.last for each in group].index(node)
        if group[0].last not in joined:
            joined[group[0].last] = _joined(group[index].product.given(0), group)
        widths = [_width(each) for each in group]
        return [g.Slice(joined[group[0].last], [sum(widths[:index])], [sum(widths[: index + 1])], [2])]

    if members:
        rewrite(g, offer)
    return bool(members)


def _projection(y: Value, readers: Readers) -> _Projection | None:
    last = readers.sole_producer(y, "Add", "MatMul")
    if last is None or y.rank != 3 or y.dtype != "float32":
        return None
    bias = last.given(1) if last.op == "Add" else None
    product = last if bias is None else readers.sole_producer(last.given(0), "MatMul")
    if product is None or product.given(1).rank != 2 or not product.given(1).is_constant:
        return None
    has_own_bias = bias is None or (bias.is_constant and bias.shape == product.given(1).shape[1:])
    return _Projection(last, product, bias) if has_own_bias and readers.is_unshared(product.given(1)) else None


def _pays(group: list[_Projection]) -> bool:
    """More than three are those of several layers, whose results are better made when they are needed."""
    return len(group) in (2, 3) and sum(each.product.given(1).byte_count for each in group) <= LAZY_FOLD_BYTES


def _width(projection: _Projection) -> int:
    width = projection.product.given(1).shape[1]
    assert isinstance(width, int)
    return width


def _joined(x: Value, group: list[_Projection]) -> Value:
    width = sum(map(_width, group))

    def side_by_side(parts: list[Value]) -> Value:
        return derived(lambda *arrays: np.concatenate(arrays, -1), parts, (*parts[0].shape[:-1], width))

    product = x @ side_by_side([each.product.given(1) for each in group])
    biases = [each.bias for each in group if each.bias is not None]
    return product + side_by_side(biases) if biases else product
