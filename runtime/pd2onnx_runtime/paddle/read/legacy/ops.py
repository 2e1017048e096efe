"""One legacy op to its current counterpart, with the constants and lists that its operands need."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...lengths import KINDS, LISTED_SEQUENCES
from ...program import COMBINE, NO_VALUE, SPLIT, Op, RecordedType, Var
from ...rules.table import OpTable
from .arguments import Argument, Listed, Matcher, as_number
from .desc import Names, OpDesc, ProgramDesc
from .mapping import LegacyOp
from .recorded import RecordedTypes, declared_dtype
from .scope import Scope

_BOOL = 0


class OpTranslator:
    def __init__(self, program: ProgramDesc, table: OpTable) -> None:
        self.matcher = Matcher(table)
        self.recorded = RecordedTypes(program)
        self.old_scalars: set[Var] = set()  # of shape [1] in the file, where a rule may give rank 0
        self.placeholders: set[Var] = set()
        self.truths: dict[Var, tuple[Var, bool]] = {}  # a value is true exactly if another is, or is not

    def translate(self, op: OpDesc, scope: Scope) -> None:
        mapping, call = self.matcher.best_match(op, scope.is_array)
        problems = call.problems
        operands = [self._operand(argument, mapping, scope, problems) for argument in call.operands]
        translated = Op(call.target, operands, [], call.attrs, scope.origin, problems=problems)
        scope.block.ops.append(translated)
        if self.matcher.table.is_users(call.target) or not self.matcher.table.rule(call.target):
            translated.slots = tuple(op.inputs), tuple(op.outputs)
            translated.losses = self.matcher.doubts_about_order(op, call.target)
        self._write_results(op, mapping, translated, scope)
        if translated.results and (result := translated.results[0]) and not problems:
            self._observe(op, translated, result)

    def written_names(self, op: OpDesc) -> list[str]:
        unchanged = self.matcher.mapping(op).unchanged
        return [name for slot, names in op.outputs.items() if slot not in unchanged for name in names]

    def with_recorded_rank(self, var: Var, scope: Scope) -> Var:
        return scope.emit("legacy.at_least_1d", [var]) if var in self.old_scalars else var

    def truth(self, var: Var) -> tuple[Var, bool]:
        return self.truths.get(var, (var, True))

    def _operand(self, argument: Argument, mapping: LegacyOp, scope: Scope, problems: list[str]) -> Var | None:
        kind, value = argument.kind.removeprefix("optional").strip() or "tensor", argument.value
        if value is None or kind == "unused":
            return None
        if not isinstance(value, Names):
            if (constant := _constant(value, scope)) is None:
                problems.append(f"{value!r:.60} is not a number or a list of numbers")
            return constant
        found = [var for name in value if (var := scope.find(name))]
        problems += [f"it reads '{name}', which nothing has written" for name in value if not scope.find(name)]
        if kind in ("tensor", "list", "any", *KINDS) and not mapping.is_pointwise:
            found = [self.with_recorded_rank(var, scope) for var in found]
        is_list = len(found) != 1 or kind in ("list", LISTED_SEQUENCES) or isinstance(value, Listed)
        return scope.emit(COMBINE, found) if is_list else found[0]

    def _write_results(self, op: OpDesc, mapping: LegacyOp, translated: Op, scope: Scope) -> None:
        rule = self.matcher.table.rule(translated.name)
        has_all = len(op.outputs) == 1 or translated.problems or rule is None
        slots = mapping.outputs or (tuple(op.outputs) if has_all else ("Out",))
        main_slot = slots[0].removesuffix("*") if slots else ""
        is_wrong = mapping.dtype and any(
            declared_dtype(name, scope) != mapping.dtype for name in op.outputs.get(main_slot, ())
        )
        self.recorded.note(op, main_slot, bool(is_wrong) or (rule is not None and rule.is_misrecorded), scope)
        for slot in slots:
            names = op.outputs.get(slot.removesuffix("*"), Names())
            if names and (slot.endswith("*") or len(names) > 1):
                whole = Var(names[0], tuple(map(scope.declared_type, names)))
                translated.results.append(whole)
                members: list[Var | None] = [self._write(name, scope, is_first=False) for name in names]
                scope.block.ops.append(Op(SPLIT, [whole], members, {}, scope.origin))
            else:
                translated.results.append(self._write(names[0], scope, slot == slots[0]) if names else None)
        if translated.slots:
            translated.recorded = [_declared(var, scope) if var else None for var in translated.results]
        for slot, names in op.outputs.items():
            if slot not in slots and f"{slot}*" not in slots and slot not in mapping.unchanged:
                results: list[Var | None] = [scope.write(name) for name in names]
                problem = f"its output '{slot}' is used, and has no ONNX counterpart"
                scope.block.ops.append(Op(f"legacy.{op.type}", [], results, {}, scope.origin, problems=[problem]))

    def _write(self, name: str, scope: Scope, is_first: bool) -> Var:
        var = scope.write(name, self.recorded.trusted(name, scope) if is_first else None)
        if self.recorded.may_stand_for_rank_0(name, scope):
            self.old_scalars.add(var)
        return var

    def _observe(self, op: OpDesc, translated: Op, result: Var) -> None:
        """Note what control flow and outputs need to know about a result."""
        operand = next(iter(translated.operands), None)
        if op.type in ("fill_constant", "assign_value"):
            values = (op.attrs.get(name) for name in ("value", "values", "fp32_values", "fp64_values"))
            if any(map(_is_no_value, values)):
                self.placeholders.add(result)
        elif operand is None:
            return
        elif op.type == "assign" and operand in self.placeholders:
            self.placeholders.add(result)
        elif op.type == "logical_not" or (op.type == "cast" and op.attrs.get("in_dtype") == _BOOL):
            root, is_same = self.truth(operand)
            self.truths[result] = root, is_same == (op.type == "cast")


def _declared(var: Var, scope: Scope) -> RecordedType:
    return var.type if type(var.type) is tuple else scope.declared_type(var.name)


def _is_no_value(value: Any) -> bool:
    number = value[0] if isinstance(value, list) and len(value) == 1 else value
    return isinstance(number, float) and math.isclose(number, NO_VALUE, rel_tol=1e-6)


def _constant(value: Any, scope: Scope) -> Var | None:
    value = as_number(value)
    items = value if isinstance(value, list) else [value]
    if all(type(item) is int and -(1 << 63) <= item < 1 << 63 for item in items):
        return scope.emit("full_int_array", value=items, dtype="int64")
    if not all(type(item) in (bool, float, complex) for item in items):
        return None
    dtypes = {_exact_dtype(item) for item in items}
    dtype = next(dtype for dtype in ("complex128", "float64", "float32", "bool") if dtype in dtypes)
    return scope.emit("assign_value", shape=[len(items)], dtype=dtype, values=items)


def _exact_dtype(number: complex) -> str:
    if not isinstance(number, float):
        return "bool" if isinstance(number, bool) else "complex128"
    with np.errstate(over="ignore"):
        return "float32" if float(np.float32(number)) == number else "float64"
