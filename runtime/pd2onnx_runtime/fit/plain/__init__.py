"""The steps of fitting for engines that have only float32, few axes, or an importer that goes through PyTorch."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...base.errors import Finding
from ...graph import Builder
from ...passes.dead_code import remove_dead_nodes
from ..fitter import Fitter
from ..target import Target
from .floats import Floats, with_emulated_ops
from .pytorch_forms import unlike_pytorch
from .pytorch_forms import write_as_pytorch as write_as_pytorch
from .ranks import is_left_high, lower_ranks

_MAX_ROUNDS = 12


def emulating(target: Target) -> Target:
    """The target as the fitter sees it, if what it lacks is turned into floats afterwards."""
    if "only_floats" not in target.engine.workarounds:
        return target
    return Target(target.opset, target.engine._replace(ops=with_emulated_ops(target.engine.ops)), target.table)


def simplify(g: Builder, fitter: Fitter, fit_nodes: Callable[[], None]) -> Iterator[Finding]:
    """What each step emits is fitted, which may give the steps more to do. Yield what stands in the way."""
    settings, chosen = fitter.target.engine.settings, fitter.target.engine.workarounds
    floats = Floats(g, fitter.problems, settings.title) if "only_floats" in chosen else None
    for _ in range(_MAX_ROUNDS):
        remove_dead_nodes(g.graph)  # what a failed expansion has left behind
        if not (floats and floats.convert()) and not ("merged_axes" in chosen and lower_ranks(g)):
            break
        fit_nodes()
    else:
        yield Finding(g.origin, f"each form of it that {settings.title} could run needs another that it cannot")
    leftovers = list(floats.leftovers()) if floats else []
    yield from leftovers
    if "pytorch_forms" in chosen:
        yield from unlike_pytorch(g.graph, settings.title)
    for node in g.graph.nodes:
        if "merged_axes" in chosen and not leftovers and node not in fitter.problems and is_left_high(node):
            yield Finding(node.origin, f"{settings.title} has no {node.op} above rank 4")
