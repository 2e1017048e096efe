"""Which values of a program need their lengths: what Paddle calls their LoD."""

from __future__ import annotations

from collections.abc import Iterable

from .program import COMBINE, IF, LENGTHS_OF, PYLAYER, WHILE, Block, Op, Var
from .rules.table import OpTable

SEQUENCES, MAYBE_SEQUENCES, LISTED_SEQUENCES = "sequences", "maybe sequences", "list of sequences"
KINDS = (SEQUENCES, MAYBE_SEQUENCES, LISTED_SEQUENCES)
ARRAY_WRITE, ARRAY_READ = "legacy.write_to_array", "array_read"


def asked_operands(op: Op, table: OpTable) -> dict[int, str]:
    """Return the kind of each operand whose lengths the op's rule may ask for, by its position."""
    if op.name == LENGTHS_OF:
        return {0: SEQUENCES}
    rule = None if op.blocks else table.rule(op.name)
    kinds = (kind.removeprefix("optional ") for kind in rule.operands.values()) if rule else ()
    return {index: kind for index, kind in enumerate(kinds) if kind in KINDS}


def values_with_lengths(body: Block, table: OpTable, is_required: bool = False) -> set[Var]:
    """Find the values whose lengths a rule may ask for or, if `is_required`, cannot do without."""
    ops = list(body.walk())
    asked = {name: asked_operands(op, table) for name, op in {op.name: op for op in ops}.items()}
    if not any(asked.values()):
        return set()
    sources = {var: (op, index) for op in ops for index, var in enumerate(op.results) if var}
    sources |= {var: (op, index) for op in ops for block in op.blocks for index, var in enumerate(block.args)}
    pending: list[Var | None] = []
    for op in ops:
        for index, var in enumerate(op.operands):
            kind = asked[op.name].get(index)
            if kind == LISTED_SEQUENCES and var in sources:
                pending += sources[var][0].operands
            if kind and not (is_required and kind == MAYBE_SEQUENCES):
                pending.append(var)
    found: set[Var] = set()
    while pending:
        if (var := pending.pop()) is not None and var not in found:
            found.add(var)
            if var in sources and not asked[sources[var][0].name]:
                pending += _lenders(*sources[var], is_required)
    is_needed = any(kind != MAYBE_SEQUENCES for kinds in asked.values() for kind in kinds.values())
    return found if is_needed or any(var.levels for var in found) else set()


def note_undeclared_sequences(body: Block, table: OpTable) -> None:
    """Paddle takes a LoD with any input, whatever the file declares."""
    for var in values_with_lengths(body, table, is_required=True):
        var.levels = var.levels or 1


def _lenders(op: Op, index: int, is_required: bool) -> Iterable[Var | None]:
    """Return the values from which a result has its lengths."""
    if op.name == WHILE:
        return [*op.operands[index + 1 : index + 2], *op.blocks[0].yields[index + 1 : index + 2]]
    if op.name in (IF, PYLAYER):
        return [var for block in op.blocks for var in block.yields[index : index + 1]]
    if op.name == ARRAY_WRITE:
        return op.operands[:2]
    if op.name == COMBINE and not is_required:
        return op.operands
    return op.operands[:1] if op.keeps_lengths else ()
