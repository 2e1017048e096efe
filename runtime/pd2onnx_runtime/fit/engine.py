"""An engine, as its file in `specs/engines/` describes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..graph.site import Rewrites, joined
from ..onnx_ops.schemas import OPSETS

# For each op, the alternatives of which one must accept a node. Each lists dtypes by type variable, values by
# attribute, and perhaps a range of `opsets`.
OpTable = Mapping[str, Sequence[Mapping[str, str]]]


class Engine(NamedTuple):
    name: str
    ops: OpTable = MappingProxyType({})
    lacks: Rewrites = MappingProxyType({})  # forms that it does not run, although it has their op
    rewrites: Rewrites = MappingProxyType({})  # these keep a graph clear of its faults
    optimizations: Rewrites = MappingProxyType({})

    title: str = ""
    opset: int = 17
    opsets: tuple[int, int] = (OPSETS[0], OPSETS[-1])
    empty_constants: bool = True  # whether control flow may carry a stored vector of no elements


SETTINGS: dict[str, type] = {name: type(Engine._field_defaults[name]) for name in Engine._fields[5:]}


class EngineFile(NamedTuple):
    """What one file says. The rest comes from the engine that it starts from."""

    name: str
    base: str
    settings: Mapping[str, Any]
    lacks: Rewrites
    rewrites: Rewrites
    optimizations: Rewrites
    ops: OpTable
    probed: OpTable | None


def resolve(name: str, load: Callable[[str], EngineFile]) -> Engine:
    own = load(name)
    base = resolve(own.base, load) if own.base else Engine("")
    return base._replace(
        name=name,
        ops={**(base.ops if own.probed is None else own.probed), **own.ops},
        lacks=joined([own.lacks, base.lacks]),
        rewrites=joined([own.rewrites, base.rewrites]),
        optimizations=joined([own.optimizations, base.optimizations]),
        **{"title": name, **own.settings},
    )
