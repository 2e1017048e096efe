"""Small mistakes that could have been made in a spec: swapped operands, a dropped attribute, a flipped comparison."""

import ast
import copy
import functools
import importlib
import types
from typing import NamedTuple

from pd2onnx_codegen.check import compile_families, signatures_of
from pd2onnx_codegen.mistakes import Mistakes
from pd2onnx_codegen.render import render_module
from pd2onnx_runtime.onnx_ops.schemas import find_schema

_ORDERED = (ast.Sub, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult)
_PAIRS = ((ast.Lt, ast.Gt), (ast.LtE, ast.GtE), (ast.Eq, ast.NotEq))
_FLIPPED = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}
# The first of the two inputs to swap. Most other pairs differ in dtype or rank, so that no mutant would get far.
_SWAPPED_FROM = {"Where": 1, "Clip": 1, "Concat": 0, "MatMul": 0, "Gemm": 0, "Pow": 0, "Mod": 0, "Sub": 0, "Div": 0}


class Mutant(NamedTuple):
    family: object
    owner: object  # the rule, formula or rewrite
    place: object
    node: ast.expr
    replacement: ast.expr

    @property
    def change(self):
        return f"{ast.unparse(self.node)} -> {ast.unparse(self.replacement)}"

    def install(self, project):
        """Change the spec and the module that was generated from it, for the rest of this process."""
        vars(self.node).update(vars(self.replacement))
        shared = [each.spec for each in project if each.spec.package == "formulas"]
        family = compile_families(
            [*shared, self.family], shared, signatures_of(each.spec for each in project), {}, Mistakes()
        )[-1]
        module = importlib.import_module(f"pd2onnx.{self.family.package}.{self.family.name}")
        for code in compile(render_module(family, project), module.__file__, "exec").co_consts:
            if isinstance(code, types.CodeType) and hasattr(module, code.co_name):
                getattr(module, code.co_name).__code__ = code


def mutants_of(family):
    lowerings = [(owner, owner.lowering) for owner in (*family.rules, *family.formulas, *family.rewrites)]
    lowerings += [(rule, rule.complex_lowering) for rule in family.rules if rule.complex_lowering]
    for owner, lowering in lowerings:
        for expression in _expressions(lowering):
            for node in ast.walk(expression.tree):
                for fields in _changes(node):
                    replacement = copy.copy(node)
                    vars(replacement).update(fields)
                    if ast.dump(replacement) != ast.dump(node):
                        yield Mutant(family, owner, expression.place, node, replacement)


def _expressions(lowering):
    yield from filter(None, (lowering.when, *(binding.value for binding in lowering.let), lowering.emit))
    for branch in lowering.branches:
        yield from _expressions(branch)


@functools.singledispatch
def _changes(node):
    return []


@_changes.register
def _(node: ast.BinOp):
    return [{"left": node.right, "right": node.left}] if isinstance(node.op, _ORDERED) else []


@_changes.register
def _(node: ast.Compare):
    flippable = [(index, _FLIPPED[type(op)]) for index, op in enumerate(node.ops) if type(op) in _FLIPPED]
    return [{"ops": [*node.ops[:index], flipped(), *node.ops[index + 1 :]]} for index, flipped in flippable]


@_changes.register
def _(node: ast.Call):
    op = node.func.id if isinstance(node.func, ast.Name) else ""
    schema = find_schema(op)
    optional = [each for each in node.keywords if op == "again" or (schema and _can_matter(schema, each))]
    changes = [{"keywords": [each for each in node.keywords if each is not dropped]} for dropped in optional]
    if op in _SWAPPED_FROM and len(node.args) >= (first := _SWAPPED_FROM[op]) + 2:
        args = node.args
        changes.append({"args": [*args[:first], args[first + 1], args[first], *args[first + 2 :]]})
    return changes


def _can_matter(schema, keyword):
    """Whether an attribute may be left out, and is not its default anyway."""
    value = keyword.value
    is_default = ast.unparse(value) in ("True", "False", "0", "1", "-1") and ast.literal_eval(
        value
    ) == schema.defaults.get(keyword.arg)
    return keyword.arg in schema.attrs and not schema.attrs[keyword.arg].required and not is_default
