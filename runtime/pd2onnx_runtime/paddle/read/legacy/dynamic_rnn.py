"""`DynamicRNN` keeps its steps and states in tensor arrays, where plain tensors will do."""

from __future__ import annotations

from collections import defaultdict

from ...program import TensorType
from .desc import BlockDesc, Names, OpDesc, ProgramDesc, VarDesc


def simplify_dynamic_rnns(desc: ProgramDesc) -> None:
    """Read each step straight from its sequences, keep only the latest state, and append the outputs."""
    uses = _Uses(desc)
    for block in desc.blocks:
        for op in list(block.ops):
            index = op.attrs.get("sub_block")
            if op.type == "lod_tensor_to_array":
                _read_steps_directly(desc, block, op, uses)
            elif op.type == "while" and type(index) is int and 0 < index < len(desc.blocks):
                _simplify_loop(block, op, desc.blocks[index], uses)


class _Uses:
    """The ops that read and write each name, apart from the loops that merely list it."""

    def __init__(self, desc: ProgramDesc) -> None:
        self.readers: dict[str, list[OpDesc]] = defaultdict(list)
        self.writers: dict[str, list[OpDesc]] = defaultdict(list)
        for op in (op for block in desc.blocks for op in block.ops if op.type != "while"):
            for slots, ops in ((op.inputs, self.readers), (op.outputs, self.writers)):
                for name in (name for names in slots.values() for name in names):
                    ops[name].append(op)

    def is_zero(self, name: str, but_for: OpDesc | None = None) -> bool:
        writers = [op for op in self.writers[name] if op is not but_for]
        return [(op.type, op.attrs.get("value", 0), bool(op.inputs)) for op in writers] == [("fill_constant", 0, False)]


def _read_steps_directly(desc: ProgramDesc, home: BlockDesc, split: OpDesc, uses: _Uses) -> None:
    array = _name(split.outputs, "Out")
    if len(uses.writers[array]) > 1 or _position(home, split) < 0:
        return
    sources = {slot: Names(_held(home, split, name, uses) for name in names) for slot, names in split.inputs.items()}
    for block in desc.blocks:
        for index, op in enumerate(block.ops):
            if op.type == "read_from_array" and _name(op.inputs, "X") == array:
                block.ops[index] = op._replace(type=split.type, inputs=op.inputs | sources)


def _held(block: BlockDesc, split: OpDesc, name: str, uses: _Uses) -> str:
    """Name the value that a variable has at the split. Early releases write one many times, as in activations."""
    if len(uses.writers[name]) <= 1:
        return name
    copy = f"{name}@{_name(split.outputs, 'Out')}"
    block.vars[copy] = VarDesc(copy, None, False, False)
    block.ops.insert(_position(block, split), OpDesc("assign", {"X": Names([name])}, {"Out": Names([copy])}, {}))
    return copy


def _simplify_loop(outer: BlockDesc, loop: OpDesc, body: BlockDesc, uses: _Uses) -> None:
    increments = [op for op in body.ops if op.type == "increment" and op.attrs.get("step", 1) == 1]
    if len(increments) != 1 or not any(op.type == "lod_tensor_to_array" for op in body.ops):
        return
    step, turn = _name(increments[0].outputs, "Out"), _position(body, increments[0])
    if _name(increments[0].inputs, "X") != step or not uses.is_zero(step, increments[0]):
        return
    if not any(_position(outer, op) >= 0 for op in uses.writers[step]):
        return
    early, late = body.ops[:turn], body.ops[turn:]
    for write in (op for op in early + late if op.type == "write_to_array" and _name(op.inputs, "I") == step):
        array = _name(write.outputs, "Out")
        others, readers = [op for op in uses.writers[array] if op is not write], uses.readers[array]
        if array not in outer.vars:
            continue
        if _is_among(write, early) and not others:
            _append(body, write, array)
        elif (
            _is_among(write, late)
            and [op.type for op in others] == ["write_to_array"]
            and 0 <= _position(outer, others[0]) < _position(outer, loop)
            and uses.is_zero(_name(others[0].inputs, "I"))
            and all(op.type == "read_from_array" and _name(op.inputs, "I") == step for op in readers)
            and all(_is_among(op, early) for op in readers)
        ):
            outer.vars[array] = outer.vars[array]._replace(type=None)
            for block, op in ((outer, others[0]), (body, write), *((body, reader) for reader in readers)):
                block.ops[_position(block, op)] = OpDesc("assign", {"X": op.inputs.get("X", Names())}, op.outputs, {})


def _append(body: BlockDesc, write: OpDesc, array: str) -> None:
    end, place = f"{array}@end", _position(body, write)
    body.vars[end] = VarDesc(end, TensorType("int64", (1,)), False, False)
    measure = OpDesc("lod_array_length", {"X": Names([array])}, {"Out": Names([end])}, {})
    body.ops[place : place + 1] = [measure, write._replace(inputs=write.inputs | {"I": Names([end])})]


def _name(slots: dict[str, Names], slot: str) -> str:
    return next(iter(slots.get(slot, ())), "")


def _position(block: BlockDesc, op: OpDesc) -> int:
    return next((index for index, other in enumerate(block.ops) if other is op), -1)


def _is_among(op: OpDesc, ops: list[OpDesc]) -> bool:
    return any(other is op for other in ops)
