"""Change a program's inputs and outputs as the user asks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...base.errors import ConversionError, printable, unknown
from ..program import COMBINE, Input, Program, TensorType, Var
from .sequences import add_lengths_inputs, lengths_value

InputShape = Sequence[int | str | None]  # a size, a name for a dynamic size, or None or -1 to leave it as it is
FREE = "<free>"  # in such a shape, a size that becomes dynamic even if the model has fixed it


class Interface(NamedTuple):
    """What a user asks of a model's inputs and outputs. All names are the model's own."""

    input_shapes: Mapping[str, InputShape] = {}
    outputs: Sequence[str] = ()
    rename: Mapping[str, str] = {}
    inputs: Sequence[str] = ()
    nms: str = "exact"
    may_drop_inputs: bool = False  # whether one of `inputs` may go unread
    lengths: bool = False  # whether an input of sequences is a batch, with inputs for its lengths

    @property
    def changes_outputs(self) -> bool:
        return bool(self.outputs) or self.nms == "none"


def cut(program: Program, interface: Interface) -> None:
    """Give a program without in-place ops the inputs and outputs that are asked for. Dead ops stay."""
    values = inner_values(program) if interface.inputs or interface.changes_outputs else {}
    if interface.inputs:
        _select_inputs(program, values, interface.inputs)
    if interface.lengths:
        add_lengths_inputs(program)
    # Old releases declare a size, and are run at any other.
    fix_input_shapes(program.inputs, interface.input_shapes, may_free=program.format == "legacy")
    if interface.nms == "none":
        from .before_nms import end_before_nms

        end_before_nms(program, values, interface.outputs)
    if interface.outputs:
        _select_outputs(program, values, interface.outputs)


def fix_input_shapes(entries: Sequence[Input], shapes: Mapping[str, InputShape], may_free: bool = False) -> None:
    inputs = {entry.name: entry for entry in entries}
    for name, sizes in shapes.items():
        if name not in inputs:
            raise ConversionError(printable(unknown("input", name, inputs)))
        entry = inputs[name]
        if not isinstance(sizes, list | tuple) or len(sizes) != len(entry.shape):
            raise ConversionError(printable(f"the input '{name}' has rank {len(entry.shape)}, so it cannot be {sizes}"))
        entry.shape = tuple(_refined(entry, axis, size, may_free) for axis, size in enumerate(sizes))


def _refined(entry: Input, axis: int, size: int | str | None, may_free: bool) -> int | str | None:
    declared = entry.shape[axis]
    if size is FREE:
        return None
    if size is None or size == -1:
        return declared
    if not ((isinstance(size, str) and size.isidentifier()) or (type(size) is int and 0 <= size < 1 << 63)):
        raise ConversionError(printable(f"{size!r} is not a size, a name or -1, for the input '{entry.name}'"))
    if isinstance(declared, int) and size != declared and not (may_free and isinstance(size, str)):
        cause = f"axis {axis} of the input '{entry.name}' is fixed at {declared} in the model, so it cannot be {size}"
        raise ConversionError(printable(cause))
    return size


def inner_values(program: Program) -> dict[str, Var]:
    """Name each tensor at which the program can be cut: those outside its branches and loops."""
    values = {}
    for op in program.body.ops:
        for index, var in enumerate(op.results):
            if var is None or op.name == COMBINE:
                continue
            if program.format != "pir":
                values[var.name] = var
            elif isinstance(var.type, TensorType) and not var.type.is_array:
                values[f"{op.origin.label}:{index}" if index else op.origin.label] = var
    return values


def _select_inputs(program: Program, values: Mapping[str, Var], names: Sequence[str]) -> None:
    """The named inputs come first, then the model's other ones."""
    _check_distinct(names)
    own = {entry.name: entry for entry in program.inputs}
    chosen = []
    for name in names:
        if name in own:
            chosen.append(own.pop(name))
            continue
        if name not in values:
            raise ConversionError(
                printable(f"{unknown('value', name, [*values, *own])} (see pd2onnx inspect --values)")
            )
        recorded = values[name].type
        if not isinstance(recorded, TensorType) or recorded.is_array:
            raise ConversionError(printable(f"'{name}' cannot be an input: the model records no tensor type for it"))
        chosen.append(Input(name, values[name], recorded.dtype, tuple(n if n >= 0 else None for n in recorded.shape)))
    fed = {entry.var for entry in chosen}
    for op in program.body.ops:
        op.results = [None if var in fed else var for var in op.results]
    program.inputs = [*chosen, *own.values()]


def _select_outputs(program: Program, values: dict[str, Var], names: Sequence[str]) -> None:
    known = values | dict(zip(program.output_names, program.body.yields, strict=True))
    for name in names:
        if name not in known and (lengths := lengths_value(program, name, known)):
            known[name] = lengths
        if name not in known:
            raise ConversionError(printable(f"{unknown('output', name, known)} (see pd2onnx inspect --values)"))
    _check_distinct(names)
    program.output_names, program.body.yields = list(names), [known[name] for name in names]


def drop_unread_inputs(program: Program, chosen: Sequence[str]) -> None:
    read: set[Var | None] = set(program.body.yields)
    for op in program.body.walk():
        read.update(op.operands, *(block.yields for block in op.blocks))
    program.inputs = [entry for entry in program.inputs if (entry.lengths_of or entry.var) in read]
    if unread := [name for name in chosen if all(entry.name != name for entry in program.inputs)]:
        raise ConversionError(printable(f"no output depends on '{unread[0]}' once the model is cut, so it is no input"))


def rename(program: Program, names: Mapping[str, str]) -> None:
    old = list(dict.fromkeys([*(entry.name for entry in program.inputs), *program.output_names]))
    for name, new in names.items():
        if name not in old:
            raise ConversionError(printable(unknown("input or output", name, old)))
        if not new:
            raise ConversionError(printable(f"the new name of '{name}' is empty"))
    _check_distinct([names.get(name, name) for name in old])
    for entry in program.inputs:
        entry.name = names.get(entry.name, entry.name)
    program.output_names = [names.get(name, name) for name in program.output_names]


def _check_distinct(names: Sequence[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ConversionError(printable(f"the name '{name}' would be used twice"))
