"""Remove what no output depends on: ops, results of branches and values that a loop carries."""

from __future__ import annotations

from ..program import WHILE, Block, Op, Var


def remove_dead_code(body: Block) -> None:
    """Afterwards an unused result is None."""
    sources: dict[Var, tuple[Op, int]] = {}
    for op in body.walk():
        sources.update((var, (op, index)) for index, var in enumerate(op.results) if var is not None)
        sources.update((var, (op, index)) for block in op.blocks for index, var in enumerate(block.args))
    live: set[Var] = set()
    needed: dict[Op, set[int]] = {}
    pending: list[Var | None] = list(body.yields)
    while pending:
        var = pending.pop()
        if var is None or var in live:
            continue
        live.add(var)
        if var in sources:
            op, index = sources[var]
            pending += _dependencies(op, index, is_first=op not in needed)
            needed.setdefault(op, set()).add(index)
    _sweep(body, live, needed)


def _dependencies(op: Op, index: int, is_first: bool) -> list[Var | None]:
    if op.name == WHILE:
        yields = op.blocks[0].yields
        return [op.operands[0], yields[0], op.operands[index + 1], yields[index + 1]]
    yielded = [block.yields[index] for block in op.blocks if index < len(block.yields)]
    return [*(op.operands if is_first else ()), *yielded]


def _sweep(block: Block, live: set[Var], needed: dict[Op, set[int]]) -> None:
    block.ops = [op for op in block.ops if op in needed]
    for op in block.ops:
        op.results = [var if var in live else None for var in op.results]
        if not op.blocks:
            continue
        kept = sorted(needed[op])
        op.results = [op.results[index] for index in kept]
        for inner in op.blocks:
            if op.name == WHILE:
                inner.args = [inner.args[index] for index in kept]
                inner.yields = [inner.yields[0], *(inner.yields[index + 1] for index in kept)]
                op.operands = [op.operands[0], *(op.operands[index + 1] for index in kept)]
            else:
                inner.yields = [inner.yields[index] for index in kept if index < len(inner.yields)]
            _sweep(inner, live, needed)
