"""Make a program pure and minimal, with the interface that the user asks for."""

from __future__ import annotations

from ..lengths import values_with_lengths
from ..program import Block, Program
from ..rules.table import USERS_FAMILY, OpTable
from .final_results import mark_final_results
from .interface import Interface, cut, drop_unread_inputs, rename
from .kept_state import buffer_writers, warn_of_kept_state
from .liveness import remove_dead_code
from .mutation import remove_mutation
from .sequences import carry_lengths
from .squeezes import put_off_squeezes
from .vector_signs import mark_cancelling_signs


def normalize(program: Program, table: OpTable, interface: Interface) -> None:
    if any(family.startswith(USERS_FAMILY) for family in table.families.values()):
        _keep_recorded_types(program.body, table)
    writers = buffer_writers(program, remove_mutation(program.body, table.overwritten_operand))
    cut(program, interface)
    _drop_unused_operands(program.body, table)
    put_off_squeezes(program, table)
    remove_dead_code(program.body)
    warn_of_kept_state(program, writers)
    mark_cancelling_signs(program.body)
    mark_final_results(program.body)
    if interface.inputs or interface.changes_outputs:
        drop_unread_inputs(program, () if interface.may_drop_inputs else interface.inputs)
    rename(program, interface.rename)
    program.with_lengths = values_with_lengths(program.body, table)
    if program.with_lengths:
        carry_lengths(program.body, program.with_lengths)


def _keep_recorded_types(body: Block, table: OpTable) -> None:
    """An op of a custom domain has all its results, even those that nothing reads."""
    for op in body.walk():
        if not op.recorded and table.is_users(op.name):
            op.recorded = [var.type if var else None for var in op.results]


def _drop_unused_operands(body: Block, table: OpTable) -> None:
    """An operand that is only overwritten must not keep its old value alive, in a loop above all."""
    kinds: dict[str, list[str]] = {}
    for op in body.walk():
        if op.name not in kinds:
            rule = table.rule(op.name)
            kinds[op.name] = list(rule.operands.values()) if rule and not op.blocks else []
        if "unused" in kinds[op.name] and len(op.operands) == len(kinds[op.name]):
            op.operands = [
                None if kind == "unused" else var for kind, var in zip(kinds[op.name], op.operands, strict=True)
            ]
