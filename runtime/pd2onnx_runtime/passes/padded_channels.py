"""Widen the tensors between convolutions to a number of channels that vector kernels take.

The new channels repeat old ones, and share their weights in the next convolution. Zeros would make NaN of inf.
"""

from __future__ import annotations

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..graph.readers import Readers, Users, users_among
from ..onnx_ops.axes import with_size
from .constants import LAZY_FOLD_BYTES
from .lazy_weights import derived

_STEP, _BLOCK = 4, 16  # any count is a multiple of the first, and a narrow tensor fills one of the second
_CHANNELWISE = {
    *("Add", "AveragePool", "GlobalAveragePool", "HardSigmoid", "HardSwish", "LeakyRelu", "MaxPool", "Mul", "Relu"),
    *("Sigmoid", "Tanh"),
}


def run(g: Builder) -> bool:
    starts = [node.given(0) for node in g.graph.nodes if _is_dense(node) and _wider(node.given(0))]
    if not starts:
        return False
    readers, seen, is_changed = Readers(g.graph), set[Value](), False
    users = users_among(g.graph.nodes)
    for start in starts:
        if start not in seen:
            region = _connected(start, users)
            seen.update(region)
            if all(_wider(value) and _can_widen(value, users.get(value, []), readers) for value in region):
                _widen(g, region, users)
                is_changed = True
    return is_changed


def _wider(x: Value) -> int:
    """0 if the count suits as it is."""
    count = x.shape[1]
    if not isinstance(count, int) or not count:
        return 0
    fills_block = count < _BLOCK and (count > _BLOCK // 2 or x.shape[2:] == (1, 1))
    wide = _BLOCK if fills_block else count + -count % _STEP if count > _BLOCK else count
    return wide if wide > count else 0


def _has_weights(node: Node) -> bool:
    if node.op != "Conv" or node.outputs[0].rank != 4 or node.outputs[0].dtype != "float32":
        return False
    return all(
        value is None or (value.is_constant and value.byte_count <= LAZY_FOLD_BYTES) for value in node.inputs[1:]
    )


def _is_dense(node: Node) -> bool:
    return _has_weights(node) and node.attr("group") == 1


def _is_channelwise(node: Node) -> bool:
    y = node.outputs[0]
    if node.op == "Conv":
        return _has_weights(node) and node.attr("group") == node.given(0).shape[1] == y.shape[1] != 1
    return node.op in _CHANNELWISE and len(node.outputs) == 1 and all(_suits(value, y) for value in node.inputs)


def _suits(operand: Value | None, y: Value) -> bool:
    if operand is None or operand.is_constant:
        return operand is None or operand.count == 1
    return operand.rank == 4 and operand.shape[1] == y.shape[1]


def _connected(start: Value, users: Users) -> list[Value]:
    """The tensors that must have the same channels."""
    region = [start]
    for value in region:
        for node in filter(_is_channelwise, [*([value.node] if value.node else []), *users.get(value, ())]):
            ends = dict.fromkeys([*node.inputs, *node.outputs])
            region += [end for end in ends if end is not None and not end.is_constant and end not in region]
    return region


def _can_widen(value: Value, users: list[Node], readers: Readers) -> bool:
    maker = value.node
    if maker is None or len(users) != readers.counts[value]:
        return False
    is_join = maker.op == "Concat" and maker.attr("axis") % value.rank == 1
    nodes = users if is_join else [maker, *users]
    owns_weights = all(readers.is_unshared(node.given(1)) for node in nodes if node.op == "Conv")
    return owns_weights and all(_is_dense(node) or _is_channelwise(node) for node in nodes)


def _widen(g: Builder, region: list[Value], users: Users) -> None:
    count, wide = region[0].shape[1], _wider(region[0])
    assert isinstance(count, int)
    joins = [value.node for value in region if value.node and value.node.op == "Concat"]
    # A join repeats its first part, which has to be that wide.
    if any(not isinstance(first := join.given(0).shape[1], int) or first < wide - count for join in joins):
        return
    sources = np.arange(wide) % count
    shares = (1 / np.bincount(sources)[sources]).reshape(-1, 1, 1)
    for value in region:
        maker = value.node
        assert maker is not None
        if maker.op == "Concat":
            _repeat_first_part(g, maker, wide - count)
        elif maker.op == "Conv":
            maker.attrs = maker.attrs | ({} if _is_dense(maker) else {"group": wide})
            maker.inputs[1:] = [None if each is None else _repeated(each, 0, sources) for each in maker.inputs[1:]]
        for user in filter(_is_dense, users[value]):
            user.inputs[1] = _repeated(user.given(1), 1, sources, shares)
        value.shape = with_size(value.shape, 1, wide)


def _repeated(weight: Value, axis: int, sources: Array, shares: Array | int = 1) -> Value:
    return derived(lambda w: w.take(sources, axis) * shares, [weight], with_size(weight.shape, axis, len(sources)))


def _repeat_first_part(g: Builder, join: Node, count: int) -> None:
    nodes, place = g.graph.nodes, g.graph.nodes.index(join)
    g.graph.nodes, g.origin = nodes[:place], join.origin
    g.forget_computed()
    join.inputs.append(g.Slice(join.given(0), [0], [count], [1]))
    g.graph.nodes += nodes[place:]
