"""`if` and `while`. ONNX needs one dtype and rank for a value on every path, which Paddle does not."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from ..base.errors import CannotRun, Refusal
from ..graph import Builder, Graph, Value
from ..graph.complex import Complex
from ..graph.control import Step, join_branches, loop
from ..graph.sizes import as_scalar
from ..helpers.shapes import flatten
from ..onnx_ops.info import TensorInfo
from ..paddle.program import COPIES, LEVELS_IN, LEVELS_OUT, NO_VALUE, Block, Op, TensorType, Var
from ..paddle.rules.builder import RuleBuilder
from ..paddle.rules.table import Item
from ..patterns.open_rank import with_open_rank
from .boundary import pack, unpack
from .dead_ends import DeadEnds, unless_entered


class BlockLowering(Protocol):
    g: RuleBuilder
    dead_ends: DeadEnds
    changing_axes: dict[Op, set[tuple[int, int]]]

    def block(self, block: Block, args: Sequence[Item] = ()) -> list[Item]: ...


class _StartAgain(Exception):
    """A loop's body has shown that its initial values need other types."""


def lower_if(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    g, condition = lowering.g, _condition(operands[0])
    if (known := condition.constant()) is not None:
        return lowering.block(op.blocks[0 if known else 1])
    graphs, sides, causes = [], [], list[str]()
    for block in op.blocks:
        with g.inside(graph := Graph()), lowering.dead_ends.avoidable(causes):
            sides.append(lowering.block(block))
            graphs.append(graph)
    g.origin = op.origin
    if not sides:
        raise CannotRun(f"neither branch can run: {'; '.join(causes)}")
    if causes:
        g.graph.nodes += graphs[0].nodes
        return unless_entered(g, condition if graphs[0] is graph else ~condition, sides[0], causes[0])
    defined = [index for index, (a, b) in enumerate(zip(*sides, strict=True)) if a is not None or b is not None]
    ranks = _open_ranks(op, *sides) if g.settings.has_open_ranks else {}
    for graph, own, other in zip(graphs, sides, sides[::-1], strict=True):
        with g.inside(graph):
            shapes = [g.Shape(pack(own[index])) for index in ranks]
            for index, (item, model) in enumerate(zip(own, other, strict=True)):
                own[index] = flatten(pack(item)) if index in ranks else _fit(g, item, model)
            graph.outputs = [*(pack(own[index]) for index in defined), *shapes]
    joined = list(join_branches(g, condition, *graphs))
    values = unpack(joined[: len(defined)], [sides[0][index] for index in defined])
    results = _scattered(values, defined, len(op.results))
    for (index, rank), shape in zip(ranks.items(), joined[len(defined) :], strict=True):
        g.remark("an output has another rank in each branch; it declares the higher one, and has Paddle's on each run")
        results[index] = with_open_rank(g, pack(results[index]), shape, rank)
    return results


def _open_ranks(op: Op, then: list[Item], otherwise: list[Item]) -> dict[int, int]:
    """The outputs that have two ranks, each with the higher. Mask R-CNN returns its boxes as masks if it finds none."""
    ranks = {}
    for index in op.final_results:
        a, b = then[index], otherwise[index]
        if not isinstance(a, Value) or not isinstance(b, Value) or a.is_sequence or b.is_sequence:
            continue
        if a.rank != b.rank and not _needs_fitting(a, b) and not _needs_fitting(b, a):
            ranks[index] = max(a.rank, b.rank)
    return ranks


def lower_while(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    proceed, causes = _condition(operands[0]), list[str]()
    if (known := proceed.constant()) is not None:
        return _lower_loop(lowering, op, proceed, operands[1:]) if known else operands[1:]
    with lowering.dead_ends.avoidable(causes):
        return _lower_loop(lowering, op, proceed, operands[1:])
    lowering.g.origin = op.origin
    return unless_entered(lowering.g, proceed, operands[1:], causes[0])


def _lower_loop(lowering: BlockLowering, op: Op, proceed: Value, operands: list[Item]) -> list[Item]:
    g, block = lowering.g, op.blocks[0]
    initial = [
        _unassigned(g, arg, block) if item is None else _unless_filler(g, item, arg)
        for item, arg in zip(operands, block.args, strict=True)
    ]
    losses = len(g.losses)
    defined: list[int] = []
    yielded: list[Item] = []

    def body(iteration: Value, *carried: Value) -> Step:
        args = _scattered(unpack(carried, [initial[index] for index in defined]), defined, len(initial))
        condition, *yielded[:] = lowering.block(block, args)
        g.origin = op.origin
        if any(_needs_fitting(start, item) for start, item in zip(initial, yielded, strict=True)):
            raise _StartAgain
        return Step([pack(_fit(g, yielded[index], args[index])) for index in defined], _condition(condition))

    while True:
        defined[:] = [index for index, item in enumerate(initial) if item is not None]
        starts, changing = [initial[index] for index in defined], lowering.changing_axes.setdefault(op, set())
        try:
            values = loop(g, body, [pack(item) for item in starts], proceed=proceed, changing=changing)
            return _scattered(unpack(values, starts), defined, len(initial))
        except _StartAgain:
            del g.losses[losses:]
            initial = [_fit(g, start, item) for start, item in zip(initial, yielded, strict=True)]
            _fit_forwarded(g, block, initial)
            losses = len(g.losses)
            changing.clear()


def _fit_forwarded(g: Builder, body: Block, initial: list[Item]) -> None:
    """A value that the body only hands on gives its type to the next, which saves a round for each link of a chain."""
    takers: dict[Var, list[int]] = {}
    for index, var in enumerate(body.yields[1:]):
        takers.setdefault(var, []).append(index)
    sources = list(range(len(initial)))
    for source in sources:
        for index in takers.get(body.args[source], ()):
            if _needs_fitting(initial[index], initial[source]):
                initial[index] = _fit(g, initial[index], initial[source])
                sources.append(index)


def _condition(item: Item) -> Value:
    if not isinstance(item, Value) or item.is_sequence or item.count not in (1, None):
        raise Refusal("its condition is not a tensor of one element")
    return as_scalar(item.builder.cast(item, "bool"))


def _scattered(items: Sequence[Item], positions: Sequence[int], count: int) -> list[Item]:
    by_position = dict(zip(positions, items, strict=True))
    return [by_position.get(position) for position in range(count)]


def _unassigned(g: Builder, arg: Var, body: Block) -> Item:
    """A variable that starts as None gets its type from the body, unless the first iteration computes with it."""
    if not any(
        arg in op.operands for op in body.ops if not op.blocks and op.name not in (*COPIES, LEVELS_IN, LEVELS_OUT)
    ):
        return None
    g.warn(f"it reads '{arg.name}' before assigning it; as in Paddle, that starts as [{NO_VALUE}], not as None")
    return g.tensor([NO_VALUE], "float32")


def _unless_filler(g: Builder, item: Item, arg: Var) -> Item:
    """A variable that the body is first to assign starts as a scalar zero, whatever its recorded rank."""
    recorded = arg.type
    if not isinstance(item, Value) or not isinstance(recorded, TensorType) or item.rank or item.constant() != 0:
        return item
    if recorded.is_array:
        return g.SequenceEmpty(dtype=recorded.dtype)
    return _zeros(g, TensorInfo(item.dtype, recorded.shape)) if recorded.shape else item


def _needs_fitting(item: Item, model: Item) -> bool:
    if item is None or model is None:
        return model is not None
    if not isinstance(item, Value) or not isinstance(model, Value):
        return False
    if item.is_sequence or model.is_sequence:
        return item.is_vacant and model.is_sequence and not model.is_vacant and item.dtype != model.dtype
    return item.count == 1 and item.rank < model.rank and item.dtype == model.dtype


def _fit(g: Builder, item: Item, model: Item) -> Item:
    """Give an item the type that the value has on another path, where its contents allow that."""
    if not _needs_fitting(item, model):
        return item
    target = pack(model)
    if target.is_sequence:
        return g.SequenceEmpty(dtype=target.dtype)
    if item is None:  # undefined on this path, so never read after it
        return Complex.from_packed(_zeros(g, target)) if isinstance(model, Complex) else _zeros(g, target)
    g.warn(f"a value of one element has rank {pack(item).rank} on one path, and gets the other's rank {target.rank}")
    return g.Reshape(pack(item), [1] * target.rank)


def _zeros(g: Builder, model: TensorInfo) -> Value:
    shape = [size if isinstance(size, int) and size >= 0 else 1 for size in model.shape]
    return g.Expand(g.tensor(0, model.dtype), shape)
