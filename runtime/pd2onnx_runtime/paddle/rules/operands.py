"""Give a handler each operand in the form that its rule declares."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ...base.dims import static_shape
from ...base.dtypes import INTEGERS
from ...base.errors import CannotRun, Refusal
from ...graph import Builder, Size, Value
from ...graph.complex import Complex
from ...graph.sizes import as_scalar, as_sizes

_T = TypeVar("_T")


def _tensor(g: Builder, item: Any) -> Value | Complex:
    if isinstance(item, Complex):
        return item
    if item is None:
        raise CannotRun("has a member that is missing")
    if isinstance(item, Value) and item.is_sequence:
        raise Refusal("is a tensor array, not a tensor")
    if isinstance(item, list) and any(isinstance(member, Complex) for member in item):
        raise Refusal("is a list, not a tensor")
    return g.tensor(item)


def _real(g: Builder, item: Any) -> Value:
    tensor = _tensor(g, item)
    if isinstance(tensor, Complex):
        raise Refusal("cannot be complex")
    return tensor


def _list(g: Builder, item: Any) -> list[Value | Complex]:
    if not isinstance(item, list | tuple):
        raise Refusal("is not a list of tensors")
    return [_tensor(g, member) for member in item]


def _array(g: Builder, item: Any) -> Value:
    if not isinstance(item, Value) or not item.is_sequence:
        raise Refusal("is not a tensor array")
    return item


def _scalar(g: Builder, item: Any) -> Value | Complex:
    tensor = _tensor(g, item)
    if isinstance(tensor, Complex):
        return Complex.from_parts(as_scalar(tensor.real), as_scalar(tensor.imag))
    return as_scalar(tensor)


def _sizes(g: Builder, item: Any) -> list[Size]:
    if not isinstance(item, list | tuple):
        return as_sizes(_real(g, item))
    return [size for member in item for size in _member_sizes(g, member)]


def _member_sizes(g: Builder, member: Any) -> list[Size]:
    """Paddle wants one element in each tensor of a list, so a dynamic length must turn out to be 1."""
    if type(member) is int:
        return [member]
    tensor = _real(g, member)
    return as_sizes(as_scalar(tensor) if tensor.count is None else tensor)


def _size(g: Builder, item: Any) -> Size:
    return _only(_sizes(g, item if isinstance(item, list | tuple) else [item]))


def _numbers(g: Builder, item: Any) -> list[Any]:
    if isinstance(item, list | tuple):
        return [number for member in item for number in _numbers(g, member)]
    if isinstance(item, int | float):
        return [item]
    tensor = _real(g, item)
    if (data := tensor.constant()) is not None:
        return list(data.reshape(-1).tolist())
    if tensor.dtype in INTEGERS and tensor.entries is not None and (known := static_shape(tensor.entries)) is not None:
        return list(known)
    raise Refusal("must be known at conversion time")


def _ints(g: Builder, item: Any) -> list[int]:
    numbers = _numbers(g, item)
    if not all(isinstance(number, int) or number.is_integer() for number in numbers):
        raise Refusal("must hold whole numbers")
    return [int(number) for number in numbers]


def _only(items: list[_T]) -> _T:
    if len(items) != 1:
        raise Refusal(f"must have one element, not {len(items)}")
    return items[0]


OPERAND_KINDS: dict[str, Callable[[Builder, Any], Any]] = {
    "any": lambda g, item: item,
    "tensor": _tensor,
    "list": _list,
    "array": _array,
    "sequences": _real,
    "maybe sequences": lambda g, item: item if isinstance(item, Value) else _real(g, item),
    "list of sequences": lambda g, item: [_real(g, member) for member in _list(g, item)],
    "scalar": _scalar,
    "size": _size,
    "sizes": _sizes,
    "int": lambda g, item: _only(_ints(g, item)),
    "ints": _ints,
    "float": lambda g, item: float(_only(_numbers(g, item))),
    "floats": lambda g, item: [float(number) for number in _numbers(g, item)],
    "unused": lambda g, item: None,
}


def bind_operand(g: Builder, name: str, kind: str, item: Any) -> Any:
    if item is None:
        if kind.startswith("optional") or kind == "unused":
            return None
        raise CannotRun(f"the operand '{name}' is missing")
    try:
        return OPERAND_KINDS[kind.removeprefix("optional").strip() or "tensor"](g, item)
    except Refusal as error:
        raise type(error)(f"the operand '{name}' {error}") from None
