"""Tidy the seams that fitting leaves, such as one expansion's last reshape before the next one's first."""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..passes import with_folding
from ..passes.dead_code import remove_dead_nodes
from ..passes.driver import Rewriting
from ..passes.sweep import sweep
from .fitter import Fitter


class _DoesNotRun(Exception):
    """A rewrite has emitted a node that the target would have to spell out again."""


def tidy(g: Builder, fitter: Fitter, original: set[Node]) -> bool:
    """Look only at new nodes and at their readers, and say whether any changed."""
    rewriting, changed = Rewriting(g, with_folding(fitter.target.table.tidying())), set(fitter.results)
    present = set(g.graph.walk())

    def offer(node: Node, readers: Readers) -> Sequence[Value] | None:
        if node not in present:
            results = rewriting.offer(node, readers)
            if results is None and not fitter.site(node, readers).runs_as_it_is:
                raise _DoesNotRun
            return results
        if node in original and changed.isdisjoint(node.inputs):
            return None
        try:
            results = rewriting.offer(node, readers)
        except _DoesNotRun:
            return None
        changed.update(results or ())
        return results

    sweep(g, offer, merges_equal_nodes=True)
    remove_dead_nodes(g.graph)
    return bool(rewriting.applied)
