"""A spec file's YAML to the model, strictly: every key is known and every value has its form."""

from __future__ import annotations

import ast
import re
import warnings
from dataclasses import replace
from typing import Any

from pd2onnx_runtime.paddle.rules.attributes import ATTRIBUTE_TYPES, parameter_name
from pd2onnx_runtime.paddle.rules.operands import OPERAND_KINDS

from .document import Node, Reader, load_document
from .mistakes import Mistakes, Place, unknown
from .model import Binding, Expression, Family, Formula, Lowering, Parameter, Refused, RuleSpec

FORMAT_VERSION = 1
MAX_EXPRESSION_LENGTH = 2000

_SECTIONS = ("version", "define", "refused", "bookkeeping")
_OUTCOMES = ("emit", "pattern", "refuse", "lower")
_LOWERING_KEYS = ("expects", "let", "warn", *_OUTCOMES)
_RULE_KEYS = (
    *("also", "inputs", "attrs", "require", "skip", "onnx", "domain", "rename", *_LOWERING_KEYS),
    *("complex", "parts", "in_place", "mutates", "misrecorded", "limits", "examples"),
)
_OPERAND_KINDS = ("optional", *OPERAND_KINDS, *(f"optional {kind}" for kind in OPERAND_KINDS if kind != "unused"))
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_OP_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")
_SIGNATURE = re.compile(r"([a-z][a-z0-9_]*)\((.*)\)")


def load_family(name: str, file: str, content: bytes, mistakes: Mistakes) -> Family:
    loader = _Loader(mistakes)
    root = load_document(file, content, mistakes)
    entries, places = loader.mapping(root), root.key_places if root else {}
    if "version" in entries and (version := entries["version"].literal()) != FORMAT_VERSION:
        mistakes.add(places["version"], f"format version {version!r} is not supported: this release reads version 1")
        entries = {}
    definitions = entries.get("define")
    return Family(
        name,
        file,
        tuple(loader.rule(op, places[op], node) for op, node in entries.items() if op not in _SECTIONS),
        tuple(
            loader.formula(signature, definitions.key_places[signature], node)
            for signature, node in loader.mapping(definitions).items()
            if definitions
        ),
        tuple(
            Refused(loader.text(item, "an op"), reason, item.place)
            for reason, ops in loader.mapping(entries.get("refused")).items()
            for item in loader.sequence(ops)
        ),
        loader.reasons(entries.get("bookkeeping")),
    )


class _Loader(Reader):
    def rule(self, op: str, place: Place, node: Node) -> RuleSpec:
        before = len(self.mistakes)
        keys = self.mapping(node, _RULE_KEYS)
        names = (op, *self.names(keys.get("also")))
        for name in names:
            if not _OP_NAME.fullmatch(name):
                self.mistakes.add(place, f"'{name}' is not an op's name")
        if "inputs" not in keys and node.entries is not None:
            self.mistakes.add(place, "a rule needs 'inputs', even if that is []")
        inputs = self.parameters(keys.get("inputs"), "tensor", _OPERAND_KINDS)
        attrs = self.parameters(keys.get("attrs"), "any", tuple(ATTRIBUTE_TYPES))
        renames = {old: self.text(new, "an ONNX attribute") for old, new in self.mapping(keys.get("rename")).items()}
        if "onnx" in keys:
            declared = {attr.name for attr in attrs}
            attrs += tuple(Parameter(old, "any", keys["rename"].place) for old in renames if old not in declared)
            lowering = self.plain_mapping(keys, inputs, renames)
        else:
            for key in keys.keys() & {"rename", "domain"}:
                self.mistakes.add(keys[key].place, f"'{key}' goes with 'onnx'")
            lowering = self.lowering_of(place, keys)
        required = {name: _choices(value) for name, value in self.mapping(keys.get("require")).items()}
        skipped = self.reasons(keys.get("skip"))
        declared_names = [*(parameter.name for parameter in inputs + attrs), *required, *skipped]
        for name in declared_names:
            if declared_names.count(name) > 1:
                self.mistakes.add(place, f"'{name}' is declared twice")
        complex_lowering = self.lowering(keys["complex"]) if "complex" in keys else None
        return RuleSpec(
            names,
            place,
            inputs,
            attrs,
            required,
            skipped,
            lowering,
            complex_lowering and replace(complex_lowering, expects=complex_lowering.expects or lowering.expects),
            tuple(self.operand(item, inputs) for item in self.sequence(keys.get("parts"))),
            self.operand(target, inputs, "none") if (target := keys.get("mutates", keys.get("in_place"))) else None,
            "mutates" in keys,
            self.text(keys.get("misrecorded"), "a reason"),
            self.text(keys.get("limits")),
            tuple((item.place, item.literal()) for item in self.sequence(keys.get("examples"))),
            is_whole=len(self.mistakes) == before,
        )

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

    def parameters(self, node: Node | None, default: str, kinds: tuple[str, ...]) -> tuple[Parameter, ...]:
        """Read `[x, axis: int]`."""
        parameters = []
        for item in self.sequence(node):
            if item.entries is None:
                parameters.append(
                    Parameter(self.identifier(self.text(item, "a name"), item.place), default, item.place)
                )
            for name, kind in (item.entries or {}).items():
                if kind.items is None or default == "tensor":
                    if (chosen := self.text(kind, "a type")) not in kinds:
                        self.mistakes.add(kind.place, unknown("type", chosen, kinds))
                    parameters.append(Parameter(self.identifier(name, item.place), chosen, item.place))
                else:
                    parameters.append(Parameter(self.identifier(name, item.place), _choices(kind), item.place))
        return tuple(parameters)

    def identifier(self, text: str, place: Place) -> str:
        name = text.strip()
        if not _NAME.fullmatch(name) or name in ("g", "pd"):
            self.mistakes.add(place, f"'{name}' cannot be used as a name")
        return name

    def operand(self, node: Node, inputs: tuple[Parameter, ...], *words: str) -> str:
        known = [*(parameter.name for parameter in inputs), *words]
        if (name := self.text(node, "an operand's name")) not in known:
            self.mistakes.add(node.place, unknown("operand", name, known))
        return name

    def reasons(self, node: Node | None) -> dict[str, str]:
        """Read `{name: reason}`, where one key may list several names."""
        return {
            name.strip(): self.text(reason, f"a reason for skipping '{names}'")
            for names, reason in self.mapping(node).items()
            for name in names.split(",")
        }

    def plain_mapping(self, keys: dict[str, Node], inputs: tuple[Parameter, ...], renames: dict[str, str]) -> Lowering:
        place = keys["onnx"].place
        for key in keys.keys() & _LOWERING_KEYS:
            self.mistakes.add(keys[key].place, f"'{key}' does not go with 'onnx'")
        op = self.text(keys["onnx"], "an ONNX op")
        arguments: list[ast.expr] = [ast.Name(parameter_name(p.name)) for p in inputs if p.kind != "unused"]
        keywords = [ast.keyword(new, ast.Name(parameter_name(old))) for old, new in renames.items()]
        for name in renames.values():
            self.identifier(name, place)
        if "domain" in keys:
            op, arguments = (
                "custom",
                [ast.Constant(self.text(keys["domain"], "a domain")), ast.Constant(op), *arguments],
            )
        elif op and not op[0].isupper():
            self.mistakes.add(place, f"unknown ONNX op '{op}'")
        return Lowering(place, emit=Expression(ast.Call(ast.Name(op or "Identity"), arguments, keywords), place))

    def lowering(self, node: Node) -> Lowering:
        """Read an expression, a list of branches, or a mapping with `let` and an outcome."""
        if node.text is not None:
            return Lowering(node.place, emit=self.expression(node))
        if node.items is None:
            return self.lowering_of(node.place, self.mapping(node, _LOWERING_KEYS))
        if not node.items:
            self.mistakes.add(node.place, "expected at least one branch")
        return Lowering(node.place, branches=tuple(map(self.branch, node.items)))

    def branch(self, node: Node) -> Lowering:
        keys = self.mapping(node, ("when", *_LOWERING_KEYS))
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

    def expression(self, node: Node) -> Expression:
        tree: ast.expr = ast.Constant(None)
        if node.text is None:
            self.mistakes.add(node.place, "expected an expression; quote one that starts with [ or {")
        elif len(node.text) > MAX_EXPRESSION_LENGTH:
            self.mistakes.add(node.place, f"the expression is longer than {MAX_EXPRESSION_LENGTH} characters")
        else:
            try:
                with warnings.catch_warnings(action="ignore"):
                    tree = ast.parse(node.text.strip().replace("\n", " "), mode="eval").body
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                is_cut = node.text.count("(") > node.text.count(")") and not node.is_quoted
                hint = "; inside { } or [ ] YAML splits at a comma, so quote it" if is_cut else ""
                self.mistakes.add(node.place, f"'{node.text}' is not an expression{hint}")
        return Expression(tree, node.place)


def _choices(node: Node) -> tuple[Any, ...]:
    return tuple(item.literal() for item in node.items) if node.items else (node.literal(),)
