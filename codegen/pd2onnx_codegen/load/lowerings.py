"""The parts that rules, formulas and rewrites share: names, expressions and lowerings."""

from __future__ import annotations

import ast
import re
import warnings
from dataclasses import replace
from typing import Any

from ..document import Node, Reader
from ..mistakes import Place
from ..model import Binding, Expression, Formula, Lowering

MAX_EXPRESSION_LENGTH = 2000

_OUTCOMES = ("emit", "pattern", "refuse", "lower")
LOWERING_KEYS = ("expects", "let", "warn", *_OUTCOMES)
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_SIGNATURE = re.compile(r"([a-z][a-z0-9_]*)\((.*)\)")


class LoweringLoader(Reader):
    def formula(self, signature: str, place: Place, node: Node) -> Formula:
        before = len(self.mistakes)
        match = _SIGNATURE.fullmatch(signature)
        if not match:
            self.mistakes.add(place, f"'{signature}' is not a signature such as name(x, y)")
        parameters = tuple(self.identifier(name, place) for name in match[2].split(",") if name) if match else ()
        if len(set(parameters)) < len(parameters):
            self.mistakes.add(place, "a parameter is declared twice")
        lowering = self.lowering(node)
        return Formula(match[1] if match else "", parameters, place, lowering, len(self.mistakes) == before)

    def identifier(self, text: str, place: Place) -> str:
        name = text.strip()
        if not _NAME.fullmatch(name) or name in ("g", "pd"):
            self.mistakes.add(place, f"'{name}' cannot be used as a name")
        return name

    def lowering(self, node: Node) -> Lowering:
        """Read an expression, a list of branches, or a mapping with `let` and an outcome."""
        if node.text is not None:
            return Lowering(node.place, emit=self.expression(node))
        if node.items is None:
            return self.lowering_of(node.place, self.mapping(node, LOWERING_KEYS))
        if not node.items:
            self.mistakes.add(node.place, "expected at least one branch")
        return Lowering(node.place, branches=tuple(map(self.branch, node.items)))

    def branch(self, node: Node) -> Lowering:
        keys = self.mapping(node, ("when", *LOWERING_KEYS))
        return replace(
            self.lowering_of(node.place, keys), when=self.expression(keys["when"]) if "when" in keys else None
        )

    def lowering_of(self, place: Place, keys: dict[str, Node]) -> Lowering:
        if len(outcomes := [key for key in _OUTCOMES if key in keys]) != 1:
            self.mistakes.add(place, f"expected exactly one of {', '.join(_OUTCOMES)}, not {len(outcomes)}")
        let = keys.get("let")
        return Lowering(
            keys["pattern"].place if "pattern" in keys else place,
            expects=self.expression(keys["expects"]) if "expects" in keys else None,
            let=tuple(self.binding(names, value) for names, value in self.mapping(let).items()),
            warn=self.text(keys.get("warn"), "what is lost"),
            emit=self.expression(keys["emit"]) if "emit" in keys else None,
            pattern=self.text(keys.get("pattern"), "module.function"),
            refuse=self.text(keys.get("refuse"), "a reason"),
            branches=(self.lowering(keys["lower"]),) if "lower" in keys else (),
        )

    def binding(self, names: str, node: Node) -> Binding:
        targets = tuple(self.identifier(name, node.place) for name in names.split(",") if name)
        return Binding(targets, self.expression(node), unpacks="," in names)

    def expression(self, node: Node, form: str = "{}") -> Expression:
        tree: ast.expr = ast.Constant(None)
        if node.text is None:
            self.mistakes.add(node.place, "expected an expression; quote one that starts with [ or {")
        elif len(node.text) > MAX_EXPRESSION_LENGTH:
            self.mistakes.add(node.place, f"the expression is longer than {MAX_EXPRESSION_LENGTH} characters")
        else:
            try:
                with warnings.catch_warnings(action="ignore"):
                    tree = ast.parse(form.format(node.text.strip().replace("\n", " ")), mode="eval").body
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                is_cut = node.text.count("(") > node.text.count(")") and not node.is_quoted
                hint = "; inside { } or [ ] YAML splits at a comma, so quote it" if is_cut else ""
                self.mistakes.add(node.place, f"'{node.text}' is not an expression{hint}")
        return Expression(tree, node.place)

    def examples(self, node: Node | None) -> tuple[tuple[Place, Any], ...]:
        return tuple((item.place, item.literal()) for item in self.sequence(node))
