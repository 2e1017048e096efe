"""A list of rewrites: patterns of ONNX ops, and what replaces them."""

from __future__ import annotations

import ast
from dataclasses import replace

from pd2onnx_runtime.onnx_ops.schemas import OPSETS

from ..document import Node
from ..model import Expression, Lowering, RewriteSpec
from .lowerings import LOWERING_KEYS, LoweringLoader

_COMMON_KEYS = ("match", "when", "because", "examples")


class RewriteLoader(LoweringLoader):
    def rewrites(self, node: Node | None, section: str) -> list[RewriteSpec]:
        return [self.rewrite(item, section) for item in self.sequence(node)]

    def rewrite(self, node: Node, section: str) -> RewriteSpec:
        before = len(self.mistakes)
        own_keys = {"lacks": (), "expansion": (*LOWERING_KEYS, "below", "always")}.get(section, LOWERING_KEYS)
        keys = self.mapping(node, (*_COMMON_KEYS, *own_keys))
        if section == "lacks":
            lowering = Lowering(node.place, emit=Expression(ast.Constant(True), node.place))
        else:
            lowering = self.lowering_of(node.place, keys)
        lowering = replace(lowering, when=self.expression(keys["when"]) if "when" in keys else None)
        match = keys.get("match")
        alternatives = [] if match is None else [match] if match.items is None else match.items
        if not alternatives and node.entries is not None:
            self.mistakes.add(node.place, "a rewrite needs 'match'")
        return RewriteSpec(
            section,
            node.place,
            tuple(self.expression(item, "({})") for item in alternatives),  # in brackets, `y := ...` is an expression
            lowering,
            self.text(keys.get("because"), "a reason"),
            self.below(keys),
            self.examples(keys.get("examples")),
            is_whole=len(self.mistakes) == before,
        )

    def below(self, keys: dict[str, Node]) -> int:
        if "always" in keys:
            if keys["always"].literal() is not True or "below" in keys:
                self.mistakes.add(keys["always"].place, "write either 'always: true' or 'below'")
            return OPSETS.stop
        if "below" not in keys:
            return 0
        if (opset := keys["below"].literal()) not in OPSETS[1:]:
            self.mistakes.add(keys["below"].place, f"expected an opset from {OPSETS[1]} to {OPSETS[-1]}")
            return 0
        return int(opset)
