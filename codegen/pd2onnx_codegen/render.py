"""Compiled families to the text of the generated files."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import jinja2

from .check import CompiledFamily, CompiledRule
from .layout import code, lay_out, literal
from .legacy import CompiledLegacy

_RUNTIME_IMPORTS = {
    "pd2onnx_runtime.base.errors": ("Refusal",),
    "pd2onnx_runtime.graph": ("Size", "Value"),
    "pd2onnx_runtime.base": ("checked as _checked",),
    "pd2onnx_runtime.base.checked": ("range", "zip"),
    "pd2onnx_runtime.paddle.rules.builder": ("RuleBuilder",),
    "pd2onnx_runtime.paddle.rules.table": ("Results", "Rule"),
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


def render_handlers(family: CompiledFamily) -> str:
    lines = [line for function in family.functions for line in function.signature + function.body]
    words = set(re.findall(r"\w+", re.sub(r'"(?:\\.|[^"\\])*"', "", "\n".join(lines)))) | {"Rule"}
    imports = {
        (module, ", ".join(name for name in names if name.split()[-1] in words))
        for module, names in _RUNTIME_IMPORTS.items()
    }
    imports |= {
        (f"pd2onnx_runtime.{used.package}", f"{used.module} as {used.alias}")
        for function in family.functions
        for used in function.uses.functions
    }
    template = templates().get_template("handlers.py.j2")
    return template.render(
        family=family,
        words=words,
        imports=sorted(entry for entry in imports if entry[1]),
        entries=[line for rule in family.rules for line in _table_entry(rule)],
        aliases=[(name, rule.spec.names[0]) for rule in family.rules for name in rule.spec.names[1:]],
    )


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


def _constructor(record: Any) -> ast.expr:
    """Spell a `LegacyOp` or a `Case`, without the fields that have their defaults."""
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
