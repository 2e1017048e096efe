"""Fit a graph written in opset 23's signatures to a target: an opset and an engine."""

from __future__ import annotations

from ..base.errors import Finding
from ..graph import Builder, Graph, Node
from ..graph.readers import Readers
from ..passes.dead_code import remove_dead_nodes
from ..passes.driver import Rewriting
from ..passes.sweep import sweep
from . import workarounds
from .errors import UnsupportedOpset
from .fitter import Fitter
from .limits import check_inputs, exceeded_limits, largest_integer, wide_inputs
from .opsets import workable_opsets
from .outputs import own_outputs
from .preparation import prepare, restructure
from .target import Target
from .tidying import tidy


def fit(g: Builder, target: Target, may_optimize: bool = True) -> None:
    """Afterwards `spell` can write every node."""
    settings, chosen = target.engine.settings, target.engine.workarounds
    check_inputs(g.graph, settings)
    if not chosen.isdisjoint(workarounds.STAND_INS):
        from .workarounds.stand_ins import replace_boundaries

        replace_boundaries(g, chosen, settings.title)
    nodes, obstacles = list(g.graph.walk()), list(wide_inputs(g.graph, settings))
    is_plain = not {"only_floats", "merged_axes", "pytorch_forms"}.isdisjoint(chosen)
    if is_plain:
        from . import plain

        target = plain.emulating(target)
    prepare(g, target, may_optimize)
    fitter = _fitted(g, target, may_optimize)
    if is_plain:
        obstacles += plain.simplify(g, fitter, lambda: _fit_nodes(g, fitter))
    _finish(g, fitter)
    _refuse(g, [*obstacles, *exceeded_limits(g.graph, settings)], fitter, nodes)
    if "pytorch_forms" in chosen:
        plain.write_as_pytorch(g)


def _fitted(g: Builder, target: Target, may_optimize: bool) -> Fitter:
    fitter, original = Fitter(g, target), set(g.graph.walk())
    _fit_nodes(g, fitter)
    if any(node.graphs and node not in original for node in g.graph.walk()) and restructure(g, target, False):
        _fit_nodes(g, fitter)  # an expansion has brought control flow with it
    # Tidying may undo what the engine's rewrites did, so they have the last word.
    if may_optimize and fitter.results and tidy(g, fitter, original):
        _fit_nodes(g, fitter)
    if target.table.finishing:
        finishing = Rewriting(g, target.table.finishing, target.opset)
        finishing.until_settled(lambda: sweep(g, fitter.offer_if_new, merges_equal_nodes=False))
    return fitter


def _fit_nodes(g: Builder, fitter: Fitter) -> None:
    sweep(g, fitter.offer, merges_equal_nodes=False)
    if fitter.results:
        remove_dead_nodes(g.graph)


def _finish(g: Builder, fitter: Fitter) -> None:
    """The changes that tidying would undo."""
    settings, chosen, readers = fitter.target.engine.settings, fitter.target.engine.workarounds, Readers(Graph())
    if settings.integer_bits < 64:
        from .structure import clamp_open_ends

        clamp_open_ends(g, largest_integer(settings))
    if "separate_lookups" in chosen:
        from .workarounds.lookalikes import separate_lookalikes

        separate_lookalikes(g)
    if settings.float_bits == 16:
        from .structure.half_floats import confine_constants

        confine_constants(g)
    g.rewriter = lambda node: fitter.offer(node, readers)
    workarounds.add_nodes(g, chosen)
    own_outputs(g, g.graph)
    g.rewriter = None
    if "Scan" in settings.control_flow and "Loop" not in settings.control_flow:
        from .structure import write_scans

        write_scans(g)
    workarounds.rewire(g, chosen)


def _refuse(g: Builder, exceeded: list[Finding], fitter: Fitter, nodes: list[Node]) -> None:
    """`nodes` are those from before fitting, on which other opsets are tried."""
    target = fitter.target
    unfitted = [node for node in g.graph.walk() if node in fitter.problems] if fitter.problems else []
    if not target.engine.settings.data_sizes:  # the first size that depends on the data is at fault, not its readers
        unfitted = [node for node in unfitted if all(x is None or x.count is not None for x in node.inputs)] or unfitted
    if unfitted or exceeded:
        workable = [] if exceeded else workable_opsets(nodes, target)
        others = [] if target.opset in workable else workable  # the trial of single nodes has missed the cause
        raise UnsupportedOpset([*exceeded, *(Finding(node.origin, fitter.problems[node]) for node in unfitted)], others)
