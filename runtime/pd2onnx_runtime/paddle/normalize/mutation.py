"""Turn in-place ops into pure data flow.

In Paddle, the operand of an in-place op and its result are one variable: later readers of either see
every later write. Here each read is pointed at the latest write, and a write inside a branch or a loop
leaves it through a new result.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable

from ..program import WHILE, Block, Op, Var
from .shared_buffers import warn_of_shared_buffers


def remove_mutation(body: Block, overwritten_operand: Callable[[str], int | None]) -> dict[Op, Var]:
    """Return the variable that each in-place op used to overwrite."""
    storage: dict[Var, Var] = {}
    writes: dict[Op, Var] = {}
    for op in body.walk():
        position = overwritten_operand(op.name)
        if position is not None and position < len(op.operands) and op.results:
            target, result = op.operands[position], op.results[0]
            if target is not None and result is not None:
                writes[op] = storage[result] = storage.get(target, target)
    if writes:
        warn_of_shared_buffers(body, writes)
        _Renamer(storage, writes).block(body, ChainMap())
    return writes


class _Renamer:
    def __init__(self, storage: dict[Var, Var], writes: dict[Op, Var]) -> None:
        self.storage = storage
        self.writes = writes

    def block(self, block: Block, latest: ChainMap[Var, Var]) -> None:
        for op in block.ops:
            op.operands = [var and self.read(var, latest) for var in op.operands]
            if op.blocks:
                self.control_flow(op, latest)
            elif op in self.writes and op.results[0] is not None:
                latest[self.writes[op]] = op.results[0]
        block.yields = [self.read(var, latest) for var in block.yields]

    def read(self, var: Var, latest: ChainMap[Var, Var]) -> Var:
        home = self.storage.get(var, var)
        return latest.get(home, home)

    def control_flow(self, op: Op, latest: ChainMap[Var, Var]) -> None:
        escaping = self.outer_writes(op)
        for block in op.blocks:
            args = {home: Var(home.name, home.type) for home in escaping} if op.name == WHILE else {}
            block.args += args.values()
            block.yields += escaping
            self.block(block, latest.new_child(args))
        for home in escaping:
            if op.name == WHILE:
                op.operands.append(self.read(home, latest))
            latest[home] = Var(home.name, home.type)
            op.results.append(latest[home])

    def outer_writes(self, op: Op) -> list[Var]:
        inner = [inner for block in op.blocks for inner in block.walk()]
        local = {var for holder in (op, *inner) for block in holder.blocks for var in block.args}
        local.update(var for holder in inner for var in holder.results if var is not None)
        written = (self.writes[holder] for holder in inner if holder in self.writes)
        return list(dict.fromkeys(home for home in written if home not in local))
