"""A rewrite to Python: one loop for each op of its pattern, around the lines of its lowering."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pd2onnx_runtime.onnx_ops import KERNELS

from .expressions import Names, call_function
from .functions import BodyWriter, PythonFunction
from .layout import INDENT, lay_out, literal
from .mistakes import Mistakes, unknown
from .model import Expression, Lowering, RewriteSpec
from .patterns import Literal, Name, Op, Pattern, parse_pattern
from .vocabulary import RESERVED_IN_REWRITES, SITE_NAMES, expansion_functions


@dataclass(frozen=True)
class CompiledRewrite:
    """A rewrite with several patterns gives one of these for each."""

    spec: RewriteSpec
    pattern: Op
    function: PythonFunction


def compile_rewrites(specs: Sequence[RewriteSpec], names: Names, mistakes: Mistakes) -> list[CompiledRewrite]:
    compiled, counts = [], Counter[str]()
    for spec in specs:
        for expression in spec.patterns if spec.is_whole else ():
            if pattern := parse_pattern(expression, mistakes):
                counts[pattern.op] += 1
                writer = _RewriteWriter(spec, names._replace(site=SITE_NAMES[spec.section]), mistakes)
                function = writer.rewrite(f"{spec.section}_{pattern.op}_{counts[pattern.op]}", pattern, expression)
                compiled.append(CompiledRewrite(spec, pattern, function))
    return compiled


def _call(function: str, *arguments: ast.expr, **keywords: object) -> ast.expr:
    given = [ast.keyword(name, literal(value)) for name, value in keywords.items() if value]
    return ast.Call(ast.Name(function), list(arguments), given)


class _RewriteWriter(BodyWriter):
    def __init__(self, spec: RewriteSpec, names: Names, mistakes: Mistakes) -> None:
        super().__init__(spec.lowering, names, mistakes, is_whole=True)
        self.spec = spec
        self.variables: dict[str, bool] = {}
        self.attribute_names: set[str] = set()
        self.temporaries = 0
        self.depth = 1
        self.way_out = "return None"

    def rewrite(self, name: str, pattern: Op, source: Expression) -> PythonFunction:
        if pattern.name != "_":
            self.variables[pattern.name] = True
            self.lines.append(f"{INDENT}{pattern.name}: Any = site.node.outputs[0]")
            self.uses.runtime.add("Any")
        self.match(pattern, "", source)
        for hidden in self.bindings.keys() & RESERVED_IN_REWRITES:
            self.mistakes.add(self.spec.place, f"'{hidden}' cannot be used as a name")
        self.branches([self.spec.lowering], self.variables, self.depth)
        while self.lines[-1].strip() == self.way_out and len(self.lines) > 1 and not self.lines[-2].endswith(":"):
            self.lines.pop()
        if self.depth > 1 or not _is_total(self.spec.lowering):
            self.lines.append(f"{INDENT}return None")
        site = "FitSite" if "has_kernel" in self.names.site else "Site"
        self.uses.runtime.update((site, "Builder", "Any"))
        title = ast.unparse(source.tree).removeprefix("(").removesuffix(")") if pattern.name != "_" else None
        parameters = ["g: Builder", f"site: {site}"]
        return self.function(name, self.spec.place, parameters, "Any", title or ast.unparse(source.tree))

    def match(self, op: Op, subject: str, source: Expression) -> None:
        """Write the loop that takes apart the node being rewritten, or the one that makes `subject`."""
        if op.is_any:
            if subject:
                self.require([_call("_match.is_made_by", ast.Name(subject), literal(op.op), result=op.result)])
            return
        checks: list[ast.expr] = []
        slots, schema = [], KERNELS[op.op].schema
        for index, operand in enumerate(op.inputs):
            is_tensor = schema.input_slot(index).option != "optional" or isinstance(operand, Op)
            slots.append(self.operand(operand, is_tensor, checks, source))
        targets = slots + ([self.bind(op.rest, False, checks, source)] if op.rest else [])
        targets += [self.attribute(value, checks, source) for value in op.attrs.values()]
        for operand, slot in zip(op.inputs, slots, strict=True):
            if isinstance(operand, Literal):
                owner = ast.Name(f"{subject}.node" if subject else "site.node")
                checks.append(_call("_match.holds", ast.Name(slot), self.constant(operand, source), owner))
        head = [ast.Name(subject), literal(op.op)] if subject else [ast.Name("site.node")]
        parts = _call(
            "_match.made_by" if subject else "_match.parts",
            *head,
            *map(literal, (len(op.inputs), *op.attrs)),
            rest=bool(op.rest),
            is_open=op.is_open,
            result=op.result,
        )
        names = ", ".join(targets) if len(targets) > 1 else f"({targets[0]},)" if targets else "_"
        self.lines += lay_out(f"for {names} in ", parts, ":", self.depth)
        self.depth, self.way_out = self.depth + 1, "continue"
        self.require(checks)
        for operand, slot in zip(op.inputs, slots, strict=True):
            if isinstance(operand, Op):
                self.match(operand, slot, source)

    def operand(self, operand: Pattern, is_tensor: bool, checks: list[ast.expr], source: Expression) -> str:
        if isinstance(operand, Literal):
            return self.temporary()
        is_read = isinstance(operand, Op) or operand.is_sole
        if operand.name in self.attribute_names:
            self.mistakes.add(source.place, f"'{operand.name}' names both a tensor and an attribute")
        slot = (
            self.temporary() if is_read and operand.name == "_" else self.bind(operand.name, is_tensor, checks, source)
        )
        if operand.is_sole:
            checks.append(_call("site.sole", ast.Name(slot)))
        return slot

    def attribute(self, value: Name | Literal, checks: list[ast.expr], source: Expression) -> str:
        if isinstance(value, Literal):
            checks.append(_call("_match.same", ast.Name(slot := self.temporary()), self.constant(value, source)))
            return slot
        if value.name in self.variables and value.name not in self.attribute_names:
            self.mistakes.add(source.place, f"'{value.name}' names both a tensor and an attribute")
        self.attribute_names |= {value.name} - {"_"}
        return self.bind(value.name, False, checks, source)

    def bind(self, name: str, is_tensor: bool, checks: list[ast.expr], source: Expression) -> str:
        if name not in self.variables:
            self.variables |= {} if name == "_" else {name: is_tensor}
            return name
        checks.append(_call("_match.same", ast.Name(slot := self.temporary()), ast.Name(name)))
        return slot

    def temporary(self) -> str:
        self.temporaries += 1
        return f"_{self.temporaries}"

    def constant(self, value: Literal, source: Expression) -> ast.expr:
        return self.expression(Expression(value.tree, source.place), {})

    def require(self, checks: list[ast.expr]) -> None:
        self.uses.runtime.add("_match")
        if checks:
            self.lines += lay_out("if ", ast.BoolOp(ast.And(), checks) if checks[1:] else checks[0], ":", self.depth)
            self.depth += 1

    def no_branch(self, depth: int) -> None:
        self.lines.append(INDENT * depth + self.way_out)

    def pattern(self, lowering: Lowering) -> ast.expr:
        function = expansion_functions().get(lowering.pattern) if "has_kernel" in self.names.site else None
        if function is None:
            self.mistakes.add(lowering.place, unknown("pattern", lowering.pattern, expansion_functions()))
            return ast.Constant(None)
        self.uses.functions.add(function)
        return _call("site.hand_to", call_function(function, [], []).func)


def _is_total(lowering: Lowering) -> bool:
    return lowering.when is None and (not lowering.branches or _is_total(lowering.branches[-1]))
