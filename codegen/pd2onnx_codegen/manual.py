"""The reference pages that the specs and the helpers determine."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from typing import NamedTuple

from .check import CompiledFamily, CompiledRule
from .render import templates
from .vocabulary import Function, helper_functions


class OperatorRow(NamedTuple):
    names: tuple[str, ...]
    lowering: str
    limits: str
    is_pure: bool


def render_operators(families: Sequence[CompiledFamily]) -> str:
    sections = {
        family.spec.file: sorted(_row(family, rule) for rule in family.rules) for family in families if family.rules
    }
    refused: dict[str, list[str]] = {}
    for entry in (entry for family in families for entry in family.spec.refused):
        refused.setdefault(entry.reason, []).append(entry.op)
    rows = [row for section in sections.values() for row in section]
    template = templates().get_template("operators.md.j2")
    return template.render(
        sections=sections,
        refused=refused,
        supported=sum(len(row.names) for row in rows),
        pure=sum(len(row.names) for row in rows if row.is_pure),
    )


def render_helpers() -> str:
    modules: dict[str, list[tuple[str, str]]] = {}
    for helper in helper_functions().values():
        modules.setdefault(helper.module, []).append((_call_form(helper), helper.summary))
    return templates().get_template("helpers.md.j2").render(modules=modules)


def _call_form(helper: Function) -> str:
    parameters = list(helper.signature.parameters.values())[helper.takes_builder :]
    bare = inspect.Signature([parameter.replace(annotation=inspect.Parameter.empty) for parameter in parameters])
    return f"{helper.name}{bare}"


def _row(family: CompiledFamily, rule: CompiledRule) -> OperatorRow:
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
    return OperatorRow(spec.names, lowering, "; ".join(dict.fromkeys(limits)).replace("|", "\\|"), not patterns)
