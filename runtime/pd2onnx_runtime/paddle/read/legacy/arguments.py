"""Match a legacy op's slots and attributes with the operands and attributes of a rule."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from ...program import slot_name
from ...rules.table import OpTable, Rule
from ..weights import DTYPE_CODES
from .desc import Names, OpDesc
from .mapping import Case, LegacyOp, LegacyTable, operand_sources

_UNSET_DTYPE = ("dtype", -1)
_WHOLE_KINDS = ("int", "ints", "size", "sizes")
_ONCE_UNKNOWN = ("custom_op.", "onednn_op.", "legacy.lite_")


class Listed(Names):
    """The variables of a slot that holds a list, even if only of one."""


class Argument(NamedTuple):
    kind: str  # of the rule's operand
    value: Any  # `Names`, an attribute's value, or None


class Call(NamedTuple):
    target: str
    operands: list[Argument]
    attrs: dict[str, Any]
    problems: list[str]


class Matcher:
    def __init__(self, table: OpTable) -> None:
        self.table = table
        self.legacy: LegacyTable = table.load_legacy()
        self._is_bookkeeping: dict[str, bool] = dict.fromkeys(table.bookkeeping, True)

    def mapping(self, op: OpDesc) -> LegacyOp:
        return self._built_in(op) or self._users_mapping(op) or LegacyOp((Case(f"legacy.{op.type}"),))

    def _built_in(self, op: OpDesc) -> LegacyOp | None:
        """Users wrote their own rules for custom and fused ops, in their own terms, before these had any."""
        mapping = self.legacy.ops.get(op.type)
        gives_way = mapping and mapping.cases[-1].target.startswith(_ONCE_UNKNOWN) and self._users_mapping(op)
        return None if gives_way else mapping

    def best_match(self, op: OpDesc, is_array: Callable[[str], bool]) -> tuple[LegacyOp, Call]:
        """Where the op's own mapping leaves something over, try those of its fused forms."""
        own = self.mapping(op)
        matches = [(own, self.match(op, own, is_array))]
        if matches[0][1].problems:
            fused = (mapping for mapping in self.legacy.ops.values() if op.type in mapping.serves)
            matches += [(mapping, self.match(op, mapping, is_array)) for mapping in fused]
        return min(matches, key=lambda match: len(match[1].problems))

    def _users_mapping(self, op: OpDesc) -> LegacyOp | None:
        """A user's rule names its operands after the slots, in any case, or else takes them in the file's order."""
        for name in (f"legacy.{op.type}", op.type, f"custom_op.{op.type}"):
            if name in self.table.families and self.table.is_users(name) and (rule := self.table.rule(name)):
                slots = {_plain(slot): (slot,) for slot in op.inputs}
                take = {operand: slots.get(_plain(operand), ()) for operand in rule.operands}
                if not any(take.values()):
                    take |= zip(rule.operands, slots.values(), strict=False)
                outputs = tuple(slot + "*" * ("@VECTOR" in slot) for slot in op.outputs)
                return LegacyOp((Case(name, take=take),), outputs)
        return None

    def doubts_about_order(self, op: OpDesc, target: str) -> list[str]:
        """A .json file has operands and results in the order of the op's definition, and this format sorts them."""
        rule = self.table.rule(target)
        if rule is None or target.startswith("legacy.") or self._built_in(op):
            return []
        doubts, confirm = [], f"if that is right, call the rule legacy.{op.type}"
        if len(op.inputs) > 1 and {*map(_plain, op.inputs)}.isdisjoint(map(_plain, rule.operands)):
            pairs = ", ".join(f"{name} is {slot}" for name, slot in zip(rule.operands, op.inputs, strict=False))
            doubts.append(f"a .json file may order operands otherwise: here, {pairs}; {confirm}")
        if len(op.outputs) > 1:
            order = ", ".join(op.outputs)
            doubts.append(f"a .json file may order results otherwise: here, {order}; {confirm}")
        return doubts

    def match(self, op: OpDesc, mapping: LegacyOp, is_array: Callable[[str], bool]) -> Call:
        attrs = {name: value for name, value in op.attrs.items() if (name, value) != _UNSET_DTYPE}
        arrays = {slot: names for slot, names in op.outputs.items() if all(map(is_array, names))}
        lists = {f"{slot}*": Listed(names) for slot, names in op.inputs.items()}
        given = {**mapping.defaults, **attrs, **arrays, **op.inputs, **lists}
        case = next(case for case in mapping.cases if _holds(case, given, is_array))
        rule = self.table.rule(case.target)
        if rule is None:
            inputs = [Argument("any", names) for names in op.inputs.values()]
            own = {n: v for n, v in op.attrs.items() if not self.is_bookkeeping(n) and n not in self.legacy.neutral}
            return Call(case.target, inputs, own, self.refusals(op.type, case.target))
        sources = _sources(case, rule)
        found = {name: value for name in sources if (value := _first(sources[name], given)) is not None}
        found.update(case.set)
        operands = [
            Argument(kind, _whole(found.get(name)) if kind.endswith(_WHOLE_KINDS) else found.get(name))
            for name, kind in rule.operands.items()
        ]
        attrs = {name: _typed(value, rule, name) for name, value in found.items() if name not in rule.operands}
        problems = [
            f"'{name}' must be known at conversion time"
            for name, value in attrs.items()
            if isinstance(value, Names) and name not in rule.skipped
        ]
        return Call(case.target, operands, attrs, problems + self._leftovers(op, mapping))

    def refusals(self, op: str, target: str) -> list[str]:
        reasons = (reason for glob, reason in self.legacy.refused.items() if fnmatchcase(op, glob))
        reason = next(reasons, None) or self.table.refusal(target) or self.table.refusal(op)
        return [f"not supported: {reason}"] if reason else []

    def known_names(self, mapping: LegacyOp) -> set[str]:
        """Return the slots and attributes that some case of a mapping accounts for."""
        known = set(mapping.skipped)
        for case in mapping.cases:
            if rule := self.table.rule(case.target):
                known.update(name.removesuffix("*") for names in _sources(case, rule).values() for name in names)
            known.add(case.when)
        return known

    def _leftovers(self, op: OpDesc, mapping: LegacyOp) -> list[str]:
        known = self.known_names(mapping)
        problems = [f"the input '{slot}' is unknown" for slot in op.inputs if slot not in known]
        for name, value in op.attrs.items():
            if name in mapping.required or (name in self.legacy.neutral and name not in known):
                expected = mapping.required[name] if name in mapping.required else self.legacy.neutral[name]
                if value != expected:
                    problems.append(f"{name}={value!r:.60} is not supported, only {expected!r}")
            elif name not in known and not self.is_bookkeeping(name):
                problems.append(f"the attribute '{name}' is unknown")
        return problems

    def is_bookkeeping(self, name: str) -> bool:
        if name not in self._is_bookkeeping:
            self._is_bookkeeping[name] = any(fnmatchcase(name, glob) for glob in self.legacy.bookkeeping)
        return self._is_bookkeeping[name]


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, slot_name(name))).lower()


def _holds(case: Case, given: dict[str, Any], is_array: Callable[[str], bool]) -> bool:
    if case.when_array:
        names = given.get(case.when_array)
        if not isinstance(names, Names) or not any(map(is_array, names)):
            return False
    return not case.when or bool(given.get(case.when))


def _sources(case: Case, rule: Rule) -> dict[str, tuple[str, ...]]:
    operands = {name: operand_sources(name) for name in rule.operands}
    attrs = {name: (name,) for name in (*rule.attrs, *rule.required, *rule.skipped)}
    return {**operands, **attrs, **case.take}


def _first(sources: Sequence[str], given: dict[str, Any]) -> Any:
    """Return the first value that is not empty, or else the last that is there."""
    values = [given[source] for source in sources if source in given]
    return next((value for value in values if value not in ("", [], ())), values[-1] if values else None)


def _typed(value: Any, rule: Rule, name: str) -> Any:
    """Spell a value as PIR does."""
    expected = rule.attrs.get(name) or rule.required.get(name) or ()
    if expected == "bool" and type(value) in (int, float):  # before 1.8, Python's True was stored as 1
        return bool(value)
    if expected in _WHOLE_KINDS:
        value = _whole(value)
    wants_dtype = expected in ("dtype", "optional dtype") or (isinstance(expected, tuple) and name == "dtype")
    if wants_dtype and type(value) is int:
        return None if value < 0 else DTYPE_CODES.get(value, value)
    if expected in ("float", "number"):
        return as_number(value)
    if expected in ("ints", "floats") and type(value) in (int, float):
        return [value]
    if expected == "int" and type(value) is list and len(value) == 1:
        return value[0]
    return value


def _whole(value: Any) -> Any:
    """Early releases store an integer as a float if it does not fit 32 bits."""
    if type(value) is list:
        return [_whole(item) for item in value]
    return max(-(1 << 63), min(int(value), (1 << 63) - 1)) if type(value) is float and value.is_integer() else value


def as_number(value: Any) -> Any:
    """Read a number that is written as text, to keep it exact."""
    for kind in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(value)
    return value
