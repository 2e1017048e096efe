"""Bounds on the few forms with which a short expression could take a very long time or a lot of memory."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Any

from pd2onnx_runtime.base.checked import MAX_LENGTH
from pd2onnx_runtime.base.errors import Refusal

MAX_BITS = 4096

steps_taken: ContextVar[int] = ContextVar("steps_taken", default=0)


def _multiply(a: Any, b: Any) -> Any:
    for items, count in ((a, b), (b, a)):
        if isinstance(items, list | tuple | str) and isinstance(count, int):
            _bounded(range(len(items) * count))
    return _bounded(a * b)


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and exponent > MAX_BITS:
        raise Refusal(f"an integer has more than {MAX_BITS} bits")
    return _bounded(base**exponent)


def _remainder(a: Any, b: Any) -> Any:
    if isinstance(a, str):
        raise Refusal("% does not format text")
    return a % b


def _bounded(value: Any) -> Any:
    if isinstance(value, list | tuple | str | range) and value[MAX_LENGTH:]:
        raise Refusal(f"a list has more than {MAX_LENGTH} entries")
    if isinstance(value, int) and value.bit_length() > MAX_BITS:
        raise Refusal(f"an integer has more than {MAX_BITS} bits")
    return value


def _step(value: Any = None) -> Any:
    steps_taken.set(steps_taken.get() + 1)
    if steps_taken.get() > MAX_LENGTH:
        raise Refusal(f"the rule takes more than {MAX_LENGTH} steps")
    return _bounded(value)


def _counted(items: Iterable[Any]) -> Iterator[Any]:
    return map(_step, items)


GUARDS = {
    "_multiply": _multiply,
    "_power": _power,
    "_remainder": _remainder,
    "_step": _step,
    "_counted": _counted,
}
_OPERATORS = {ast.Mult: "_multiply", ast.Pow: "_power", ast.Mod: "_remainder"}


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class _Guarding(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        guard = _OPERATORS.get(type(node.op))
        return _call(guard, node.left, node.right) if guard else _call("_step", node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        return _call("_step", self.generic_visit(node))  # type: ignore[arg-type]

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
