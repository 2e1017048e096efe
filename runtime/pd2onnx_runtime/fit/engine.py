"""An engine, as its file in `specs/engines/` describes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..base.limits import MAX_RANK
from ..graph.site import Rewrites, joined
from ..onnx_ops.schemas import OPSETS

# For each op, the alternatives of which one must accept a node. Each lists dtypes by type variable, values by
# attribute, and perhaps a range of `opsets`.
OpTable = Mapping[str, Sequence[Mapping[str, str]]]

REWRITE_LISTS = ("lacks", "preparations", "own_ops", "optimizations", "rewrites")

_NONE: Mapping[str, Any] = MappingProxyType({})


class Settings(NamedTuple):
    """The plain keys of an engine's file. docs/engine-files.md explains each."""

    title: str = ""
    tested: str = ""
    needs: str = ""
    runner: str = ""
    opset: int = 17
    opsets: tuple[int, int] = (OPSETS[0], OPSETS[-1])
    ir_version: int = 0
    dynamic_sizes: bool = True
    data_sizes: bool = True
    control_flow: str = "If Loop"
    last_resort: str = ""
    varying_loops: bool = True
    max_unrolled: int = 50_000
    top_level_ops: str = ""
    sequences: bool = True
    packed_sequences: bool = True
    empty_tensors: bool = True
    max_rank: int = MAX_RANK
    open_ranks: bool = True
    dtypes: str = ""
    input_dtypes: str = ""
    output_dtypes: str = ""
    scalar_inputs: bool = True
    float_bits: int = 32
    integer_bits: int = 64
    prefers_int32: bool = False
    max_nodes: int = 0
    int8: str = "weights"
    may_round: str = "int32 uint32 int64 uint64"
    passes: str = ""
    inherits_optimizations: bool = True

    @property
    def has_control_flow(self) -> bool:
        """Whether the exact NMS, with its `If` and its `Loop`, runs there."""
        may_nest = "NonMaxSuppression" not in self.top_level_ops.split()
        return may_nest and self.varying_loops and {"If", "Loop"} <= set(self.control_flow.split())


class Engine(NamedTuple):
    name: str
    ops: OpTable = _NONE
    lacks: Rewrites = _NONE  # forms that it does not run, although it has their op
    preparations: Rewrites = _NONE  # tried on the optimized graph, before anything is spelled out
    own_ops: Rewrites = _NONE  # optimizations that write ops of its own domain, which no other engine inherits
    optimizations: Rewrites = _NONE  # tried before the preparations, unless the user wants no optimizing
    rewrites: Rewrites = _NONE  # tried on every node as it is fitted, those of expansions too
    workarounds: frozenset[str] = frozenset()
    settings: Settings = Settings()


class EngineFile(NamedTuple):
    """What one file says. The rest comes from the engine that it starts from."""

    name: str
    base: str
    settings: Mapping[str, Any]
    rewrite_lists: Mapping[str, Rewrites]
    workarounds: tuple[str, ...]
    ops: OpTable
    probed: OpTable | None


def resolve(name: str, load: Callable[[str], EngineFile]) -> Engine:
    own = load(name)
    base = resolve(own.base, load) if own.base else Engine("")
    base = base._replace(own_ops=_NONE)
    if not own.settings.get("inherits_optimizations", True):
        base = base._replace(optimizations=_NONE, settings=base.settings._replace(passes=""))
    lists: dict[str, Any] = {key: joined([own.rewrite_lists.get(key, {}), getattr(base, key)]) for key in REWRITE_LISTS}
    ops = {**(base.ops if own.probed is None else own.probed), **own.ops}
    settings = base.settings._replace(**{"title": name, "tested": "", **own.settings})
    return Engine(name, ops, **lists, workarounds=base.workarounds.union(own.workarounds), settings=settings)
