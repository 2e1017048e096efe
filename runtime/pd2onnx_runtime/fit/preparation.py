"""What an engine needs of the graph as a whole, before its nodes are fitted one by one."""

from __future__ import annotations

from ..graph import Builder
from ..passes import optimize
from ..passes.driver import Rewriting
from .limits import largest_integer, trapped_op
from .opsets import is_packed
from .speed import speed_up
from .target import Target


def restructure(g: Builder, target: Target, may_optimize: bool) -> bool:
    """Remove the control flow and the sequences that the target lacks, and say whether there were any."""
    settings, nodes = target.engine.settings, list(g.graph.walk())
    lacking = {node.op for node in nodes if node.graphs} - set(settings.control_flow.split())
    lacking.update(node.op for node in nodes if trapped_op(node, settings))
    has_lists = not settings.sequences and any(value.is_sequence for node in nodes for value in node.outputs)
    if not (lacking or has_lists or (not settings.varying_loops and any(node.op == "Loop" for node in nodes))):
        return False
    from .structure import collect_appended, remove_control_flow, remove_sequences, remove_varying_loops

    if not settings.varying_loops:
        collect_appended(g)
    remove_control_flow(g, lacking, settings.max_unrolled, may_count="Scan" in settings.control_flow)
    if not settings.sequences:
        remove_sequences(g, settings.packed_sequences)
    if not settings.varying_loops:
        remove_varying_loops(g, settings.max_unrolled)
    if may_optimize:
        optimize(g, target.table.tidying(), target.table.fusions())
    return True


def prepare(g: Builder, target: Target, may_optimize: bool) -> None:
    engine = target.engine
    restructure(g, target, may_optimize)
    if is_packed(list(g.graph.walk()), target.opset):
        from .structure.packing import pack_sequences

        pack_sequences(g)
    if engine.settings.integer_bits < 64:
        from .structure import drop_vanishing_terms

        drop_vanishing_terms(g, largest_integer(engine.settings))
    if may_optimize:
        speed_up(g, target)
    if any(node.op in engine.preparations for node in g.graph.walk()):
        Rewriting(g, engine.preparations, target.opset).once(merges_equal_nodes=False)
    if engine.settings.prefers_int32:
        from .structure import narrow_integers

        narrow_integers(g, inputs_fit=engine.settings.integer_bits < 64)
