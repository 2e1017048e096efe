"""The ops that have no rule: lists of tensors and control flow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

from ..errors import Refusal
from ..graph import Value
from ..graph.control import Step, branch, loop
from ..graph.sizes import as_scalar
from ..program import COMBINE, IF, PYLAYER, SELECT, SPLIT, WHILE, Block, Op
from ..table import Item
from .boundary import pack, unpack
from .context import RuleBuilder


class BlockLowering(Protocol):
    g: RuleBuilder
    changing_axes: dict[Op, set[tuple[int, int]]]

    def block(self, block: Block, args: Sequence[Item] = ()) -> list[Item]: ...


def _combine(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    return [operands]


def _split(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    if len(operands) != 1 or not isinstance(operands[0], list) or len(operands[0]) != len(op.results):
        raise Refusal(f"its operand is not a list of {len(op.results)} tensors")
    return operands[0]


def _select(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    index = op.attrs.get("index", -1)
    if len(operands) != 1 or not isinstance(operands[0], list) or index not in range(len(operands[0])):
        raise Refusal(f"its operand is not a list with a member {index}")
    return [operands[0][index]]


def _pylayer(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    return lowering.block(op.blocks[0])


def _if(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    items: list[Item] = []

    def side(block: Block) -> list[Value]:
        items[:] = lowering.block(block)
        return [pack(item) for item in items]

    condition = _condition(operands[0])
    return unpack(branch(lowering.g, condition, lambda: side(op.blocks[0]), lambda: side(op.blocks[1])), items)


def _while(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    proceed, initial = _condition(operands[0]), operands[1:]
    if (known := proceed.constant()) is not None and not known:
        return initial

    def body(iteration: Value, *carried: Value) -> Step:
        condition, *items = lowering.block(op.blocks[0], unpack(carried, initial))
        return Step([pack(item) for item in items], _condition(condition))

    changing = lowering.changing_axes.setdefault(op, set())
    values = loop(lowering.g, body, [pack(item) for item in initial], proceed=proceed, changing=changing)
    return unpack(values, initial)


def _condition(item: Item) -> Value:
    if not isinstance(item, Value) or item.is_sequence or item.count not in (1, None):
        raise Refusal("its condition is not a tensor of one element")
    return as_scalar(item.builder.cast(item, "bool"))


STRUCTURAL_OPS: dict[str, Callable[[BlockLowering, Op, list[Item]], list[Item]]] = {
    COMBINE: _combine,
    SPLIT: _split,
    SELECT: _select,
    PYLAYER: _pylayer,
    IF: _if,
    WHILE: _while,
}
