"""Compute once, before a loop, what is the same in every iteration."""

from __future__ import annotations

from ..graph import Builder, Node
from ..graph.site import Rewrite, Rewrites, Site
from ..onnx_ops import KERNELS
from ..onnx_ops.creation import RANDOM_OPS


def _runs_at_least_once(loop: Node) -> bool:
    limits = (value.constant() for value in loop.inputs[:2] if value is not None)
    return all(limit is not None and limit.item() > 0 for limit in limits)


def _is_repeatable(node: Node) -> bool:
    return node.op in KERNELS and node.op not in RANDOM_OPS and not node.graphs


def _hoist(g: Builder, site: Site) -> None:
    loop = site.node
    # A body that never runs may hold what would fail, such as a read from an empty tensor.
    if not _runs_at_least_once(loop):
        return
    body = loop.graphs["body"]
    varying, nodes, body.nodes = set(body.inputs), body.nodes, []
    for node in nodes:
        if _is_repeatable(node) and varying.isdisjoint(node.inputs):
            g.graph.nodes.append(node)
        else:
            body.nodes.append(node)
            varying.update(node.outputs)


REWRITES: Rewrites = {"Loop": [Rewrite(_hoist, __name__)]}
