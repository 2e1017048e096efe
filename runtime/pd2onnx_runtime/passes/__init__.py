"""The driver of rewrites, and the passes that are algorithms. They leave a graph's results as they are."""

from __future__ import annotations

from ..base.progress import Progress, no_progress
from ..graph import Builder
from ..graph.site import Rewrites, joined
from . import affine, constants, loop_invariants, merged_layers
from .driver import Rewriting


def with_folding(tidying: Rewrites) -> Rewrites:
    return joined([tidying, constants.REWRITES])


def optimize(g: Builder, tidying: Rewrites, fusions: Rewrites, progress: Progress = no_progress) -> None:
    """Clutter goes first, since a fusion looks only at a node's direct producer."""
    tidying = joined([with_folding(tidying), loop_invariants.REWRITES])
    progress("optimizing", 0, 2)
    Rewriting(g, tidying).once()
    progress("optimizing", 1, 2)
    constants.merge_equal_constants(g.graph)
    Rewriting(g, joined([tidying, _for_quantized_layers(g), affine.REWRITES, merged_layers.REWRITES, fusions])).once()


def _for_quantized_layers(g: Builder) -> Rewrites:
    if not any(node.op in ("DequantizeLinear", "QuantizeLinear") for node in g.graph.walk()):
        return {}
    from .quantized_layers import REWRITES

    return REWRITES
