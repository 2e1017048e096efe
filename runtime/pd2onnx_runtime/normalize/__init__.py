"""Make a program pure and minimal before it is lowered."""

from __future__ import annotations

from ..program import Program
from ..table import OpTable
from .liveness import remove_dead_code
from .mutation import remove_mutation


def normalize(program: Program, table: OpTable) -> None:
    remove_mutation(program.body, table.overwritten_operand)
    remove_dead_code(program.body)
