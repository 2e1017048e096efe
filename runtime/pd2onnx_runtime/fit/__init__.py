"""Fit a graph written in opset 23's signatures to a target: an opset and an engine."""

from __future__ import annotations

from ..graph import Builder, Graph
from ..graph.readers import Readers
from ..passes.dead_code import remove_dead_nodes
from ..passes.driver import Rewriting
from ..passes.sweep import sweep
from .empty_vectors import compute_empty_vectors
from .errors import UnsupportedOpset
from .fitter import Fitter
from .opsets import is_packed, workable_opsets
from .outputs import own_outputs
from .target import Target


def fit(g: Builder, target: Target) -> None:
    """Afterwards `spell` can write every node."""
    nodes, fitter = list(g.graph.walk()), Fitter(g, target)
    if is_packed(nodes, target.opset):
        from .structure.packing import pack_sequences

        pack_sequences(g)
    if not target.engine.empty_constants:
        compute_empty_vectors(g)
    sweep(g, fitter.offer, merges_equal_nodes=False)
    if target.table.finishing and not fitter.problems:
        remove_dead_nodes(g.graph)
        Rewriting(g, target.table.finishing, target.opset).until_settled()
        sweep(g, fitter.offer_if_new, merges_equal_nodes=False)
    readers = Readers(Graph())
    g.rewriter = lambda node: fitter.offer(node, readers)
    own_outputs(g, g.graph)
    g.rewriter = None
    if fitter.problems:
        others = [opset for opset in workable_opsets(nodes, target) if opset != target.opset]
        raise UnsupportedOpset(fitter.problems, others)
