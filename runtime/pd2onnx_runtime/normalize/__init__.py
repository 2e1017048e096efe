"""Make a program pure and minimal, with the interface that the user asks for."""

from __future__ import annotations

from ..options import Options
from ..program import Program
from ..table import OpTable
from .interface import drop_unread_inputs, fix_input_shapes, rename, select_outputs
from .liveness import remove_dead_code
from .mutation import remove_mutation
from .vector_signs import mark_cancelling_signs


def normalize(program: Program, table: OpTable, options: Options) -> None:
    fix_input_shapes(program, options.input_shapes)
    remove_mutation(program.body, table.overwritten_operand)
    if options.outputs:
        select_outputs(program, options.outputs)
    remove_dead_code(program.body)
    mark_cancelling_signs(program.body)
    if options.outputs:
        drop_unread_inputs(program)
    rename(program, options.rename)
