"""Python's built-ins, for numbers and tensors alike: numbers give a number, and any tensor gives a tensor."""

from __future__ import annotations

import builtins
import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterable, Sized
from typing import Any

from ..base.checked import check_bits
from ..base.errors import Refusal
from ..graph import Emitter, Operand, Value


def _extreme(op: str, choose: Callable[..., Any], items: tuple[Any, ...]) -> Any:
    items = tuple(items[0]) if len(items) == 1 else items
    tensor = next((item for item in items if isinstance(item, Value)), None)
    return choose(items) if tensor is None else functools.reduce(functools.partial(tensor.builder.emit, op), items)


def _fold(combine: Callable[[Any, Any], Any], items: Iterable[Any], identity: int) -> Any:
    terms = list(items)
    number = functools.reduce(combine, (term for term in terms if not isinstance(term, Value)), identity)
    tensors = [term for term in terms if isinstance(term, Value)]
    return functools.reduce(combine, tensors if tensors and number == identity else [*tensors, number])


def _bounded_product(a: Any, b: Any) -> Any:
    if isinstance(a, int) and isinstance(b, int):
        check_bits((a * b).bit_length())
    elif not isinstance(a, Value) and not isinstance(b, Value) and any(isinstance(x, Sized) for x in (a, b)):
        raise Refusal("a product needs numbers or tensors")
    return a * b


def min(*items: Any) -> Any:
    """The least of several values, or of a list."""
    return _extreme("Min", builtins.min, items)


def max(*items: Any) -> Any:
    """The greatest of several values, or of a list."""
    return _extreme("Max", builtins.max, items)


def sum(items: Iterable[Any]) -> Any:
    """The sum of a list."""
    return _fold(operator.add, items, 0)


def prod(items: Iterable[Any]) -> Any:
    """The product of a list."""
    return _fold(_bounded_product, items, 1)


def abs(x: Any) -> Any:
    """The absolute value."""
    return x.builder.Abs(x) if isinstance(x, Value) else builtins.abs(x)


def sqrt(x: Any) -> Any:
    """The square root."""
    return x.builder.Sqrt(x) if isinstance(x, Value) else math.sqrt(x)


def log(x: Any) -> Any:
    """The natural logarithm."""
    return x.builder.Log(x) if isinstance(x, Value) else math.log(x)


def ceil_div(a: Any, b: Any) -> Any:
    """The quotient of two sizes, rounded up."""
    return (a + (b - 1)) // b


def choose(g: Emitter, condition: bool | Value, then: Operand, otherwise: Operand) -> Any:
    """One of two values, by a Python bool or element by element by a tensor."""
    if isinstance(condition, Value):
        return g.Where(condition, then, otherwise)
    return then if condition else otherwise


def equal(g: Emitter, a: Operand, b: Operand) -> Any:
    """Compare at run time where either side is a tensor; `==` only compares at conversion time."""
    return g.Equal(a, b) if isinstance(a, Value) or isinstance(b, Value) else a == b


def running_totals(items: Iterable[Any]) -> list[Any]:
    """The sum of a list up to each of its entries."""
    return list(itertools.accumulate(items))


def ordered_product(items: Iterable[Any]) -> Any:
    """The product of a list, from left to right."""
    return functools.reduce(operator.mul, items)
