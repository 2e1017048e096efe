"""`if` and `while`. ONNX needs one dtype and rank for a value on every path, which Paddle does not."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from ..base.errors import Refusal
from ..graph import Builder, Graph, Value
from ..graph.complex import Complex
from ..graph.control import Step, join_branches, loop
from ..graph.sizes import as_scalar
from ..onnx_ops.info import TensorInfo
from ..paddle.program import Block, Op, TensorType, Var
from ..paddle.rules.builder import RuleBuilder
from ..paddle.rules.table import Item
from .boundary import pack, unpack


class BlockLowering(Protocol):
    g: RuleBuilder
    changing_axes: dict[Op, set[tuple[int, int]]]

    def block(self, block: Block, args: Sequence[Item] = ()) -> list[Item]: ...


class _StartAgain(Exception):
    """A loop's body has shown that its initial values need other types."""


def lower_if(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    g, condition = lowering.g, _condition(operands[0])
    if (known := condition.constant()) is not None:
        return lowering.block(op.blocks[0 if known else 1])
    graphs, sides = (Graph(), Graph()), []
    for graph, block in zip(graphs, op.blocks, strict=True):
        with g.inside(graph):
            sides.append(lowering.block(block))
    g.origin = op.origin
    defined = [index for index, (a, b) in enumerate(zip(*sides, strict=True)) if a is not None or b is not None]
    for graph, own, other in zip(graphs, sides, sides[::-1], strict=True):
        with g.inside(graph):
            own[:] = [_fit(g, item, model) for item, model in zip(own, other, strict=True)]
            graph.outputs = [pack(own[index]) for index in defined]
    values = unpack(join_branches(g, condition, *graphs), [sides[0][index] for index in defined])
    return _scattered(values, defined, len(op.results))


def lower_while(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    g, block, proceed = lowering.g, op.blocks[0], _condition(operands[0])
    if (known := proceed.constant()) is not None and not known:
        return operands[1:]
    initial = [_unless_filler(g, item, arg) for item, arg in zip(operands[1:], block.args, strict=True)]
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
            initial = [_fit(g, start, item) for start, item in zip(initial, yielded, strict=True)]
            changing.clear()


def _condition(item: Item) -> Value:
    if not isinstance(item, Value) or item.is_sequence or item.count not in (1, None):
        raise Refusal("its condition is not a tensor of one element")
    return as_scalar(item.builder.cast(item, "bool"))


def _scattered(items: Sequence[Item], positions: Sequence[int], count: int) -> list[Item]:
    by_position = dict(zip(positions, items, strict=True))
    return [by_position.get(position) for position in range(count)]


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
