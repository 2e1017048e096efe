"""Join the branches that test one condition.

A legacy if/else is a block for each side and a selection for each result, and each of those is first read as an `if`.
"""

from __future__ import annotations

from ...program import IF, Block, Op, Var


def append_branch(block: Block, op: Op) -> None:
    """Append an `if`, as a part of the last one on the same condition if the ops between them allow that."""
    position = next(
        (
            index
            for index in reversed(range(len(block.ops)))
            if block.ops[index].name == IF and block.ops[index].operands == op.operands
        ),
        None,
    )
    if position is None:
        block.ops.append(op)
        return
    first, before, after = block.ops[position], [], []
    own_results, later_results = set(first.results), set[Var | None]()
    for between in block.ops[position + 1 :]:
        reads = _reads(between)
        if reads & own_results or reads & later_results:
            after.append(between)
            later_results.update(var for var in between.results if var)
        else:
            before.append(between)
    if _reads(op) & later_results:
        block.ops.append(op)
        return
    for side, addition in zip(first.blocks, op.blocks, strict=True):
        _substitute(addition, dict(zip(first.results, side.yields, strict=True)))
        for inner in addition.ops:
            if inner.name == IF:
                append_branch(side, inner)
            else:
                side.ops.append(inner)
        side.yields += addition.yields
    first.results += op.results
    block.ops[position:] = [*before, first, *after]


def _reads(op: Op) -> set[Var | None]:
    ops = [op, *(inner for block in op.blocks for inner in block.walk())]
    return {var for inner in ops for var in (*inner.operands, *(v for block in inner.blocks for v in block.yields))}


def _substitute(block: Block, values: dict[Var | None, Var]) -> None:
    block.yields = [values.get(var, var) for var in block.yields]
    for op in block.ops:
        op.operands = [values.get(var, var) for var in op.operands]
        for inner in op.blocks:
            _substitute(inner, values)
