"""The rule of a Paddle op."""

from __future__ import annotations

import ast
import re
from dataclasses import replace
from typing import Any

from pd2onnx_runtime.paddle.rules.attributes import ATTRIBUTE_NAME, ATTRIBUTE_TYPES, parameter_name
from pd2onnx_runtime.paddle.rules.operands import OPERAND_KINDS

from ..document import Node
from ..mistakes import Place, unknown
from ..model import Expression, Lowering, Parameter, RuleSpec
from .lowerings import LOWERING_KEYS, LoweringLoader

_RULE_KEYS = (
    *("also", "inputs", "attrs", "require", "skip", "onnx", "domain", "rename", *LOWERING_KEYS),
    *("complex", "parts", "in_place", "mutates", "misrecorded", "limits", "examples"),
)
_OPERAND_KINDS = ("optional", *OPERAND_KINDS, *(f"optional {kind}" for kind in OPERAND_KINDS if kind != "unused"))
_OP_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")


class RuleLoader(LoweringLoader):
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
            for old in (old for old in renames if old not in declared):
                attrs += (Parameter(self.attribute_name(old, keys["rename"].place), "any", keys["rename"].place),)
            lowering = self.plain_mapping(keys, inputs, renames)
        else:
            for key in keys.keys() & {"rename", "domain"}:
                self.mistakes.add(keys[key].place, f"'{key}' goes with 'onnx'")
            lowering = self.lowering_of(place, keys)
        required = {name: choices(value) for name, value in self.mapping(keys.get("require")).items()}
        skipped = self.reasons(keys.get("skip"))
        declared_names = [*(parameter.name for parameter in inputs + attrs), *required, *skipped]
        variables = [parameter_name(parameter.name) for parameter in inputs + attrs]
        for name in declared_names:
            if declared_names.count(name) > 1 or variables.count(parameter_name(name)) > 1:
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
            self.examples(keys.get("examples")),
            is_whole=len(self.mistakes) == before,
        )

    def parameters(self, node: Node | None, default: str, kinds: tuple[str, ...]) -> tuple[Parameter, ...]:
        """Read `[x, axis: int]`."""
        parameters, checked = [], self.identifier if default == "tensor" else self.attribute_name
        for item in self.sequence(node):
            if item.entries is None:
                parameters.append(Parameter(checked(self.text(item, "a name"), item.place), default, item.place))
            for name, kind in (item.entries or {}).items():
                if kind.items is None or default == "tensor":
                    if (chosen := self.text(kind, "a type")) not in kinds:
                        self.mistakes.add(kind.place, unknown("type", chosen, kinds))
                    parameters.append(Parameter(checked(name, item.place), chosen, item.place))
                else:
                    parameters.append(Parameter(checked(name, item.place), choices(kind), item.place))
        return tuple(parameters)

    def attribute_name(self, text: str, place: Place) -> str:
        """A spec cannot choose an attribute's name, so it may be one that a variable could not have."""
        return text.strip() if ATTRIBUTE_NAME.fullmatch(text.strip()) else self.identifier(text, place)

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
        for key in keys.keys() & LOWERING_KEYS:
            self.mistakes.add(keys[key].place, f"'{key}' does not go with 'onnx'")
        op = self.text(keys["onnx"], "an ONNX op")
        arguments: list[ast.expr] = [ast.Name(parameter_name(p.name)) for p in inputs if p.kind != "unused"]
        keywords = [ast.keyword(new, ast.Name(parameter_name(old))) for old, new in renames.items()]
        for name in renames.values():
            self.identifier(name, place)
        if "domain" in keys:
            kinds = [str(p.kind) for p in inputs if p.kind != "unused"]
            arguments = [_spread(a) if kind.endswith("list") else a for a, kind in zip(arguments, kinds, strict=True)]
            op, arguments = (
                "custom",
                [ast.Constant(self.text(keys["domain"], "a domain")), ast.Constant(op), *arguments],
            )
        elif op and not op[0].isupper():
            self.mistakes.add(place, f"unknown ONNX op '{op}'")
        return Lowering(place, emit=Expression(ast.Call(ast.Name(op or "Identity"), arguments, keywords), place))


def _spread(members: ast.expr) -> ast.expr:
    """Each tensor of a list is an input of its own; an optional list that is left out has none."""
    return ast.Starred(ast.BoolOp(ast.Or(), [members, ast.List([])]))


def choices(node: Node) -> tuple[Any, ...]:
    return tuple(item.literal() for item in node.items) if node.items else (node.literal(),)
