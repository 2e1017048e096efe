"""Build `If` and `Loop` nodes from Python functions that emit their bodies."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..base.dims import fresh_size
from ..base.errors import Refusal
from ..onnx_ops.info import TensorInfo
from ..onnx_ops.sequences import merge_members
from .builder import Builder
from .ir import Graph, Node, Size, Value
from .spreading import spread_changes

_EXACT_ROUNDS = 8  # a change that moves along a chain of carried values would take a round for each of them


class Step(NamedTuple):
    """What one iteration of a loop gives."""

    carried: Sequence[Value]
    proceed: Value | None = None  # a bool scalar; None to go on until the trip count is reached
    collected: Sequence[Value] = ()  # stacked along a new first axis


def branch(
    g: Builder, condition: Value, then: Callable[[], Sequence[Value]], otherwise: Callable[[], Sequence[Value]]
) -> list[Value]:
    """Choose between two lists of values by a one-element bool. A known condition leaves no `If`."""
    if (known := condition.constant()) is not None:
        return list(then() if known.item() else otherwise())
    origin, graphs = g.origin, {"then_branch": Graph(), "else_branch": Graph()}
    for graph, body in zip(graphs.values(), (then, otherwise), strict=True):
        with g.inside(graph):
            graph.outputs = list(body())
    g.origin = origin
    return join_branches(g, condition, *graphs.values())


def join_branches(g: Builder, condition: Value, then: Graph, otherwise: Graph) -> list[Value]:
    infos = [_either(a, b, "the two branches") for a, b in zip(then.outputs, otherwise.outputs, strict=True)]
    return g.add(Node("If", [condition], {}, g.origin, {"then_branch": then, "else_branch": otherwise}), infos)


def loop(
    g: Builder,
    body: Callable[..., Step],
    initial: Sequence[Value],
    *,
    trips: Size | None = None,
    proceed: Value | None = None,
    changing: set[tuple[int, int]] | None = None,
) -> list[Value]:
    """Call `body(iteration, *carried)` to emit a loop; return the final values, then the collected ones.

    The body is emitted again until the carried shapes are general enough for every iteration, so it must
    have no other effect. `changing` holds the (value, axis) pairs found to change; passing it again when the
    same loop is emitted once more keeps nested loops from taking exponential time.
    """
    origin, losses = g.origin, len(g.losses)
    changing = set() if changing is None else changing
    types: list[TensorInfo] = list(initial)
    for rounds in itertools.count(1):
        graph = Graph()
        carried = [Value(g, _general(info, index, changing)) for index, info in enumerate(types)]
        graph.inputs = [g.placeholder("int64", ()), g.placeholder("bool", ()), *carried]
        with g.inside(graph):
            step = body(graph.inputs[0], *carried)
        g.origin = origin
        if not (changed := _widen(types, carried, step.carried, changing)):
            break
        if rounds >= _EXACT_ROUNDS:
            spread_changes(graph, step.carried, changed, types, changing)
        del g.losses[losses:]
    graph.outputs = [graph.inputs[1] if step.proceed is None else step.proceed, *step.carried, *step.collected]
    infos = [_general(info, index, changing) for index, info in enumerate(types)]
    count = trips if isinstance(trips, int) and proceed is None and step.proceed is None else None
    for value in step.collected:
        sizes = (size if isinstance(size, int) else fresh_size() for size in value.shape)
        infos.append(TensorInfo(value.dtype, (fresh_size() if count is None else max(count, 0), *sizes)))
    limit = None if trips is None else g.tensor(trips, "int64")
    start = g.tensor(True) if proceed is None else proceed
    return g.add(Node("Loop", [limit, start, *initial], {}, origin, {"body": graph}), infos)


def _either(a: TensorInfo, b: TensorInfo, what: str) -> TensorInfo:
    if a.is_sequence and b.is_sequence:
        return merge_members(a, b)
    if (a.dtype, a.rank, a.is_sequence) != (b.dtype, b.rank, b.is_sequence):
        raise Refusal(f"{what} give a value different types: {a} and {b}")
    return TensorInfo(a.dtype, tuple(x if x == y else fresh_size() for x, y in zip(a.shape, b.shape, strict=True)))


def _general(info: TensorInfo, index: int, changing: set[tuple[int, int]]) -> TensorInfo:
    if info.is_sequence:
        return merge_members(info, info)
    sizes = (fresh_size() if (index, axis) in changing else size for axis, size in enumerate(info.shape))
    return TensorInfo(info.dtype, tuple(sizes))


def _widen(
    types: list[TensorInfo], before: Sequence[Value], after: Sequence[Value], changing: set[tuple[int, int]]
) -> list[int]:
    """Generalize the carried types by what one iteration did to them, and list those that changed."""
    changed = []
    for index, (old, new) in enumerate(zip(before, after, strict=True)):
        merged, count = _either(old, new, "the loop's start and body"), len(changing)
        if old.is_sequence:
            types[index] = merged
        else:
            changing.update((index, axis) for axis, size in enumerate(old.shape) if size != new.shape[axis])
        if len(changing) > count or (
            old.is_sequence and (merged.shape, merged.is_vacant) != (old.shape, old.is_vacant)
        ):
            changed.append(index)
    return changed
