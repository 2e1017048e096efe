"""Find the results of branches that need no fixed rank, since only outputs depend on them."""

from __future__ import annotations

from ..program import COPIES, IF, Block, Var

_RANK_BLIND = (*COPIES, "scale")  # Paddle puts a `scale` before each output


def mark_final_results(body: Block) -> None:
    if not any(op.name == IF for op in body.ops):
        return
    read = set[Var | None]()
    for op in reversed(body.ops):
        if op.name == IF:
            op.final_results = [index for index, var in enumerate(op.results) if var and var not in read]
        is_passing = op.name in _RANK_BLIND and read.isdisjoint(op.results)
        read.update(op.operands[is_passing:])
        for block in op.blocks:
            blocks = [block, *(inner for each in block.walk() for inner in each.blocks)]
            read.update(var for inner in blocks for var in inner.yields)
            read.update(var for each in block.walk() for var in each.operands)
