"""What compiled patterns call to take nodes apart. Each way to match is a tuple, so that trying them is a loop."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.dtypes import BY_ONNX_CODE, FLOATS, as_dtype
from ..onnx_ops import KERNELS
from .defaults import rank_defaults
from .ir import Node, Value
from .literals import DTYPE_ATTRIBUTES

COMMUTATIVE_OPS = frozenset(
    ("Add", "And", "BitwiseAnd", "BitwiseOr", "BitwiseXor", "Equal", "Max", "Mean", "Min", "Mul", "Or", "Sum", "Xor")
)
_BROADCASTING_OPS = COMMUTATIVE_OPS | {
    *("BitShift", "Div", "Greater", "GreaterOrEqual", "Less", "LessOrEqual", "Mod", "PRelu", "Pow", "Sub", "Where")
}

_Ways = Sequence[tuple[Any, ...]]


def parts(node: Node, count: int, *names: str, rest: bool = False, is_open: bool = False, result: int = 0) -> _Ways:
    """Give `count` inputs, then the list of any others, then the attributes named. All else must be absent."""
    inputs: list[Any] = node.inputs
    if len(inputs) != count:
        if len(inputs) > count and not rest:
            return ()
        if len(inputs) < count:
            if KERNELS[node.op].schema.inputs[-1].option == "variadic":
                return ()
            inputs = inputs + [None] * (count - len(inputs))
    if len(node.outputs) > 1 and "outputs" not in names and _has_optional_results(node, result):
        return ()
    if node.attrs and not is_open and not all(name in names or _is_default(node, name) for name in node.attrs):
        return ()
    attrs = [attribute(node, name) for name in names] if names else ()
    if rest:
        return ((*inputs[:count], inputs[count:], *attrs),)
    if count == 2 and node.op in COMMUTATIVE_OPS:
        return (*inputs, *attrs), (inputs[1], inputs[0], *attrs)
    return ((*inputs, *attrs),)


def made_by(value: Value | None, op: str, count: int, *names: str, result: int = 0, **options: bool) -> _Ways:
    """The parts of the node that makes a value."""
    if value is None or (node := value.node) is None or node.op != op or not is_made_by(value, op, result):
        return ()
    return parts(node, count, *names, result=result, **options)


def is_made_by(value: Value | None, op: str, result: int = 0) -> bool:
    node = None if value is None else value.node
    return node is not None and node.op == op and len(node.outputs) > result and node.outputs[result] is value


def holds(value: Value | None, literal: Any, node: Node) -> bool:
    """Whether an input is this constant. In an op that broadcasts, a number may have axes that the others have too."""
    if value is None or literal is None:
        return value is literal
    if not value.is_constant:
        return False
    is_number = isinstance(literal, int | float)
    if value.shape != (() if is_number else np.shape(literal)):
        if node.op not in _BROADCASTING_OPS or value.count != 1 or not is_number:
            return False
        if not any(other is not None and other is not value and other.rank >= value.rank for other in node.inputs):
            return False
    data = value.constant()
    return data is not None and bool(
        (data == (as_dtype(literal, value.dtype) if value.dtype in FLOATS else literal)).all()
    )


def same(a: Any, b: Any) -> bool:
    """Tensors are the same by identity, and floats as the float32 that a file holds."""
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return bool(as_dtype(a, "float32") == as_dtype(b, "float32"))
    return bool(a == b)


def attribute(node: Node, name: str) -> Any:
    """An attribute as the rule language has it: with its default, as a list, and a dtype by its name."""
    if name == "outputs":
        return len(node.outputs)
    value = node.attr(name)
    if value is None:
        value = rank_defaults(node).get(name)
    if name in DTYPE_ATTRIBUTES:
        return BY_ONNX_CODE.get(value)
    return list(value) if isinstance(value, tuple) else value


def _is_default(node: Node, name: str) -> bool:
    return same(node.attrs[name], rank_defaults(node).get(name, KERNELS[node.op].schema.defaults[name]))


def _has_optional_results(node: Node, result: int) -> bool:
    schema = KERNELS[node.op].schema
    return schema.outputs[0].option != "variadic" and len(node.outputs) > max(schema.least_outputs, result + 1)
