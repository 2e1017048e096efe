"""Bounds on the few forms with which a short expression could take a very long time or a lot of memory."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pd2onnx_runtime.base.checked import MAX_LENGTH, check_bits
from pd2onnx_runtime.base.errors import Refusal

from .budget import current


def _multiply(a: Any, b: Any) -> Any:
    for items, count in ((a, b), (b, a)):
        if isinstance(items, list | tuple | str) and isinstance(count, int):
            _check_length(range(len(items) * count))
    return _made(a * b)


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int):
        check_bits((base.bit_length() - 1) * exponent)
    return _made(base**exponent)


def _remainder(a: Any, b: Any) -> Any:
    if isinstance(a, str):
        raise Refusal("% does not format text")
    return _made(a % b)


def _check_length(items: Sequence[Any]) -> None:
    if items[MAX_LENGTH:]:
        raise Refusal(f"a list has more than {MAX_LENGTH} entries")


def _read(operand: Any) -> Any:
    current.get().read(operand)
    return operand


def _made(result: Any) -> Any:
    if isinstance(result, list | tuple | str | range):
        _check_length(result)
    elif isinstance(result, int):
        check_bits(result.bit_length())
    current.get().make(result)
    return result


def _sliced(items: Sequence[Any]) -> Sequence[Any]:
    current.get().spend(len(items))
    return items


def _step(result: Any) -> Any:
    current.get().step()
    return _made(result)


def _counted(items: Iterable[Any]) -> Iterator[Any]:
    budget = current.get()
    for item in items:
        budget.step()
        yield item


GUARDS = {guard.__name__: guard for guard in (_multiply, _power, _remainder, _read, _made, _sliced, _step, _counted)}
_OPERATORS = {ast.Mult: "_multiply", ast.Pow: "_power", ast.Mod: "_remainder"}


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _reading(operand: ast.expr) -> ast.expr:
    if isinstance(operand, ast.Starred):
        return ast.Starred(_call("_read", ast.List([operand], ast.Load())), ast.Load())
    return operand if isinstance(operand, ast.Constant) else _call("_read", operand)


class _Guarding(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        node.left, node.right = _reading(node.left), _reading(node.right)
        guard = _OPERATORS.get(type(node.op))
        return _call(guard, node.left, node.right) if guard else _call("_step", node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _call("_made", node)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if not all(isinstance(op, ast.Is | ast.IsNot) for op in node.ops):
            node.left, node.comparators = _reading(node.left), [*map(_reading, node.comparators)]
        return _call("_made", node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        return _call("_sliced", node) if isinstance(node.slice, ast.Slice) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if not (isinstance(node.func, ast.Name) and node.func.id == "len"):
            node.args = [*map(_reading, node.args)]
            for keyword in node.keywords:
                keyword.value = _reading(keyword.value)
        return _call("_step", node)

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        node.value = _call("_counted", self.visit(node.value))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.iter = _call("_counted", node.iter)
        return node


def with_guards(source: str) -> ast.Module:
    module = ast.parse(source)
    for function in module.body:
        if isinstance(function, ast.FunctionDef):
            function.body = [_Guarding().visit(statement) for statement in function.body]
    return ast.fix_missing_locations(module)
