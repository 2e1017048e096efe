"""The reference pages that the specs and the helpers determine."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pd2onnx_runtime.paddle.read.legacy.mapping import LegacyTable

from .check import CompiledFamily, CompiledRule
from .render import templates
from .vocabulary import PUBLIC_HELPERS, Function, helper_functions


class OperatorRow(NamedTuple):
    names: tuple[str, ...]
    lowering: str
    limits: str
    is_pure: bool
    legacy_names: tuple[str, ...]


def render_operators(families: Sequence[CompiledFamily], legacy: LegacyTable) -> str:
    legacy_names = _legacy_names(families, legacy)
    sections = {
        family.spec.file: sorted(_row(family, rule, legacy_names) for rule in family.rules)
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
        pure=sum(len(row.names) for row in rows if row.is_pure),
    )


def _by_reason(refused: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for op, reason in refused:
        groups.setdefault(reason, []).append(op)
    return groups


def _legacy_names(families: Sequence[CompiledFamily], legacy: LegacyTable) -> dict[str, set[str]]:
    """Find the legacy ops that reach each op, directly or through a legacy rule."""
    callees = {
        name: {op for uses in family.reached_from(rule.handlers) for op in uses.rules}
        for family in families
        for rule in family.rules
        for name in rule.spec.names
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


def _row(family: CompiledFamily, rule: CompiledRule, legacy_names: Mapping[str, set[str]]) -> OperatorRow:
    reached = family.reached_from(rule.handlers)
    patterns = {f"{f.module}.{f.name}" for uses in reached for f in uses.functions if f.package == "patterns"}
    steps = [
        *sorted({op for uses in reached for op in uses.onnx_ops}),
        *(f"`{op}`" for op in sorted({op for uses in reached for op in uses.rules})),
        *(f"pattern `{pattern}`" for pattern in sorted(patterns)),
    ]
    helpers = sorted({f"`{f.name}()`" for uses in reached for f in uses.functions})
    spec = rule.spec
    constant = [f"`{p.name}`" for p in spec.inputs if str(p.kind).split()[-1] in ("int", "ints", "float", "floats")]
    limits = [
        *([spec.limits] if spec.limits else []),
        *([f"constant {', '.join(constant)}"] if constant else []),
        *(f"`{name}` must be {' or '.join(map(str, values))}" for name, values in spec.required.items()),
        *(f"refused: {reason}" for uses in reached for reason in uses.refusals),
        *(f"warns: {loss}" for uses in reached for loss in uses.warnings),
    ]
    lowering = ", ".join(steps or helpers) or "operators, or none"
    remarks = "; ".join(dict.fromkeys(limits)).replace("|", "\\|")
    old_names = sorted({old for name in spec.names for old in legacy_names.get(name, ())})
    return OperatorRow(spec.names, lowering, remarks, not patterns, tuple(old_names))
