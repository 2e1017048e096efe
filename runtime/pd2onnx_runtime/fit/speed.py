"""What only makes a graph faster on one engine: the passes that its file names, then its rewrites."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module

from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..graph.site import Rewrites
from ..passes import with_folding
from ..passes.dead_code import remove_dead_nodes
from ..passes.driver import Rewriting
from ..passes.sweep import sweep
from .target import Target

# The modules of `passes`, in their order, each with the ops without which it is not worth importing.
PASSES = {
    "collected_rows": ("Loop",),
    "plain_choices": ("If",),
    "picked_rows": ("Gather", "GatherND"),
    "joined_products": ("MatMul",),
    "late_upsampling": ("Resize",),
    "padded_channels": ("Conv",),
}


def speed_up(g: Builder, target: Target) -> None:
    engine = target.engine
    if not (engine.settings.passes or engine.own_ops or engine.optimizations):
        return
    nodes = list(g.graph.walk())
    chosen = set(engine.settings.passes.split()) - (set() if engine.settings.varying_loops else {"collected_rows"})
    ops, tidying = {node.op for node in nodes}, with_folding(target.table.tidying())
    for name, needed in PASSES.items():
        if name in chosen and not ops.isdisjoint(needed) and import_module(f"...passes.{name}", __name__).run(g):
            remove_dead_nodes(g.graph)
    for rewrites in (engine.own_ops, engine.optimizations):
        if not ops.isdisjoint(rewrites):
            _rewrite(g, rewrites, tidying, set(nodes), target.opset)


def _rewrite(g: Builder, rewrites: Rewrites, tidying: Rewrites, tidy_nodes: set[Node], opset: int) -> None:
    """Only new nodes, and the readers of new results, are tidied again."""
    own, tidier, changed = Rewriting(g, rewrites, opset), Rewriting(g, tidying), set[Value]()

    def offer(node: Node, readers: Readers) -> Sequence[Value] | None:
        is_tidy = node in tidy_nodes and changed.isdisjoint(node.inputs)
        results = (None if is_tidy else tidier.offer(node, readers)) or own.offer(node, readers)
        changed.update(results or ())
        return results

    sweep(g, offer, merges_equal_nodes=False)
    if changed:
        remove_dead_nodes(g.graph)
