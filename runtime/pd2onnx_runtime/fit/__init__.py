"""Fit a graph written in opset 23's signatures to a target: an opset and an engine."""

from __future__ import annotations

from ..base.errors import Finding
from ..graph import Builder, Graph, Node
from ..graph.readers import Readers
from ..passes.dead_code import remove_dead_nodes
from ..passes.driver import Rewriting
from ..passes.sweep import sweep
from .branch_results import copy_branch_results
from .carried_copies import copy_carried
from .empty_vectors import compute_empty_vectors
from .errors import UnsupportedOpset
from .fitter import Fitter
from .idle_loops import guard_loops
from .limits import check_inputs, exceeded_limits, largest_integer
from .opsets import workable_opsets
from .outputs import own_outputs, read_all_inputs, separate_outputs
from .preparation import prepare, restructure
from .separate_constants import separate_constants
from .target import Target
from .tidying import tidy


def fit(g: Builder, target: Target, may_optimize: bool = True) -> None:
    """Afterwards `spell` can write every node."""
    settings = target.engine.settings
    if settings.only_floats:
        from .plain_engines import emulating

        target = emulating(target)
    fitter = Fitter(g, target)
    check_inputs(g.graph, settings)
    nodes = list(g.graph.walk())
    prepare(g, target, may_optimize)
    original = set(g.graph.walk())
    _fit_nodes(g, fitter)
    if any(node.graphs and node not in original for node in g.graph.walk()) and restructure(g, target, False):
        _fit_nodes(g, fitter)  # an expansion has brought control flow with it
    # Tidying may undo what the engine's rewrites did, so they have the last word.
    if may_optimize and fitter.results and tidy(g, fitter, original):
        _fit_nodes(g, fitter)
    if target.table.finishing:
        finishing = Rewriting(g, target.table.finishing, target.opset)
        finishing.until_settled(lambda: sweep(g, fitter.offer_if_new, merges_equal_nodes=False))
    obstacles = []
    if settings.only_floats or settings.merges_axes or settings.via_pytorch:
        from .plain_engines import simplify

        obstacles = list(simplify(g, fitter, lambda: _fit_nodes(g, fitter)))
    _finish(g, fitter)
    unfitted = [node for node in g.graph.walk() if node in fitter.problems] if fitter.problems else []
    if unfitted and not settings.data_sizes:  # the first size that depends on the data is at fault, not its readers
        unfitted = [node for node in unfitted if all(x is None or x.count is not None for x in node.inputs)] or unfitted
    _refuse(unfitted, [*obstacles, *exceeded_limits(g.graph, settings)], fitter, nodes)
    if settings.via_pytorch:
        from .structure.pytorch_forms import write_as_pytorch

        write_as_pytorch(g)


def _fit_nodes(g: Builder, fitter: Fitter) -> None:
    sweep(g, fitter.offer, merges_equal_nodes=False)
    if fitter.results:
        remove_dead_nodes(g.graph)


def _finish(g: Builder, fitter: Fitter) -> None:
    """The changes that tidying would undo."""
    settings, readers = fitter.target.engine.settings, Readers(Graph())
    if settings.integer_bits < 64:
        from .structure import clamp_open_ends

        clamp_open_ends(g, largest_integer(settings))
    if settings.confuses:
        from .structure.lookalikes import separate_lookalikes

        separate_lookalikes(g, settings.confuses.split())
    if settings.float_bits == 16:
        from .structure.half_floats import confine_constants

        confine_constants(g)
    g.rewriter = lambda node: fitter.offer(node, readers)
    if not settings.shared_outputs:
        separate_outputs(g)
    if not settings.idle_loops:
        guard_loops(g, g.graph)
    if settings.copies_branch_results:
        copy_branch_results(g, g.graph)
    if not settings.empty_constants:
        compute_empty_vectors(g, everywhere=fitter.target.is_chosen)
    if settings.shares_carried:
        copy_carried(g)
    own_outputs(g, g.graph)
    g.rewriter = None
    if "Scan" in settings.control_flow and "Loop" not in settings.control_flow:
        from .structure import write_scans

        write_scans(g)
    if not settings.shared_constants:
        separate_constants(g)
    if not settings.unread_inputs:
        read_all_inputs(g)


def _refuse(unfitted: list[Node], exceeded: list[Finding], fitter: Fitter, nodes: list[Node]) -> None:
    if unfitted or exceeded:
        target = fitter.target
        workable = [] if exceeded else workable_opsets(nodes, target)
        others = [] if target.opset in workable else workable  # the trial of single nodes has missed the cause
        raise UnsupportedOpset([*exceeded, *(Finding(node.origin, fitter.problems[node]) for node in unfitted)], others)
