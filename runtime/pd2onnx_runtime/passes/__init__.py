"""Passes that make a graph leaner and leave its results as they are.

A pass is a table from an ONNX op to a function that may replace one such node. One sweep offers each node to
every pass, and then offers what they emit, so replacements build on one another.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..base.progress import Progress, no_progress
from ..graph import Builder
from . import affine, chains, constants, identities, loop_invariants, matrix_products, padding, shape_arithmetic
from .dead_code import remove_dead_nodes
from .sweep import Pass, sweep

# Clutter goes first, since a fusion looks only at a node's direct producer.
_TIDYING = (identities.PASS, constants.PASS, chains.PASS, shape_arithmetic.PASS, loop_invariants.PASS)
_FUSIONS = (affine.PASS, padding.PASS, matrix_products.PASS)


def simplify(g: Builder, progress: Progress = no_progress) -> None:
    progress("optimizing", 0, 2)
    run_passes(g, _TIDYING)
    progress("optimizing", 1, 2)
    constants.merge_equal_constants(g.graph)
    run_passes(g, _TIDYING + _FUSIONS)


def run_passes(g: Builder, passes: Sequence[Pass]) -> None:
    sweep(g, passes)
    remove_dead_nodes(g.graph)
