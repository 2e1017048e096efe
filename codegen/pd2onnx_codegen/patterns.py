"""The left side of a rewrite: the rule language read backwards, as a tree of ONNX ops."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pd2onnx_runtime.graph.matching import COMMUTATIVE_OPS
from pd2onnx_runtime.graph.site import CONSTANT
from pd2onnx_runtime.onnx_ops import KERNELS

from .mistakes import Mistakes, unknown
from .model import Expression
from .vocabulary import CONSTANTS, RESERVED_IN_REWRITES

MAX_OPS = 16  # each becomes a loop, and Python nests no more than twenty

OPERATORS: dict[type, str] = {
    ast.Add: "Add", ast.Sub: "Sub", ast.Mult: "Mul", ast.Div: "Div", ast.Pow: "Pow", ast.MatMult: "MatMul",
    ast.BitAnd: "And", ast.BitOr: "Or", ast.BitXor: "Xor", ast.Invert: "Not", ast.USub: "Neg",
    ast.Lt: "Less", ast.LtE: "LessOrEqual", ast.Gt: "Greater", ast.GtE: "GreaterOrEqual",
}  # fmt: skip
_CONTROL_FLOW = ("If", "Loop")


@dataclass(frozen=True)
class Name:
    """Matches anything. A name that stands twice matches the same thing twice, except for `_`."""

    name: str
    is_sole: bool = False


@dataclass(frozen=True)
class Literal:
    tree: ast.expr


@dataclass(frozen=True)
class Op:
    op: str
    inputs: tuple[Pattern, ...] = ()
    attrs: dict[str, Name | Literal] = field(default_factory=dict)  # `outputs` among them
    rest: str = ""  # the name of any further inputs
    is_open: bool = False  # attributes that are not listed may have any value
    is_any: bool = False  # a bare op's name matches each such node
    result: int = 0
    name: str = "_"
    is_sole: bool = False

    @property
    def commutes(self) -> bool:
        return self.op in COMMUTATIVE_OPS and len(self.inputs) == 2 and not self.rest

    @property
    def makers(self) -> tuple[str, ...]:
        """What has to be among the makers of a node's inputs, for the node to match."""
        numbers = [each for each in self.inputs if isinstance(each, Literal) and ast.unparse(each.tree) != "None"]
        return tuple(sorted({each.op for each in self.inputs if isinstance(each, Op)} | {CONSTANT for _ in numbers}))

    def walk(self) -> Iterator[Op]:
        yield self
        for operand in self.inputs:
            if isinstance(operand, Op):
                yield from operand.walk()


Pattern = Name | Literal | Op


class _Misfit(Exception):
    pass


def parse_pattern(expression: Expression, mistakes: Mistakes) -> Op | None:
    try:
        root = _pattern(expression.tree, 0)
        if not isinstance(root, Op):
            raise _Misfit("a pattern starts with an ONNX op or an operator")
        if root.is_sole or root.result:
            raise _Misfit("a rewrite replaces all results of its outermost op, for all their readers")
        if len(list(root.walk())) > MAX_OPS:
            raise _Misfit(f"a pattern has at most {MAX_OPS} ops")
    except _Misfit as misfit:
        mistakes.add(expression.place, str(misfit))
        return None
    return root


def _pattern(tree: ast.expr, depth: int) -> Pattern:
    if depth > 3 * MAX_OPS:
        raise _Misfit(f"a pattern has at most {MAX_OPS} ops")
    if _is_constant(tree):
        return Literal(tree)
    match tree:
        case ast.Name(id=name):
            return Op(name, is_open=True, is_any=True) if name in KERNELS or name in _CONTROL_FLOW else _name(name)
        case ast.BinOp(a, operator, b) | ast.Compare(a, [operator], [b]) if type(operator) in OPERATORS:
            return Op(OPERATORS[type(operator)], (_operand(a, depth), _operand(b, depth)))
        case ast.UnaryOp(sign, a) if type(sign) in OPERATORS:
            return Op(OPERATORS[type(sign)], (_operand(a, depth),))
        case ast.NamedExpr(ast.Name(id=name), a) if isinstance(inner := _pattern(a, depth + 1), Op):
            if inner.name == "_":
                return replace(inner, name=_name(name).name)
        case ast.Subscript(a, ast.Constant(int(index))) if isinstance(inner := _pattern(a, depth + 1), Op):
            return replace(inner, result=index)
        case ast.Call(ast.Name("sole"), [a], []) if not isinstance(inner := _pattern(a, depth + 1), Literal):
            return replace(inner, is_sole=True)
        case ast.Call(ast.Name(op)) if op[0].isupper():
            return _call(op, tree, depth)
    raise _Misfit(f"a pattern holds ONNX ops, operators, names, constants and sole(), not {ast.unparse(tree)}")


def _operand(tree: ast.expr, depth: int) -> Pattern:
    if any(isinstance(part, ast.Constant) and isinstance(part.value, str) for part in ast.walk(tree)) and (
        _is_constant(tree)
    ):
        raise _Misfit(f"{ast.unparse(tree)} cannot be a tensor")
    return _pattern(tree, depth + 1)


def _call(op: str, call: ast.Call, depth: int) -> Op:
    if op not in KERNELS:
        raise _Misfit(unknown("ONNX op", op, KERNELS))
    schema, arguments, rest = KERNELS[op].schema, call.args, ""
    if arguments and isinstance(last := arguments[-1], ast.Starred) and isinstance(last.value, ast.Name):
        arguments, rest = arguments[:-1], _name(last.value.id).name
    if not schema.accepts_count(max(len(arguments), schema.least_inputs) if rest else len(arguments)):
        raise _Misfit(f"{op} cannot take {len(arguments)} inputs; it has {', '.join(s.name for s in schema.inputs)}")
    attrs: dict[str, Name | Literal] = {}
    for keyword in call.keywords:
        if keyword.arg is None:
            if ast.unparse(keyword.value) != "_":
                raise _Misfit("write **_ for any other attributes; again(...) hands them on")
        elif keyword.arg not in schema.attrs and keyword.arg != "outputs":
            raise _Misfit(unknown(f"attribute of {op}", keyword.arg, schema.attrs))
        elif keyword.arg in attrs or isinstance(value := _pattern(keyword.value, depth + 1), Op):
            raise _Misfit(f"'{keyword.arg}' stands once, with a name or a constant")
        elif isinstance(value, Name) and value.is_sole:
            raise _Misfit(f"'{keyword.arg}' is an attribute, and sole() is for tensors")
        else:
            attrs[keyword.arg] = value
    is_open = len(attrs) < len(call.keywords)
    for name, attribute in schema.attrs.items():
        if attribute.required and name not in attrs and not is_open:
            raise _Misfit(f"{op} needs the attribute '{name}', or **_")
    return Op(op, tuple(_operand(argument, depth) for argument in arguments), attrs, rest, is_open)


def _name(name: str) -> Name:
    if name != "_" and (not (name.isascii() and name[0].isalpha()) or name in (*RESERVED_IN_REWRITES, "g", "pd")):
        raise _Misfit(f"'{name}' cannot be used as a name")
    return Name(name)


def _is_constant(tree: ast.expr) -> bool:
    return all(part.id in CONSTANTS for part in ast.walk(tree) if isinstance(part, ast.Name))
