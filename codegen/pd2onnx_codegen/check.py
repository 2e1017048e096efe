"""Compile all families, with the checks that reach across rules."""

from __future__ import annotations

import graphlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .expressions import Names, Signature, Uses
from .functions import PythonFunction, compile_formula, compile_rule
from .mistakes import Mistakes, Place
from .model import Family, RuleSpec


@dataclass(frozen=True)
class CompiledRule:
    spec: RuleSpec
    handlers: list[PythonFunction]


@dataclass(frozen=True)
class CompiledFamily:
    spec: Family
    rules: list[CompiledRule]
    formulas: Mapping[str, PythonFunction]

    @property
    def functions(self) -> list[PythonFunction]:
        return [*self.formulas.values(), *(handler for rule in self.rules for handler in rule.handlers)]

    def reached_from(self, functions: Sequence[PythonFunction]) -> list[Uses]:
        """Return what these functions use, and the formulas that they call, however indirectly."""
        reached = [function.uses for function in functions]
        seen: set[str] = set()
        for uses in reached:
            for name in sorted(uses.formulas - seen):
                seen.add(name)
                reached.append(self.formulas[name].uses)
        return reached


def compile_families(families: Sequence[Family], mistakes: Mistakes) -> list[CompiledFamily]:
    rules = {name: rule for family in families for rule in family.rules for name in rule.names}
    signatures = {
        name: Signature(len(rule.inputs), tuple(attr.name for attr in rule.attrs), (*rule.required, *rule.skipped))
        for name, rule in rules.items()
    }
    compiled = [compile_family(family, signatures, mistakes) for family in families]
    check_across_families(compiled, rules, mistakes)
    return compiled


def check_across_families(
    families: Sequence[CompiledFamily], rules: Mapping[str, RuleSpec], mistakes: Mistakes
) -> None:
    """`rules` are those that `pd.` may reach among these families."""
    _check_each_op_once([family.spec for family in families], mistakes)
    _check_no_recursion(families, rules, mistakes)


def compile_family(family: Family, rules: Mapping[str, Signature], mistakes: Mistakes) -> CompiledFamily:
    names = Names({formula.name: formula for formula in family.formulas}, rules)
    compiled = CompiledFamily(
        family,
        [CompiledRule(rule, compile_rule(rule, names, mistakes)) for rule in family.rules],
        {formula.name: compile_formula(formula, names, mistakes) for formula in family.formulas},
    )
    called = {name for function in compiled.functions for name in function.uses.formulas}
    for formula in family.formulas:
        if names.formulas[formula.name] is not formula:
            mistakes.add(formula.place, f"the function '{formula.name}' is already defined")
        elif formula.name not in called and formula.is_whole and all(rule.is_whole for rule in family.rules):
            mistakes.add(formula.place, f"the formula '{formula.name}' is never used")
    return compiled


def _check_each_op_once(families: Sequence[Family], mistakes: Mistakes) -> None:
    first: dict[str, Place] = {}
    for family in families:
        ruled = [(name, rule.place) for rule in family.rules for name in rule.names]
        for op, place in [*ruled, *((entry.op, entry.place) for entry in family.refused)]:
            if op in first:
                mistakes.add(place, f"the op '{op}' is defined twice, first at {first[op]}")
            first.setdefault(op, place)


def _check_no_recursion(families: Sequence[CompiledFamily], rules: Mapping[str, RuleSpec], mistakes: Mistakes) -> None:
    calls: dict[Place, set[Place]] = {}
    for family in families:
        for function in family.functions:
            callees = calls.setdefault(function.place, set())
            callees.update(family.formulas[name].place for name in function.uses.formulas)
            callees.update(rules[name].place for name in function.uses.rules if name in rules)
    try:
        graphlib.TopologicalSorter({place: sorted(callees) for place, callees in calls.items()}).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]
        mistakes.add(min(cycle), f"recursion is not allowed: {' -> '.join(map(str, reversed(cycle)))}")
