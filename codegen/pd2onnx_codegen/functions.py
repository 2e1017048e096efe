"""A rule or a formula to one Python function, checking its names and branches on the way."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pd2onnx_runtime.paddle.rules.attributes import parameter_name

from .expressions import Names, Uses, call_function, formula_name, is_tensor, misfit, translate
from .layout import INDENT, WIDTH, lay_out, literal
from .mistakes import Mistakes, Place, unknown
from .model import Binding, Expression, Formula, Lowering, Parameter, RuleSpec
from .vocabulary import pattern_functions


class _Type(NamedTuple):
    name: str
    is_list: bool = False
    is_optional: bool = False

    def __str__(self) -> str:
        return (f"list[{self.name}]" if self.is_list else self.name) + " | None" * self.is_optional


_NUMBER_TYPES = {
    "int": _Type("int"),
    "ints": _Type("int", is_list=True),
    "float": _Type("float"),
    "floats": _Type("float", is_list=True),
}
_OPERAND_TYPES = {
    **dict.fromkeys(("tensor", "scalar", "array", "sequences", "maybe sequences"), _Type("Value")),
    **dict.fromkeys(("list", "list of sequences"), _Type("Value", is_list=True)),
    "size": _Type("Size"),
    "sizes": _Type("Size", is_list=True),
    **_NUMBER_TYPES,
}
_ATTRIBUTE_TYPES = {
    **dict.fromkeys(("str", "layout", "dtype"), _Type("str")),
    "optional dtype": _Type("str", is_optional=True),
    "strs": _Type("str", is_list=True),
    "bool": _Type("bool"),
    **_NUMBER_TYPES,
}
_TENSOR_KINDS = ("tensor", "scalar", "optional", "sequences")
_NO_BRANCH = "no lowering covers this combination of operands and attributes"


@dataclass(frozen=True)
class PythonFunction:
    name: str
    place: Place
    signature: list[str]
    body: list[str]
    uses: Uses
    title: str = ""


def handler_name(rule: RuleSpec) -> str:
    return f"lower_{rule.names[0].replace('.', '__')}"


def compile_rule(rule: RuleSpec, names: Names, mistakes: Mistakes) -> list[PythonFunction]:
    """Return the rule's handler and, if it has one, its handler for complex operands."""
    operands = [operand for operand in rule.inputs if operand.kind != "unused"]
    variables = {parameter_name(operand.name): operand.kind in _TENSOR_KINDS for operand in operands}
    variables |= {parameter_name(attr.name): False for attr in rule.attrs}
    functions = []
    for lowering, is_complex in ((rule.lowering, False), (rule.complex_lowering, True)):
        if lowering is None:
            continue
        writer = BodyWriter(lowering, names, mistakes, rule.is_whole, operands, rule.attrs)
        writer.lowering(lowering, variables, depth=1)
        parameters = ["g: RuleBuilder", *(writer.parameter(p.name, _operand_type(p, is_complex)) for p in operands)]
        parameters += ["*"] * bool(rule.attrs) + [writer.parameter(p.name, _attribute_type(p)) for p in rule.attrs]
        writer.uses.runtime.update(("RuleBuilder", "Results", "Rule"))
        name = handler_name(rule) + "_of_complex" * is_complex
        functions.append(writer.function(name, rule.place, parameters, "Results"))
    used = {name for function in functions for name in function.uses.variables}
    for what, declared in (("operand", operands), ("attribute", rule.attrs)):
        for parameter in declared:
            if parameter_name(parameter.name) not in used and rule.is_whole:
                fix = "give it the type 'unused'" if what == "operand" else "use it, require a value or skip it"
                mistakes.add(parameter.place, f"the {what} '{parameter.name}' is declared and never used; {fix}")
    return functions


def compile_formula(formula: Formula, names: Names, builder: str, mistakes: Mistakes) -> PythonFunction:
    parameters = [Parameter(name, "any", formula.place) for name in formula.parameters]
    writer = BodyWriter(formula.lowering, names, mistakes, formula.is_whole, parameters)
    variables = dict.fromkeys(map(parameter_name, formula.parameters), False)
    writer.lowering(formula.lowering, variables, depth=1)
    for name in variables.keys() - writer.uses.variables if formula.is_whole else ():
        mistakes.add(formula.place, f"the parameter '{name}' is never used")
    writer.uses.runtime.update(("Any", builder))
    declared = [f"g: {builder}", *(f"{name}: Any" for name in variables)]
    return writer.function(formula_name(formula), formula.place, declared, "Any")


def _operand_type(operand: Parameter, is_complex: bool) -> _Type:
    kind = str(operand.kind)
    plain = _OPERAND_TYPES.get(kind.removeprefix("optional").strip() or "tensor", _Type("Any"))
    if is_complex and plain.name == "Value":
        plain = plain._replace(name="Any")
    return plain._replace(is_optional=kind.startswith("optional") and plain != _Type("Any"))


def _attribute_type(attr: Parameter) -> _Type:
    if isinstance(attr.kind, str):
        return _ATTRIBUTE_TYPES.get(attr.kind, _Type("Any"))
    kinds = {type(choice).__name__ for choice in attr.kind}
    return _Type(kinds.pop() if kinds in ({"str"}, {"int"}, {"bool"}) else "Any")


class BodyWriter:
    """Writes the lines of one function, and notes all that they need."""

    def __init__(
        self,
        root: Lowering,
        names: Names,
        mistakes: Mistakes,
        is_whole: bool,
        operands: Sequence[Parameter] = (),
        attrs: Sequence[Parameter] = (),
    ) -> None:
        self.names, self.mistakes, self.is_whole = names, mistakes, is_whole
        self.operands, self.attrs = operands, attrs
        self.uses = Uses()
        self.lines: list[str] = []
        bindings = list(_bindings(root))
        self.bindings = Counter(parameter_name(name) for binding in bindings for name in binding.names)
        # A name may be a size in one branch and a tensor in the next, so locals are not given narrower types.
        plain = {parameter_name(binding.names[0]) for binding in bindings if not binding.unpacks and binding.names}
        self.typed_in_place = {name for name in plain if self.bindings[name] == 1}

    def parameter(self, name: str, kind: _Type) -> str:
        self.uses.runtime.add(kind.name)
        return f"{parameter_name(name)}: {kind}"

    def function(self, name: str, place: Place, parameters: list[str], returns: str, title: str = "") -> PythonFunction:
        signature = [f"def {name}({', '.join(parameters)}) -> {returns}:"]
        if len(signature[0]) > WIDTH:
            signature = [f"def {name}(", *(f"{INDENT}{parameter}," for parameter in parameters), f") -> {returns}:"]
        declarations = [f"{INDENT}{local}: Any" for local in self.bindings if local not in self.typed_in_place]
        return PythonFunction(name, place, signature, declarations + self.lines, self.uses, title)

    def lowering(self, lowering: Lowering, variables: dict[str, bool], depth: int) -> None:
        variables = dict(variables)
        if lowering.expects:
            self.expectations(lowering.expects, variables, depth)
        for binding in lowering.let:
            value = self.expression(binding.value, variables)
            self.uses.runtime.add("Any")
            if binding.unpacks:
                self.uses.runtime.add("_checked")
                value = ast.Call(ast.Name("_checked.exactly"), [ast.Constant(len(binding.names)), value], [])
            for name in map(parameter_name, binding.names):
                if name in variables:
                    self.mistakes.add(binding.value.place, f"'{name}' is already defined")
                variables[name] = not binding.unpacks and is_tensor(binding.value.tree, variables)
                self.uses.variables.discard(name)
            targets = ", ".join(map(parameter_name, binding.names)) + "," * (
                binding.unpacks and len(binding.names) == 1
            )
            self.lines += lay_out(
                f"{targets}: Any = " if targets in self.typed_in_place else f"{targets} = ", value, depth=depth
            )
        if lowering.warn:
            self.uses.warnings.append(lowering.warn)
            self.lines += lay_out("", ast.Call(ast.Name("g.warn"), [literal(lowering.warn)], []), depth=depth)
        self.outcome(lowering, variables, depth)
        for binding in lowering.let:
            if self.is_whole and self.uses.variables.isdisjoint(map(parameter_name, binding.names)):
                self.mistakes.add(binding.value.place, f"'{', '.join(binding.names)}' is defined and never used")

    def expectations(self, expects: Expression, variables: dict[str, bool], depth: int) -> None:
        for term in _terms(expects.tree):
            condition = self.expression(Expression(term, expects.place), variables)
            self.lines += lay_out("if ", ast.UnaryOp(ast.Not(), condition), ":", depth)
            self.refuse(f"it is malformed: expected {ast.unparse(term)}", depth + 1)

    def outcome(self, lowering: Lowering, variables: dict[str, bool], depth: int) -> None:
        if lowering.emit:
            self.lines += lay_out("return ", self.expression(lowering.emit, variables), depth=depth)
        elif lowering.pattern:
            self.lines += lay_out("return ", self.pattern(lowering), depth=depth)
        elif lowering.branches:
            self.branches(lowering.branches, variables, depth)
        else:
            self.uses.refusals.append(lowering.refuse)
            self.refuse(lowering.refuse, depth)

    def branches(self, branches: Sequence[Lowering], variables: dict[str, bool], depth: int) -> None:
        earlier: list[tuple[frozenset[str], Place]] = []
        for branch in branches:
            terms = conditions(branch.when)
            if shadow := next((place for needs, place in earlier if needs <= terms), None):
                self.mistakes.add(branch.place, f"unreachable branch: the one on line {shadow.line} is taken first")
            elif terms & {"False", "0", "None"} and self.is_whole:
                self.mistakes.add(branch.place, "unreachable branch: its guard never holds")
            earlier.append((terms, branch.place))
            if branch.when is not None:
                if is_tensor(branch.when.tree, variables):
                    self.mistakes.add(branch.when.place, "a guard is decided at conversion time; for tensors use Where")
                self.lines += lay_out("if ", self.expression(branch.when, variables), ":", depth)
            self.lowering(branch, variables, depth + (branch.when is not None))
        if branches[-1].when is not None:
            self.no_branch(depth)

    def no_branch(self, depth: int) -> None:
        self.refuse(_NO_BRANCH, depth)

    def pattern(self, lowering: Lowering) -> ast.expr:
        operands, attrs = ([parameter_name(p.name) for p in group] for group in (self.operands, self.attrs))
        self.uses.variables.update(operands, attrs)
        function = pattern_functions().get(lowering.pattern)
        if function is None:
            self.mistakes.add(lowering.place, unknown("pattern", lowering.pattern, pattern_functions()))
            return ast.Constant(None)
        call = call_function(
            function, [*map(ast.Name, operands)], [ast.keyword(name, ast.Name(name)) for name in attrs]
        )
        if self.is_whole and (problem := misfit(function.signature, call)):
            self.mistakes.add(lowering.place, f"the pattern {lowering.pattern} does not fit this rule: {problem}")
        self.uses.functions.add(function)
        return call

    def refuse(self, reason: str, depth: int) -> None:
        self.uses.runtime.add("Refusal")
        self.lines += lay_out("raise ", ast.Call(ast.Name("Refusal"), [literal(reason)], []), depth=depth)

    def expression(self, expression: Expression, variables: dict[str, bool]) -> ast.expr:
        return translate(expression, variables, self.names, self.uses, self.mistakes)


def _bindings(lowering: Lowering) -> Iterator[Binding]:
    yield from lowering.let
    for branch in lowering.branches:
        yield from _bindings(branch)


def conditions(guard: Expression | None) -> frozenset[str]:
    """Return what a guard joins with `and`. One branch hides a later one whose conditions include its own."""
    if guard is None:
        return frozenset()
    return frozenset(map(ast.unparse, _terms(guard.tree))) - {"True"}


def _terms(tree: ast.expr) -> list[ast.expr]:
    return tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else [tree]
