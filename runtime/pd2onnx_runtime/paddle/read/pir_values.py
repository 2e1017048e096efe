"""Types and attribute values of PIR JSON."""

from __future__ import annotations

import math
from typing import Any, TypeVar

from ...base.dtypes import DType
from ...base.errors import ConversionError
from ...base.limits import MAX_NESTING, MAX_RANK
from ..program import TensorType

_T = TypeVar("_T")

_ELEMENTS = {
    "0.t_bool": "bool",
    "0.t_i8": "int8",
    "0.t_ui8": "uint8",
    "0.t_i16": "int16",
    "0.t_i32": "int32",
    "0.t_i64": "int64",
    "0.t_index": "int64",
    "0.t_f16": "float16",
    "0.t_bf16": "bfloat16",
    "0.t_f32": "float32",
    "0.t_f64": "float64",
    "0.t_c64": "complex64",
    "0.t_c128": "complex128",
    "0.t_f8e4m3fn": "float8_e4m3fn",
    "0.t_f8e5m2": "float8_e5m2",
}
_NON_FINITE = {"INF": math.inf, "-INF": -math.inf, "NaN": math.nan, "NAN": math.nan}
_PLAIN_TAGS: dict[str, type] = {
    "0.a_bool": bool,
    "0.a_i32": int,
    "0.a_i64": int,
    "0.a_index": int,
    "0.a_str": str,
    "0.a_tensorname": str,
    "1.a_layout": str,
}
_JSON_NAMES = {dict: "an object", list: "a list", str: "a string", int: "an integer", bool: "true or false"}


def expect(value: object, kind: type[_T], what: str) -> _T:
    if type(value) is not kind:
        raise ConversionError(f"{what} is {'missing' if value is None else f'not {_JSON_NAMES[kind]}'}")
    return value


def member(node: object, key: str, kind: type[_T]) -> _T:
    """Return a member of a JSON object, checked to be of the given kind."""
    if type(node) is dict and type(value := node.get(key)) is kind:
        return value
    return expect(expect(node, dict, f"the holder of '{key}'").get(key), kind, f"'{key}'")


def parse_type(node: object) -> TensorType | tuple[TensorType | None, ...] | None:
    """Return None for what is neither a tensor, a tensor array nor a list of tensors."""
    if (tag := member(node, "#", str)) == "0.t_vec":
        return tuple(_tensor_type(item, member(item, "#", str)) for item in member(node, "D", list))
    return _tensor_type(node, tag)


def parse_shape(sizes: object) -> tuple[int, ...]:
    shape = tuple(expect(sizes, list, "a shape"))
    if len(shape) > MAX_RANK:
        raise ConversionError(f"a tensor has rank {len(shape)}; the limit is {MAX_RANK}")
    for size in shape:
        if type(size) is not int or abs(size) >= 1 << 63:
            raise ConversionError("a shape holds something that is not a 64-bit integer")
    return shape


def parse_attribute(node: object, depth: int = 0) -> Any:
    """Return a Python value. One of an unknown kind stays raw JSON, which no rule accepts."""
    tag = member(node, "#", str)
    if kind := _PLAIN_TAGS.get(tag):
        return member(node, "D", kind)
    fields = expect(node, dict, "an attribute")
    if tag in ("0.a_f32", "0.a_f64"):
        return _number(fields.get("VD", fields.get("D")))
    if tag == "0.a_array":
        if depth == MAX_NESTING:
            raise ConversionError(f"an attribute is nested more than {MAX_NESTING} deep")
        return [parse_attribute(item, depth + 1) for item in member(node, "D", list)]
    if tag == "1.a_intarray":
        return [expect(item, int, "an entry of an integer array") for item in member(node, "D", list)]
    if tag == "1.a_dtype":
        name = member(node, "D", str)
        return None if name.startswith("Undefined") else name
    if tag in ("0.a_c64", "0.a_c128"):
        return _complex(member(node, "D", list))
    if tag == "1.a_scalar":
        return _scalar(member(node, "D", list), node)
    return node


def _tensor_type(node: object, tag: str) -> TensorType | None:
    if tag not in ("0.t_dtensor", "1.t_dense_tensor_array"):
        return None
    fields = member(node, "D", list)
    if len(fields) < 2:
        raise ConversionError("a tensor type lacks its element type or shape")
    dtype: DType | None = _ELEMENTS.get(member(fields[0], "#", str))
    return TensorType(dtype, parse_shape(fields[1]), tag != "0.t_dtensor") if dtype else None


def _number(value: object) -> float:
    if type(value) is float or (type(value) is int and abs(value) < 1 << 64):
        return float(value)
    if isinstance(value, str) and value in _NON_FINITE:
        return _NON_FINITE[value]
    raise ConversionError("a floating-point attribute holds no number")


def _complex(parts: list[Any]) -> complex:
    if len(parts) != 2:
        raise ConversionError("a complex attribute needs two parts")
    return complex(_number(parts[0]), _number(parts[1]))


def _scalar(fields: list[Any], raw: object) -> Any:
    if len(fields) == 3:
        return _complex(fields[1:])
    if len(fields) != 2 or fields[0] in ("float16", "bfloat16"):  # how Paddle encodes these is not established
        return raw
    return fields[1] if type(fields[1]) in (bool, int) else _number(fields[1])
