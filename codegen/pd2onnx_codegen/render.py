"""Compiled families to the text of the generated files."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import jinja2

from pd2onnx_runtime.paddle.rules.changes import History

from .check import CompiledFamily, CompiledRule, CompiledStep
from .expressions import formula_name
from .layout import INDENT, WIDTH, code, lay_out, literal
from .legacy import CompiledLegacy
from .load.engines import ENGINE_SECTIONS
from .model import Family
from .rewrites import CompiledRewrite

# Where each name comes from that generated code may need.
_IMPORTS = {
    "_checked": ("base", "checked as _checked"),
    "range": ("base.checked", "range"),
    "zip": ("base.checked", "zip"),
    "Refusal": ("base.errors", "Refusal"),
    "EngineFile": ("fit.engine", "EngineFile"),
    "FitSite": ("fit.site", "FitSite"),
    **{name: ("graph", name) for name in ("Builder", "Size", "Value")},
    "_match": ("graph", "matching as _match"),
    **{name: ("graph.site", name) for name in ("Rewrite", "Site")},
    "RuleBuilder": ("paddle.rules.builder", "RuleBuilder"),
    **{name: ("paddle.rules.table", name) for name in ("Results", "Rule")},
    "Step": ("processing.step", "Step"),
}


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pd2onnx_codegen"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["python"] = lambda value: code(literal(value))
    environment.filters["docstring"] = lambda value: json.dumps(str(value))[1:-1]
    return environment


def render_module(family: CompiledFamily, project: Sequence[CompiledFamily] = ()) -> str:
    """Formulas of other files are imported from the project's modules; without a project they are left undefined."""
    spec = family.spec
    needs = {name for function in family.functions for name in function.uses.runtime}
    needs = (needs if family.rules else needs - {"Rule"}) | ({"Step"} if family.steps else set())
    needs |= {name for name, is_needed in (("Rewrite", family.rewrites), ("EngineFile", spec.engine)) if is_needed}
    imported = [_IMPORTS[name] for name in needs & _IMPORTS.keys()]
    imported += [(f.package, f"{f.module} as {f.alias}") for each in family.functions for f in each.uses.functions]
    homes = {other.spec.file: "." * (1 + (spec.package != "formulas")) + _home(other, spec) for other in project}
    return (
        templates()
        .get_template("module.py.j2")
        .render(
            family=family,
            needs=needs,
            imports=_import_lines((f"pd2onnx_runtime.{module}", name) for module, name in imported),
            borrowed=_import_lines((homes[f.place.file], formula_name(f)) for f in family.borrowed if project),
            rules=[line for rule in family.rules for line in _table_entry(rule)],
            aliases=[(name, rule.spec.names[0]) for rule in family.rules for name in rule.spec.names[1:]],
            tables=_rewrite_tables(family) + _step_table(family.steps),
        )
    )


def _home(family: CompiledFamily, reader: Family) -> str:
    return family.spec.name if reader.package == "formulas" else f"formulas.{family.spec.name}"


def _import_lines(imported: Iterable[tuple[str, str]]) -> list[str]:
    """In ruff's order: a module's plain names share a line, and each renamed one has its own."""
    groups: dict[tuple[str, str], list[str]] = {}
    for module, name in sorted(set(imported)):
        groups.setdefault((module, name if " as " in name else ""), []).append(name)
    lines = []
    for (module, _), names in sorted(groups.items()):
        line = f"from {module} import {', '.join(names)}"
        lines += [line] if len(line) <= WIDTH else [f"from {module} import (", *(f"{INDENT}{n}," for n in names), ")"]
    return lines


def _rewrite_tables(family: CompiledFamily) -> list[str]:
    engine, own = family.spec.engine, ENGINE_SECTIONS.values()
    plain = [rewrite for rewrite in family.rewrites if rewrite.spec.section not in own]
    lines = lay_out("REWRITES = ", _dispatch(plain)) if plain else []
    if engine:
        fields = {"base": literal(engine.base), "settings": literal(engine.settings)}
        lists = {key: [r for r in family.rewrites if r.spec.section == kind] for key, kind in ENGINE_SECTIONS.items()}
        used = {key: _dispatch(rewrites) for key, rewrites in lists.items() if rewrites}
        fields["rewrite_lists"] = ast.Dict([*map(literal, used)], [*used.values()])
        fields |= {
            "workarounds": literal(engine.workarounds),
            "ops": literal(engine.ops),
            "probed": literal(engine.probed),
        }
        keywords = [ast.keyword(name, value) for name, value in fields.items()]
        lines += lay_out("ENGINE = ", ast.Call(ast.Name("EngineFile"), [literal(engine.name)], keywords))
    return lines


def _step_table(steps: Sequence[CompiledStep]) -> list[str]:
    entries = {}
    for step in steps:
        spec = step.spec
        fields = {"inputs": spec.inputs, "outputs": spec.outputs, "attrs": spec.attrs, "defaults": spec.defaults}
        fields |= {"required": spec.rule.required, "skipped": tuple(spec.rule.skipped)}
        arguments = [ast.Name(step.handler.name) if step.handler else literal(None), literal(str(spec.rule.place))]
        keywords = [ast.keyword(name, literal(value)) for name, value in fields.items() if value]
        entries[spec.names] = ast.Call(ast.Name("Step"), arguments, keywords)
    table = ast.Dict([literal(names[0]) for names in entries], [*entries.values()])
    aliases = [(code(literal(name)), code(literal(names[0]))) for names in entries for name in names[1:]]
    return lay_out("STEPS = ", table) + [f"STEPS[{alias}] = STEPS[{name}]" for alias, name in aliases] if steps else []


def _dispatch(rewrites: Sequence[CompiledRewrite]) -> ast.expr:
    """A table from each root op to its rewrites, so that a node costs only the rules that can match it."""
    by_op: dict[str, list[ast.expr]] = {}
    for rewrite in rewrites:
        spec = rewrite.spec
        facts: dict[str, object] = {"because": spec.because if spec.section == "lacks" else "", "below": spec.below}
        if spec.section in ("optimization", "fusion", "speedup"):
            facts["makers"] = rewrite.pattern.makers
        keywords = [ast.keyword(name, literal(value)) for name, value in facts.items() if value]
        entry = ast.Call(ast.Name("Rewrite"), [ast.Name(rewrite.function.name), literal(str(spec.place))], keywords)
        by_op.setdefault(rewrite.pattern.op, []).append(entry)
    return ast.Dict([literal(op) for op in by_op], [ast.List(entries) for entries in by_op.values()])


def render_rewrite_lookup(families: Sequence[CompiledFamily]) -> str:
    expansions: dict[str, dict[str, int]] = {}
    for family in families:
        for rewrite in family.rewrites if family.spec.package == "expansions" else ():
            files = expansions.setdefault(rewrite.pattern.op, {})
            files[family.spec.name] = max(rewrite.spec.below, files.get(family.spec.name, 0))
    specs = [family.spec for family in families]
    optimizations = [spec for spec in specs if spec.package == "optimizations"]
    return (
        templates()
        .get_template("rewrite_lookup.py.j2")
        .render(
            tidying=[spec.name for spec in optimizations if spec.is_tidying],
            fusions=[spec.name for spec in optimizations if not spec.is_tidying],
            expansions=sorted(expansions.items()),
            engines=sorted((spec.engine.name, spec.name) for spec in specs if spec.engine),
        )
    )


def render_step_lookup(families: Sequence[CompiledFamily]) -> str:
    files = [family.spec.name for family in families if family.steps]
    return templates().get_template("step_lookup.py.j2").render(files=files)


def render_lookup(families: Sequence[CompiledFamily]) -> str:
    specs = [family.spec for family in families]
    template = templates().get_template("op_type_lookup.py.j2")
    return template.render(
        families=sorted((name, spec.name) for spec in specs for rule in spec.rules for name in rule.names),
        refused=[entry for spec in specs for entry in spec.refused],
        bookkeeping=sorted(name for spec in specs for name in spec.bookkeeping),
    )


def render_legacy(legacy: CompiledLegacy) -> str:
    entries, place = [], None
    for op, mapping in legacy.table.ops.items():
        if legacy.places[op] != place:
            place = legacy.places[op]
            entries.append(f"        # {place}")
        entries += lay_out(f"{code(literal(op))}: ", _constructor(mapping), ",", depth=2)
    sections = {name: value for name, value in legacy.table._asdict().items() if name != "ops"}
    lines = [line for name, value in sections.items() for line in lay_out(f"{name}=", literal(value), ",", depth=1)]
    return templates().get_template("legacy_ops.py.j2").render(entries=entries, sections=lines)


def render_history(history: History) -> str:
    entries = []
    for op, change in history.changes.items():
        entries += lay_out(f"{code(literal(op))}: ", _constructor(change), ",", depth=2)
    sections = {name: value for name, value in history._asdict().items() if name != "changes"}
    lines = [line for name, value in sections.items() for line in lay_out(f"{name}=", literal(value), ",", depth=1)]
    return templates().get_template("history.py.j2").render(entries=entries, sections=lines)


def _constructor(record: Any) -> ast.expr:
    """Spell a `LegacyOp`, a `Case` or a `Change`, without the fields that have their defaults."""
    (_, first), *others = record._asdict().items()
    argument = ast.Tuple([_constructor(case) for case in first]) if isinstance(first, tuple) else literal(first)
    keywords = [ast.keyword(name, literal(value)) for name, value in others if value]
    return ast.Call(ast.Name(type(record).__name__), [argument], keywords)


def _table_entry(rule: CompiledRule) -> list[str]:
    spec = rule.spec
    fields = {
        "attrs": {attr.name: attr.kind for attr in spec.attrs},
        "required": spec.required,
        "skipped": tuple(spec.skipped),
        "parts": spec.parts,
        "in_place": spec.in_place,
        "always_in_place": spec.always_in_place,
        "is_misrecorded": bool(spec.misrecorded),
    }
    keywords = [ast.keyword(name, literal(value)) for name, value in fields.items() if value]
    keywords += [ast.keyword("complex_handler", ast.Name(handler.name)) for handler in rule.handlers[1:]]
    operands = literal({operand.name: operand.kind for operand in spec.inputs})
    arguments = [ast.Name(rule.handlers[0].name), literal(str(spec.place)), operands]
    return lay_out(f"{code(literal(spec.names[0]))}: ", ast.Call(ast.Name("Rule"), arguments, keywords), ",", depth=1)
