"""Specs as the checker and the templates see them."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Any

from .mistakes import Place


@dataclass(frozen=True)
class Expression:
    tree: ast.expr
    place: Place


@dataclass(frozen=True)
class Binding:
    names: tuple[str, ...]
    value: Expression
    unpacks: bool


@dataclass(frozen=True)
class Lowering:
    """If the guard holds: bind names, then do exactly one of emit, pattern, refuse or choose among branches."""

    place: Place
    when: Expression | None = None
    expects: Expression | None = None
    let: tuple[Binding, ...] = ()
    warn: str = ""
    emit: Expression | None = None
    pattern: str = ""
    refuse: str = ""
    branches: tuple[Lowering, ...] = ()


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str | tuple[Any, ...]  # a tuple lists the values that an attribute may have
    place: Place


@dataclass(frozen=True)
class RuleSpec:
    names: tuple[str, ...]  # the op, then those that share its rule
    place: Place
    inputs: tuple[Parameter, ...]
    attrs: tuple[Parameter, ...]
    required: dict[str, tuple[Any, ...]]
    skipped: dict[str, str]
    lowering: Lowering
    complex_lowering: Lowering | None
    parts: tuple[str, ...]
    in_place: str | None
    always_in_place: bool
    misrecorded: str
    limits: str
    examples: tuple[tuple[Place, Any], ...]
    is_whole: bool  # false if loading found a mistake, which later checks would only echo


@dataclass(frozen=True)
class StepSpec:
    names: tuple[str, ...]
    rule: RuleSpec  # it compiles as an op's rule does
    inputs: dict[str, bool]  # each with whether it is optional
    outputs: tuple[str, ...]
    attrs: dict[str, str | tuple[Any, ...]]
    defaults: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Formula:
    name: str
    parameters: tuple[str, ...]
    place: Place
    lowering: Lowering
    is_whole: bool


@dataclass(frozen=True)
class Refused:
    op: str  # may be a glob
    reason: str
    place: Place


@dataclass(frozen=True)
class RewriteSpec:
    section: str  # what it is for: a key of `vocabulary.SITE_NAMES`
    place: Place
    patterns: tuple[Expression, ...]  # alternatives
    lowering: Lowering
    because: str
    below: int  # an expansion is also used below this opset, where the op itself exists
    examples: tuple[tuple[Place, Any], ...]
    is_whole: bool


@dataclass(frozen=True)
class EngineSpec:
    name: str
    place: Place
    base: str  # the engine that it starts from, if any
    settings: dict[str, Any]
    workarounds: tuple[str, ...]
    probed: dict[str, tuple[dict[str, str], ...]] | None  # for each op, the alternatives of which one must accept it
    ops: dict[str, tuple[dict[str, str], ...]]  # the same, by hand


@dataclass(frozen=True)
class Family:
    """One spec file."""

    package: str  # the generated package that it goes to; empty for a user's file
    name: str
    file: str
    rules: tuple[RuleSpec, ...]
    formulas: tuple[Formula, ...]
    refused: tuple[Refused, ...]
    bookkeeping: dict[str, str]
    rewrites: tuple[RewriteSpec, ...]
    is_tidying: bool
    engine: EngineSpec | None
    steps: tuple[StepSpec, ...] = ()

    @property
    def is_whole(self) -> bool:
        rules = (*self.rules, *(step.rule for step in self.steps))
        return all(rule.is_whole for rule in rules) and all(rewrite.is_whole for rewrite in self.rewrites)
