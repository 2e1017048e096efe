"""Make lengths part of a program: as inputs, as outputs, and as values that branches and loops hand on."""

from __future__ import annotations

from collections.abc import Mapping

from ...base.errors import ConversionError, Origin, printable
from ..program import LENGTHS_OF, LEVELS_IN, LEVELS_OUT, WHILE, Block, Input, Op, Program, TensorType, Var

MAX_LEVELS = 3
_LENGTHS = TensorType("int64", (-1,))


def lengths_name(name: str, depth: int) -> str:
    """Name a level of a value's lengths. That of depth 0 counts rows, and each further one the sequences below."""
    return f"{name}_lengths{depth + 1 if depth else ''}"


def add_lengths_inputs(program: Program) -> None:
    taken = {entry.name for entry in program.inputs}
    for entry in list(program.inputs):
        if entry.var.levels > MAX_LEVELS:
            raise ConversionError(printable(f"the input '{entry.name}' has more than {MAX_LEVELS} levels of LoD"))
        for depth in range(entry.var.levels):
            if (name := lengths_name(entry.name, depth)) in taken:
                raise ConversionError(printable(f"--lengths cannot add the input '{name}': the model has one already"))
            program.inputs.append(Input(name, Var(name, _LENGTHS), "int64", (None,), entry.var))


def lengths_value(program: Program, name: str, known: Mapping[str, Var]) -> Var | None:
    """Compute the lengths that a name such as `x_lengths` stands for, if `x` is one of the known values."""
    owner = name.rpartition("_lengths")[0]
    depth = next((depth for depth in range(MAX_LEVELS) if lengths_name(owner, depth) == name), None)
    if depth is None or owner not in known:
        return None
    var = Var(name, _LENGTHS)
    program.body.ops.append(Op(LENGTHS_OF, [known[owner]], [var], {"depth": depth}, Origin("fetch", name)))
    return var


def carry_lengths(block: Block, wanted: set[Var]) -> None:
    """Give a value that enters or leaves a block a companion for each level that it may have."""
    ops = []
    for op in block.ops:
        before: list[Op] = []
        after: list[Op] = []
        for index, result in enumerate(list(op.results) if op.blocks else ()):
            if result in wanted or (op.name == WHILE and op.blocks[0].args[index] in wanted):
                _carry(op, index, before, after)
        for inner in op.blocks:
            carry_lengths(inner, wanted)
        ops += [*before, op, *after]
    block.ops = ops


def _carry(op: Op, index: int, before: list[Op], after: list[Op]) -> None:
    attrs = {"crossing": (op, index)}

    def leaving(var: Var | None, ops: list[Op]) -> list[Var]:
        levels = [Var("lengths") for _ in range(MAX_LEVELS)]
        ops.append(Op(LEVELS_OUT, [var], list(levels), attrs, op.origin))
        return levels

    def arriving(var: Var | None, ops: list[Op]) -> list[Var]:
        levels = [Var("lengths") for _ in range(MAX_LEVELS)]
        ops.insert(0, Op(LEVELS_IN, [var, *levels], [], attrs, op.origin))
        return levels

    is_loop = op.name == WHILE
    for block in op.blocks:
        block.yields += leaving(block.yields[index + is_loop], block.ops)
    if is_loop:
        op.operands += leaving(op.operands[index + 1], before)
        op.blocks[0].args += arriving(op.blocks[0].args[index], op.blocks[0].ops)
    op.results += arriving(op.results[index], after)
