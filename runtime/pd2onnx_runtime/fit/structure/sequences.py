"""Replace sequences by their members, by stacked tensors or by packed vectors: the first of these that can be."""

from __future__ import annotations

from ...graph import Builder, Graph, Node
from ...graph.foreign import ForeignOp
from ...passes.dead_code import remove_dead_nodes
from .packing import pack_sequences, reads_nothing
from .replay import Replay
from .stacking import stack_sequences


def remove_sequences(g: Builder, may_read_packed: bool = True) -> None:
    """Run it after `remove_control_flow`, which makes members known."""
    if not _has_sequences(g.graph):
        return
    Replay(g).run()
    if any(value.is_sequence for value in g.graph.outputs) or any(map(_needs_sequence, g.graph.walk())):
        return
    if _has_sequences(g.graph):
        stack_sequences(g)
    if _has_sequences(g.graph) and (may_read_packed or not any(map(_reads_members, g.graph.walk()))):
        pack_sequences(g, avoid_loops=True)
    remove_dead_nodes(g.graph)
    g.forget_computed()


def _has_sequences(graph: Graph) -> bool:
    return any(value.is_sequence for node in graph.walk() for value in node.outputs)


def _reads_members(loop: Node) -> bool:
    return loop.op == "Loop" and any(node.op == "SequenceAt" for node in loop.graphs["body"].walk())


def _needs_sequence(node: Node) -> bool:
    is_foreign = isinstance(node.op, ForeignOp)
    return reads_nothing(node) or (is_foreign and any(x is not None and x.is_sequence for x in node.inputs))
