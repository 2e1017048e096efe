"""Compile all families, with the checks that reach across rules and files."""

from __future__ import annotations

import graphlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .expressions import Names, Signature, Uses
from .functions import PythonFunction, compile_formula, compile_rule
from .mistakes import Mistakes, Place
from .model import Family, Formula, RuleSpec, StepSpec
from .rewrites import CompiledRewrite, compile_rewrites
from .shadowing import check_shadowing
from .vocabulary import BUILTINS, helper_functions

_Key = TypeVar("_Key", Place, str)


@dataclass(frozen=True)
class CompiledRule:
    spec: RuleSpec
    handlers: list[PythonFunction]


@dataclass(frozen=True)
class CompiledStep:
    spec: StepSpec
    handler: PythonFunction | None


@dataclass(frozen=True)
class CompiledFamily:
    spec: Family
    rules: list[CompiledRule]
    rewrites: list[CompiledRewrite]
    formulas: Mapping[Formula, PythonFunction]  # those of all families that were compiled together
    steps: Sequence[CompiledStep] = ()

    @property
    def functions(self) -> list[PythonFunction]:
        return [
            *(self.formulas[formula] for formula in self.spec.formulas),
            *(handler for rule in self.rules for handler in rule.handlers),
            *(rewrite.function for rewrite in self.rewrites),
            *(step.handler for step in self.steps if step.handler),
        ]

    @property
    def borrowed(self) -> list[Formula]:
        """The formulas of other files that it calls."""
        called = {formula for function in self.functions for formula in function.uses.formulas}
        return sorted(called - set(self.spec.formulas), key=lambda formula: (formula.place.file, formula.name))

    def reached_from(self, functions: Sequence[PythonFunction]) -> list[Uses]:
        """Return what these functions use, and the formulas that they call, however indirectly."""
        reached = [function.uses for function in functions]
        seen: set[Formula] = set()
        for uses in reached:
            for formula in sorted(uses.formulas - seen, key=lambda formula: formula.name):
                seen.add(formula)
                reached.append(self.formulas[formula].uses)
        return reached


def signatures_of(families: Iterable[Family]) -> dict[str, Signature]:
    return {
        name: Signature(len(rule.inputs), tuple(attr.name for attr in rule.attrs), (*rule.required, *rule.skipped))
        for family in families
        for rule in family.rules
        for name in rule.names
    }


def compile_project(families: Sequence[Family], mistakes: Mistakes) -> list[CompiledFamily]:
    rules = {name: rule for family in families for rule in family.rules for name in rule.names}
    sharing = [family for family in families if family.package == "formulas"]
    for formula in (formula for family in sharing for formula in family.formulas):
        if formula.name in helper_functions() or formula.name in BUILTINS:
            mistakes.add(formula.place, f"'{formula.name}' is a helper's name")
    for rewrite in (rewrite for family in families for rewrite in family.rewrites):
        if not rewrite.examples and rewrite.is_whole:
            mistakes.add(rewrite.place, "a rewrite needs 'examples', which are its test")
    compiled = compile_families(families, sharing, signatures_of(families), rules, mistakes)
    imports = {family.spec.file: {formula.place.file for formula in family.borrowed} for family in compiled}
    if cycle := find_cycle(imports):
        mistakes.add(Place(min(cycle), 1), f"these files call one another's formulas: {', '.join(sorted(set(cycle)))}")
    return compiled


def compile_families(
    families: Sequence[Family],
    sharing: Sequence[Family],
    signatures: Mapping[str, Signature],
    rules: Mapping[str, RuleSpec],
    mistakes: Mistakes,
) -> list[CompiledFamily]:
    """Any family may call the formulas of those in `sharing`. `rules` are those that `pd.` reaches among these."""
    shared: dict[str, list[Formula]] = {}
    for formula in (formula for family in sharing for formula in family.formulas):
        shared.setdefault(formula.name, []).append(formula)
    formulas: dict[Formula, PythonFunction] = {}
    compiled = []
    for family in families:
        names = Names({formula.name: formula for formula in family.formulas}, signatures, shared)
        builder = {"handlers": "RuleBuilder", "steps": "RuleBuilder", "formulas": "Any"}.get(family.package, "Builder")
        formulas |= {formula: compile_formula(formula, names, builder, mistakes) for formula in family.formulas}
        own = [CompiledRule(rule, compile_rule(rule, names, mistakes)) for rule in family.rules]
        steps = [CompiledStep(s, compile_rule(s.rule, names, mistakes)[0] if s.outputs else None) for s in family.steps]
        rewrites = compile_rewrites(family.rewrites, names, mistakes)
        compiled.append(CompiledFamily(family, own, rewrites, formulas, steps))
    _check_formulas(compiled, mistakes)
    _check_each_op_once(families, mistakes)
    _check_no_recursion(compiled, rules, mistakes)
    _check_rewrites(compiled, mistakes)
    return compiled


def _check_formulas(families: Sequence[CompiledFamily], mistakes: Mistakes) -> None:
    called = {formula for family in families for function in family.functions for formula in function.uses.formulas}
    for family in families:
        last = {formula.name: formula for formula in family.spec.formulas}
        is_whole = family.spec.is_whole and len(family.rewrites) == sum(len(r.patterns) for r in family.spec.rewrites)
        for formula in family.spec.formulas:
            if last[formula.name] is not formula:
                mistakes.add(formula.place, f"the function '{formula.name}' is already defined")
            elif formula not in called and formula.is_whole and is_whole:
                mistakes.add(formula.place, f"the formula '{formula.name}' is never used")


def _check_each_op_once(families: Sequence[Family], mistakes: Mistakes) -> None:
    first: dict[tuple[str, str], Place] = {}
    for family in families:
        defined = [("op", name, rule.place) for rule in family.rules for name in rule.names]
        defined += [("op", entry.op, entry.place) for entry in family.refused]
        defined += [("step", name, step.rule.place) for step in family.steps for name in step.names]
        defined += [("engine", family.engine.name, family.engine.place)] if family.engine else []
        for what, name, place in defined:
            if (what, name) in first:
                mistakes.add(place, f"the {what} '{name}' is defined twice, first at {first[what, name]}")
            first.setdefault((what, name), place)


def _check_no_recursion(families: Sequence[CompiledFamily], rules: Mapping[str, RuleSpec], mistakes: Mistakes) -> None:
    calls: dict[Place, set[Place]] = {}
    for family in families:
        for function in family.functions:
            callees = calls.setdefault(function.place, set())
            callees.update(formula.place for formula in function.uses.formulas)
            callees.update(rules[name].place for name in function.uses.rules if name in rules)
    if cycle := find_cycle(calls):
        mistakes.add(min(cycle), f"recursion is not allowed: {' -> '.join(map(str, reversed(cycle)))}")


def _check_rewrites(families: Sequence[CompiledFamily], mistakes: Mistakes) -> None:
    tables: dict[tuple[str, str], list[CompiledRewrite]] = {}
    for family in sorted(families, key=lambda family: not family.spec.is_tidying):
        for rewrite in family.rewrites:
            is_of_engine = family.spec.engine and rewrite.spec.section != "user"
            tables.setdefault((rewrite.spec.section, family.spec.file if is_of_engine else ""), []).append(rewrite)
            for uses in family.reached_from([rewrite.function]):
                for name in [*uses.rules, *(f.name for f in uses.functions if f.needs_paddle_op)]:
                    mistakes.add(rewrite.spec.place, f"'{name}' needs a Paddle op, which a rewrite does not have")
    for rewrites in tables.values():
        check_shadowing(rewrites, mistakes)


def find_cycle(edges: Mapping[_Key, Iterable[_Key]]) -> list[_Key]:
    try:
        graphlib.TopologicalSorter({key: sorted(others) for key, others in edges.items()}).prepare()
    except graphlib.CycleError as error:
        return list(error.args[1])
    return []
