"""The ops that have no rule, since they only arrange values."""

from __future__ import annotations

from collections.abc import Callable

from ..base.errors import Refusal
from ..graph import Value
from ..paddle.program import CANDIDATES, COMBINE, IF, PYLAYER, SELECT, SPLIT, UNDEFINED, WHILE, Op
from ..paddle.rules.table import Item
from .control_flow import BlockLowering, lower_if, lower_while


def _combine(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    if any(isinstance(operand, list) for operand in operands):
        raise Refusal("it is malformed: a member of the list is a list")
    return [operands]


def _split(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    if len(operands) != 1 or not isinstance(operands[0], list) or len(operands[0]) != len(op.results):
        raise Refusal(f"its operand is not a list of {len(op.results)} tensors")
    return operands[0]


def _select(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    index = op.attrs.get("index", -1)
    if len(operands) != 1 or not isinstance(operands[0], list) or index not in range(len(operands[0])):
        raise Refusal(f"its operand is not a list with a member {index}")
    return [operands[0][int(index)]]


def _candidates(lowering: BlockLowering, op: Op, operands: list[Item]) -> list[Item]:
    from ..patterns.candidates import laid_out

    boxes, scores, counts = operands
    if not (isinstance(boxes, Value) and isinstance(scores, Value | None) and isinstance(counts, Value | None)):
        raise Refusal("its operands are not real tensors")
    return list(laid_out(lowering.g, boxes, scores, counts))


STRUCTURAL_OPS: dict[str, Callable[[BlockLowering, Op, list[Item]], list[Item]]] = {
    COMBINE: _combine,
    CANDIDATES: _candidates,
    SPLIT: _split,
    SELECT: _select,
    UNDEFINED: lambda lowering, op, operands: [None],
    PYLAYER: lambda lowering, op, operands: lowering.block(op.blocks[0]),
    IF: lower_if,
    WHILE: lower_while,
}
