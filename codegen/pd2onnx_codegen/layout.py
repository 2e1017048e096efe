"""Print Python expressions within a line width, so that generated code needs no formatter."""

from __future__ import annotations

import ast
import json
from typing import Any

WIDTH = 120
INDENT = "    "


def _with_double_quotes(node: Any) -> Any:
    """Copy a tree, with each plain string as a name that spells it."""
    if isinstance(node, ast.Constant):
        is_plain = isinstance(node.value, str) and node.value.isascii() and node.value.isprintable()
        return ast.Name(json.dumps(node.value)) if is_plain else node
    if isinstance(node, list):
        return [_with_double_quotes(item) for item in node]
    if not isinstance(node, ast.AST) or isinstance(node, ast.Name):
        return node
    return type(node)(**{name: _with_double_quotes(value) for name, value in ast.iter_fields(node)})


def code(tree: ast.expr) -> str:
    return ast.unparse(_with_double_quotes(tree))


def literal(value: object) -> ast.expr:
    """Spell plain data. Text only ever becomes a string constant."""
    if isinstance(value, dict):
        return ast.Dict([literal(key) for key in value], [literal(item) for item in value.values()])
    if isinstance(value, list | tuple):
        return (ast.List if isinstance(value, list) else ast.Tuple)([literal(item) for item in value])
    assert value is None or isinstance(value, str | int | float)
    return ast.Constant(value)


def lay_out(prefix: str, tree: ast.expr, suffix: str = "", depth: int = 0) -> list[str]:
    """Give `prefix`, the expression and `suffix` as lines, split at the outermost brackets if need be."""
    margin = INDENT * depth
    line = f"{margin}{prefix}{code(tree)}{suffix}"
    if len(line) <= WIDTH:
        return [line]
    parts: list[tuple[str, ast.expr]]
    match tree:
        case ast.Call(func=function, args=arguments, keywords=keywords):
            opening, closing = f"{code(function)}(", ")"
            parts = [("", argument) for argument in arguments] + [(f"{k.arg}=", k.value) for k in keywords]
        case ast.List(elts=items) | ast.Tuple(elts=items):
            opening, closing = "[]" if isinstance(tree, ast.List) else "()"
            parts = [("", item) for item in items]
        case ast.Dict(keys=keys, values=values):
            opening, closing = "{", "}"
            parts = [(f"{code(key)}: ", value) for key, value in zip(keys, values, strict=True) if key]
        case ast.IfExp(test=test, body=body, orelse=other) if not any(isinstance(n, ast.IfExp) for n in (test, body)):
            clauses = (("", body), ("if ", test), ("else ", other))
            inner = [line for word, part in clauses for line in lay_out(word, part, "", depth + 1)]
            return [f"{margin}{prefix}(", *inner, f"{margin}){suffix}"]
        case _:
            return [line]
    inner = [line for word, part in parts for line in lay_out(word, part, ",", depth + 1)]
    return [f"{margin}{prefix}{opening}", *inner, f"{margin}{closing}{suffix}"]
