"""Check an expression against the language, and translate it to the Python that a handler runs."""

from __future__ import annotations

import ast
import inspect
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pd2onnx_runtime.onnx_ops import KERNELS
from pd2onnx_runtime.onnx_ops.schemas import find_schema
from pd2onnx_runtime.paddle.rules.attributes import parameter_name

from .mistakes import Mistakes, Place, unknown
from .model import Expression, Formula
from .vocabulary import BUILTINS, CONSTANTS, SITE_FACTS, Function, helper_functions

FIELDS = ("dtype", "rank", "shape")
MAX_DEPTH = 60

_ALLOWED = (
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.IfExp, ast.List, ast.Tuple, ast.Subscript, ast.Slice, ast.Starred),
    *(ast.boolop, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context),
)
_FORBIDDEN_OPERATORS = (ast.LShift, ast.RShift, ast.UAdd)


class Signature(NamedTuple):
    """How `pd.op(...)` calls a rule."""

    operand_count: int
    attrs: tuple[str, ...]
    optional_attrs: tuple[str, ...]


class Names(NamedTuple):
    """What one family's expressions may call, beside ONNX ops and helpers."""

    formulas: Mapping[str, Formula]
    rules: Mapping[str, Signature]
    shared: Mapping[str, list[Formula]] = {}  # of other files; a helper of the same name comes first
    site: tuple[str, ...] = ()  # what a rewrite may ask of the place where it applies


@dataclass
class Uses:
    """What a rule or a formula turned out to need."""

    variables: set[str] = field(default_factory=set)
    onnx_ops: set[str] = field(default_factory=set)
    operators: set[type] = field(default_factory=set)  # those that are sure to work on tensors
    functions: set[Function] = field(default_factory=set)
    formulas: set[Formula] = field(default_factory=set)
    rules: set[str] = field(default_factory=set)
    runtime: set[str] = field(default_factory=set)  # the other names in its Python, some of which need an import
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def translate(
    expression: Expression, variables: Mapping[str, bool], names: Names, uses: Uses, mistakes: Mistakes
) -> ast.expr:
    """`variables` tells for each name in scope whether it is sure to be a tensor."""
    return _Translator(expression.place, dict(variables), names, uses, mistakes).expression(expression.tree)


def is_tensor(tree: ast.expr, variables: Mapping[str, bool]) -> bool:
    if isinstance(tree, ast.Name):
        return variables.get(tree.id, False)
    if isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name):
        schema = find_schema(tree.func.id)
        return schema is not None and not schema.gives_several and all(k.arg != "outputs" for k in tree.keywords)
    if isinstance(tree, ast.BinOp):
        return is_tensor(tree.left, variables) or is_tensor(tree.right, variables)
    if isinstance(tree, ast.Compare) and isinstance(tree.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        return is_tensor(tree.left, variables) or is_tensor(tree.comparators[0], variables)
    return False


def call_function(function: Function, arguments: list[ast.expr], keywords: list[ast.keyword]) -> ast.Call:
    builder: list[ast.expr] = [ast.Name("g")] if function.takes_builder else []
    return ast.Call(ast.Attribute(ast.Name(function.alias), function.name), builder + arguments, keywords)


def misfit(signature: inspect.Signature, call: ast.Call) -> str | None:
    """Say why a call's arguments do not fit, as far as can be told."""
    if any(isinstance(argument, ast.Starred) for argument in call.args):
        return None
    try:
        signature.bind(*call.args, **{str(keyword.arg): None for keyword in call.keywords})
    except TypeError as error:
        return str(error)
    return None


def formula_name(formula: Formula) -> str:
    return f"_{formula.name}_formula"


def _signature_of(formula: Formula) -> inspect.Signature:
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    return inspect.Signature([inspect.Parameter(parameter_name(name), kind) for name in ("g", *formula.parameters)])


def rule_problems(rule: Signature, op: str, count: int | None, attrs: Collection[str]) -> list[str]:
    problems = [] if count in (None, rule.operand_count) else [f"{op} takes {rule.operand_count} operands, not {count}"]
    declared = [parameter_name(attr) for attr in rule.attrs]
    problems += [f"{op} needs the attribute '{name}'" for name in declared if name not in attrs]
    known = [*declared, *rule.optional_attrs, "outputs"]
    return problems + [unknown(f"attribute of {op}", name, known) for name in attrs if name not in known]


class _Translator:
    def __init__(self, place: Place, variables: dict[str, bool], names: Names, uses: Uses, mistakes: Mistakes) -> None:
        self.place, self.variables, self.names, self.uses, self.mistakes = place, variables, names, uses, mistakes
        self.depth = 0

    def reject(self, cause: str) -> ast.expr:
        self.mistakes.add(self.place, cause)
        return ast.Constant(None)

    def expression(self, node: ast.expr) -> ast.expr:
        if self.depth >= MAX_DEPTH:
            return self.reject(f"the expression is nested more than {MAX_DEPTH} deep")
        self.depth += 1
        translated = self.dispatch(node)
        self.depth -= 1
        return translated

    def note_operator(self, node: ast.expr) -> None:
        match node:
            case ast.BinOp(op=op) if isinstance(op, ast.MatMult) or is_tensor(node, self.variables):
                self.uses.operators.add(type(op))
            case ast.Compare(ops=[comparison]) if is_tensor(node, self.variables):
                self.uses.operators.add(type(comparison))
            case ast.UnaryOp(op=sign, operand=operand) if is_tensor(operand, self.variables):
                self.uses.operators.add(type(sign))

    def dispatch(self, node: ast.expr) -> ast.expr:
        self.note_operator(node)
        match node:
            case ast.Constant(value=None | bool() | int() | float() | str() as value):
                return self.name("inf") if value == math.inf else node
            case ast.Name(id=name):
                return self.name(name)
            case ast.Attribute(value=owner, attr=name):
                if name not in FIELDS:
                    return self.reject(f"forbidden syntax: '.{name}'; a tensor has only {', '.join(FIELDS)}")
                return ast.Attribute(self.expression(owner), name)
            case ast.Call():
                return self.call(node)
            case ast.Compare():
                return self.comparison(node)
            case ast.ListComp() | ast.GeneratorExp():
                return self.comprehension(node)
        if not isinstance(node, _ALLOWED) or isinstance(getattr(node, "op", None), _FORBIDDEN_OPERATORS):
            return self.reject(f"forbidden syntax: {ast.unparse(node)}")
        return type(node)(**{name: self.child(value) for name, value in ast.iter_fields(node)})

    def child(self, value: object) -> Any:
        if isinstance(value, list):
            return [self.child(item) for item in value]
        return self.expression(value) if isinstance(value, ast.expr) else value

    def name(self, name: str) -> ast.expr:
        if name in self.variables:
            self.uses.variables.add(name)
            return ast.Name(name)
        if name in self.names.site and name in SITE_FACTS:
            return ast.Attribute(ast.Name("site"), name)
        if name in CONSTANTS:
            self.uses.runtime.add("_math")
            return ast.Attribute(ast.Name("_math"), name)
        return self.reject(unknown("name", name, [*self.variables, *CONSTANTS]))

    def comparison(self, node: ast.Compare) -> ast.expr:
        sides = [node.left, *node.comparators]
        if any(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops) and any(
            is_tensor(s, self.variables) for s in sides
        ):
            self.reject("== and != compare at conversion time; for tensors use Equal")
        left, *rest = map(self.expression, sides)
        return ast.Compare(left, node.ops, rest)

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> ast.expr:
        outer, clauses = self.variables, []
        for clause in node.generators:
            source = self.expression(clause.iter)
            targets = clause.target.elts if isinstance(clause.target, ast.Tuple) else [clause.target]
            bound = [t.id for t in targets if isinstance(t, ast.Name) and (t.id == "_" or t.id[0].isalpha())]
            if clause.is_async or len(bound) < len(targets) or "g" in bound or (self.names.site and "site" in bound):
                self.reject(f"forbidden syntax: for {ast.unparse(clause.target)}")
            self.variables = self.variables | dict.fromkeys(bound, False)
            clauses.append(ast.comprehension(clause.target, source, [*map(self.expression, clause.ifs)], 0))
        element = self.expression(node.elt)
        self.variables = outer
        return type(node)(element, clauses)

    def call(self, node: ast.Call) -> ast.expr:
        given = [keyword.arg for keyword in node.keywords if keyword.arg is not None]
        if len(set(given)) < len(node.keywords):
            return self.reject("forbidden syntax: ** or a repeated keyword in a call")
        arguments = [self.expression(argument) for argument in node.args]
        keywords = [ast.keyword(keyword.arg, self.expression(keyword.value)) for keyword in node.keywords]
        count = None if any(isinstance(argument, ast.Starred) for argument in arguments) else len(arguments)
        match node.func:
            case ast.Attribute(value=ast.Name(id="pd"), attr=op):
                if self.names.site:
                    return self.reject("a rewrite works on ONNX ops, and cannot call a Paddle op's rule")
                if op not in self.names.rules:
                    return self.reject(unknown("Paddle op", op, self.names.rules))
                for problem in rule_problems(self.names.rules[op], op, count, given):
                    self.reject(problem)
                self.uses.rules.add(op)
                return ast.Call(ast.Attribute(ast.Name("g"), "paddle"), [ast.Constant(op), *arguments], keywords)
            case ast.Name(id=name) if name[0].isupper():
                return self.onnx_call(name, count, given, ast.Call(node.func, arguments, keywords))
            case ast.Name(id=name):
                return self.function_call(name, ast.Call(node.func, arguments, keywords))
        return self.reject(f"forbidden syntax: a call of {ast.unparse(node.func)}")

    def onnx_call(self, op: str, count: int | None, given: list[str], call: ast.Call) -> ast.expr:
        schema = find_schema(op)
        if schema is None:
            return self.reject(unknown("ONNX op", op, KERNELS))
        if op not in KERNELS:
            return self.reject(f"the ONNX op {op} cannot be used in a rule: the builder has no inference for it")
        if count is not None and not schema.accepts_count(count):
            self.reject(f"{op} cannot take {count} inputs; it has {', '.join(slot.name for slot in schema.inputs)}")
        for name in given:
            if name not in schema.attrs and name != "outputs":
                self.reject(unknown(f"attribute of {op}", name, schema.attrs))
        for name, attribute in schema.attrs.items():
            if attribute.required and name not in given:
                self.reject(f"{op} needs the attribute '{name}'")
        self.uses.onnx_ops.add(op)
        if schema.gives_several or "outputs" in given:
            return ast.Call(ast.Attribute(ast.Name("g"), "several"), [ast.Constant(op), *call.args], call.keywords)
        return ast.Call(ast.Attribute(ast.Name("g"), op), call.args, call.keywords)

    def function_call(self, name: str, call: ast.Call) -> ast.expr:
        if formula := self.names.formulas.get(name):
            return self.formula_call(formula, call)
        if name in self.names.site and name not in SITE_FACTS:
            call = ast.Call(ast.Attribute(ast.Name("site"), name), call.args, call.keywords)
            problem = "it takes one tensor" if name == "sole" and (len(call.args) != 1 or call.keywords) else None
        elif helper := helper_functions().get(name):
            self.uses.functions.add(helper)
            if name == "custom" and self.names.site and all(keyword.arg != "like" for keyword in call.keywords):
                call.keywords.append(ast.keyword("like", ast.Name("site.node.outputs")))
            call = call_function(helper, call.args, call.keywords)
            problem = misfit(helper.signature, call)
        elif name in BUILTINS:
            self.uses.runtime.add(name)
            problem = f"a variable called '{name}' hides it" if name in self.variables else None
        elif len(shared := self.names.shared.get(name, [])) == 1:
            return self.formula_call(shared[0], call)
        elif shared:
            problem = f"it is defined both at {shared[0].place} and at {shared[1].place}"
        else:
            known = [*self.names.formulas, *self.names.shared, *helper_functions(), *BUILTINS]
            return self.reject(unknown("function", name, known))
        return self.reject(f"bad call of {name}: {problem}") if problem else call

    def formula_call(self, formula: Formula, call: ast.Call) -> ast.expr:
        self.uses.formulas.add(formula)
        call = ast.Call(ast.Name(formula_name(formula)), [ast.Name("g"), *call.args], call.keywords)
        problem = misfit(_signature_of(formula), call) if formula.is_whole else None
        return self.reject(f"bad call of {formula.name}: {problem}") if problem else call
