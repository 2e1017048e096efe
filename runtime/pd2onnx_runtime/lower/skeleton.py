"""A rule to start from, for an op that has none."""

from __future__ import annotations

import json
import keyword
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from ..base.errors import printable
from ..paddle.program import Op, TensorType, Var, slot_name
from ..paddle.rules.attributes import ATTRIBUTE_NAME, ATTRIBUTE_TYPES, parameter_name

_GUESSED_TYPES = ("bool", "int", "float", "ints", "floats", "str", "any")


def rule_skeleton(ops: Sequence[Op], lists: Collection[Var], bookkeeping: frozenset[str]) -> str:
    """The rule fits all of `ops`, which are of one type. `lists` holds the operands that are lists of tensors."""
    types = _attribute_types(ops, bookkeeping)
    usable = {name: kind for name, kind in types.items() if kind}
    variables = [parameter_name(name) for name in usable]
    operands = dict(_operands(ops, lists, taken=[*types, *variables]))
    inputs = [name + (f": {kind}" if kind else "") for name, kind in operands.items()]
    renamed = [f"{name} is {new}" for name, new in zip(usable, variables, strict=True) if new != name]
    attrs = ", ".join(f"{_scalar(name)}: {kind}" for name, kind in usable.items())
    skipped = ", ".join(f"{_scalar(name)}: a rule cannot read it" for name in types if name not in usable)
    order = "named after the slots of a .pdmodel file" if ops[0].slots else "in the order of the op's definition"
    lines = [
        f"{_scalar(ops[0].name.removeprefix('custom_op.'))}:",
        f"  inputs: [{', '.join(inputs)}]" + f"  # {order}" * (len(inputs) > 1),
        *([f"  attrs: [{attrs}]" + f"  # in a formula, {', '.join(renamed)}" * bool(renamed)] if attrs else []),
        *([f"  skip: {{{skipped}}}  # only if that cannot change the result"] if skipped else []),
        f"  emit: ...  # a formula in ONNX ops, such as Relu({next(iter(operands), 'x')}) * 2{_results(ops[0])}",
    ]
    return "\n".join(map(printable, lines))


def _attribute_types(ops: Sequence[Op], bookkeeping: frozenset[str]) -> dict[str, str | None]:
    """None stands for an attribute that a rule cannot declare."""
    types: dict[str, str | None] = {}
    for name in dict.fromkeys(name for op in ops for name in op.attrs if name not in bookkeeping):
        is_usable = ATTRIBUTE_NAME.fullmatch(name) and all(name in op.attrs for op in ops)
        fitting = (kind for kind in _GUESSED_TYPES if all(ATTRIBUTE_TYPES[kind](op.attrs[name]) for op in ops))
        types[name] = next(fitting, None) if is_usable else None
    return types


def _operands(ops: Sequence[Op], lists: Collection[Var], taken: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each operand's name and kind. A .pdmodel file has the operands by name, and a .json file in order."""
    by_slot = [dict(zip(op.slots[0], op.operands, strict=False)) for op in ops if op.slots]
    columns = {slot: [each.get(slot) for each in by_slot] for slots in by_slot for slot in slots} or {
        f"x{index}": list(column) for index, column in enumerate(zip_longest(*(op.operands for op in ops)))
    }
    for slot, column in columns.items():
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|\W", "_", slot_name(slot), flags=re.ASCII).strip("_").lower()
        while name in (*taken, "g", "pd") or keyword.iskeyword(name):
            name += "_"
        given = [var for var in column if var is not None]
        is_list = "@VECTOR" in slot or any(var in lists for var in given)
        is_array = any(isinstance(var.type, TensorType) and var.type.is_array for var in given)
        kinds = {"optional": len(given) < len(column), "list": is_list, "array": is_array and not is_list}
        yield name, " ".join(kind for kind, holds in kinds.items() if holds)


def _results(op: Op) -> str:
    if op.slots and len(op.slots[1]) > 1:
        return f"; give a tuple of {', '.join(map(slot_name, op.slots[1]))}"
    return f"; give a tuple of its {len(op.results)} results" if len(op.results) > 1 else ""


def _scalar(name: str) -> str:
    return name if name.replace(".", "_").isidentifier() else json.dumps(name)
