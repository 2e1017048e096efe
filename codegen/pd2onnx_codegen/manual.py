"""The reference pages that the specs and the helpers determine."""

from __future__ import annotations

import ast
import inspect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from pd2onnx_runtime.paddle.read.legacy.mapping import LegacyTable

from .check import CompiledFamily, CompiledRule
from .expressions import Uses
from .patterns import OPERATORS
from .render import templates
from .vocabulary import PUBLIC_HELPERS, Function, helper_functions

# The last six stand for different ops in different dtypes.
_OPERATOR_NAMES = OPERATORS | {
    ast.BitAnd: "`&`", ast.BitOr: "`\\|`", ast.BitXor: "`^`", ast.Invert: "`~`", ast.FloorDiv: "`//`", ast.Mod: "`%`",
}  # fmt: skip


class Medium(Enum):
    """How much hand-written Python a rule needs."""

    YAML = "YAML"
    HELPERS = "YAML, internal helpers"
    PATTERN = "Python"


class OperatorRow(NamedTuple):
    names: tuple[str, ...]
    lowering: str
    limits: str
    medium: Medium
    legacy_names: tuple[str, ...]


def render_operators(families: Sequence[CompiledFamily], legacy: LegacyTable) -> str:
    own_uses = {name: f.reached_from(rule.handlers) for f in families for rule in f.rules for name in rule.spec.names}
    legacy_names = _legacy_names(own_uses, legacy)
    sections = {
        family.spec.file: sorted(_row(family, rule, own_uses, legacy_names) for rule in family.rules)
        for family in families
        if family.rules
    }
    rows = [row for section in sections.values() for row in section if not row.names[0].startswith("legacy.")]
    template = templates().get_template("operators.md.j2")
    return template.render(
        sections=sections,
        refused=_by_reason((entry.op, entry.reason) for family in families for entry in family.spec.refused),
        legacy_refused=_by_reason(legacy.refused.items()),
        legacy_supported=len(legacy.ops),
        supported=sum(len(row.names) for row in rows),
        counts=Counter(row.medium.name for row in rows for _ in row.names),
    )


def _by_reason(refused: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for op, reason in refused:
        groups.setdefault(reason, []).append(op)
    return groups


def _legacy_names(own_uses: Mapping[str, list[Uses]], legacy: LegacyTable) -> dict[str, set[str]]:
    """Find the legacy ops that reach each op, directly or through a legacy rule."""
    callees = {
        name: {op for uses in reached for op in uses.rules}
        for name, reached in own_uses.items()
        if name.startswith("legacy.")
    }
    names: dict[str, set[str]] = {}
    for op, mapping in legacy.ops.items():
        for target in (name for case in mapping.cases for name in (case.target, *callees.get(case.target, ()))):
            names.setdefault(target, set()).add(op)
    return names


def render_helpers() -> str:
    stable: list[tuple[str, str]] = []
    internal: list[tuple[str, str]] = []
    for helper in helper_functions().values():
        (stable if helper.name in PUBLIC_HELPERS else internal).append((_call_form(helper), helper.summary))
    return templates().get_template("helpers.md.j2").render(stable=sorted(stable), internal=sorted(internal))


def _call_form(helper: Function) -> str:
    parameters = list(helper.signature.parameters.values())[helper.takes_builder :]
    bare = inspect.Signature([parameter.replace(annotation=inspect.Parameter.empty) for parameter in parameters])
    return f"{helper.name}{bare}"


def _functions_reached(op: str, own_uses: Mapping[str, list[Uses]]) -> set[Function]:
    """Find the helpers and patterns that an op's rule calls: itself, through formulas, or through other rules."""
    callees = {callee for uses in own_uses[op] for callee in uses.rules}
    own = {function for uses in own_uses[op] for function in uses.functions}
    return own.union(*(_functions_reached(callee, own_uses) for callee in callees))


def _medium(functions: set[Function]) -> Medium:
    if any(function.package == "patterns" for function in functions):
        return Medium.PATTERN
    return Medium.YAML if all(function.name in PUBLIC_HELPERS for function in functions) else Medium.HELPERS


def _lowering(reached: Sequence[Uses]) -> str:
    """Helpers are listed only where they do the work alone, or with operators."""
    ops = {op for uses in reached for op in uses.onnx_ops}
    operators = {_OPERATOR_NAMES[kind] for uses in reached for kind in uses.operators if kind in _OPERATOR_NAMES}
    functions = {function for uses in reached for function in uses.functions}
    rules = sorted({f"`{op}`" for uses in reached for op in uses.rules})
    patterns = sorted(f"pattern `{f.module}.{f.name}`" for f in functions if f.package == "patterns")
    helpers = [] if ops or rules or patterns else sorted(f"`{f.name}()`" for f in functions)
    return ", ".join([*sorted(ops | operators), *rules, *patterns, *helpers])


def _row(
    family: CompiledFamily,
    rule: CompiledRule,
    own_uses: Mapping[str, list[Uses]],
    legacy_names: Mapping[str, set[str]],
) -> OperatorRow:
    spec = rule.spec
    reached = own_uses[spec.names[0]]
    constant = [f"`{p.name}`" for p in spec.inputs if str(p.kind).split()[-1] in ("int", "ints", "float", "floats")]
    limits = [
        *([" ".join(spec.limits.split())] if spec.limits else []),
        *([f"constant {', '.join(constant)}"] if constant else []),
        *(f"`{name}` must be {' or '.join(map(str, values))}" for name, values in spec.required.items()),
        *(f"refused: {reason}" for uses in reached for reason in uses.refusals),
        *(f"warns: {loss}" for uses in reached for loss in uses.warnings),
    ]
    # The second handler is for complex operands, and some ops take no others.
    lowering = _lowering(family.reached_from(rule.handlers[:1])) or _lowering(reached) or "No op of its own"
    remarks = "; ".join(dict.fromkeys(limits)).replace("|", "\\|")
    old_names = sorted({old for name in spec.names for old in legacy_names.get(name, ())})
    medium = _medium(_functions_reached(spec.names[0], own_uses))
    return OperatorRow(spec.names, lowering, remarks, medium, tuple(old_names))
