"""Compute once, before a loop, what is the same in every iteration."""

from __future__ import annotations

from ..base.dims import product
from ..graph import Builder, Node
from ..graph.site import Rewrite, Rewrites, Site
from ..graph.sizes import constant_target
from ..onnx_ops import KERNELS
from ..onnx_ops.creation import RANDOM_OPS


def runs_at_least_once(loop: Node) -> bool:
    limits = (value.constant() for value in loop.inputs[:2] if value is not None)
    return all(limit is not None and limit.item() > 0 for limit in limits)


def _is_repeatable(node: Node) -> bool:
    return node.op in KERNELS and node.op not in RANDOM_OPS and not node.graphs


def _cannot_fail(node: Node) -> bool:
    """The steps of a projection, whose sizes are known to agree."""
    if node.op in ("MatMul", "Gemm"):
        weight = node.given(1)
        is_plain = (
            weight.is_constant and weight.rank == 2 and not node.attrs and node.given(0).shape[-1] == weight.shape[0]
        )
        return is_plain and (node.input(2) is None or node.given(2).shape == weight.shape[1:])
    if node.op in ("Add", "Mul"):
        return node.given(1).is_constant and node.given(1).shape in ((), node.given(0).shape[-1:])
    if node.op == "Reshape":
        x, y, target = node.given(0), node.outputs[0], node.given(1).constant()
        is_fixed = target is not None and target.tolist() == constant_target(x.shape, y.shape)
        return is_fixed and not node.attrs and product(x.shape) == product(y.shape)
    return node.op in ("Transpose", "Unsqueeze")


def _hoist(g: Builder, site: Site) -> None:
    loop = site.node
    # A body that never runs may hold what would fail, such as a read from an empty tensor.
    may_move = _is_repeatable if runs_at_least_once(loop) else _cannot_fail
    body = loop.graphs["body"]
    varying, nodes, body.nodes = set(body.inputs), body.nodes, []
    for node in nodes:
        if varying.isdisjoint(node.inputs) and may_move(node):
            g.graph.nodes.append(node)
        else:
            body.nodes.append(node)
            varying.update(node.outputs)


REWRITES: Rewrites = {"Loop": [Rewrite(_hoist, __name__)]}
