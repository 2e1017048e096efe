"""Hold an op's attributes against its rule: each is used, required to have a value, or skipped."""

from __future__ import annotations

import keyword
import re
from collections.abc import Callable, Mapping
from typing import Any

from ...base.dtypes import ONNX_CODES, PART_OF_COMPLEX
from .table import Rule

ATTRIBUTE_NAME = re.compile(r"[_@]*[A-Za-z][A-Za-z0-9_@.-]*")
LAYOUTS = ("NCHW", "NCDHW", "NCL", "NCW", "NC", "NHWC", "NDHWC", "NLC", "NWC", "AnyLayout", "ANYLAYOUT")


def _is_int(value: object) -> bool:
    return type(value) is int and abs(value) <= 1 << 63


def _is_float(value: object) -> bool:
    return type(value) is float or _is_int(value)


def _is_number(value: object) -> bool:
    return _is_float(value) or isinstance(value, bool | complex)


def _is_dtype(value: object) -> bool:
    return isinstance(value, str) and (value in ONNX_CODES or value in PART_OF_COMPLEX)


def _list_of(is_item: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and all(map(is_item, value))


ATTRIBUTE_TYPES: dict[str, Callable[[object], bool]] = {
    "any": lambda value: not isinstance(value, dict),
    "bool": lambda value: isinstance(value, bool),
    "int": _is_int,
    "ints": _list_of(_is_int),
    "float": _is_float,
    "floats": _list_of(_is_float),
    "number": _is_number,
    "numbers": _list_of(_is_number),
    "str": lambda value: isinstance(value, str),
    "strs": _list_of(lambda value: isinstance(value, str)),
    "layout": lambda value: value in LAYOUTS,
    "dtype": _is_dtype,
    "optional dtype": lambda value: value is None or _is_dtype(value),
}


def parameter_name(name: str) -> str:
    """Return what an operand or attribute is called in expressions."""
    if not name.isidentifier() or name[0] == "_" or name in ("g", "pd") or keyword.iskeyword(name):
        return re.sub(r"\W", "_", name).strip("_") + "_"
    return name


def attribute_problems(rule: Rule, attrs: Mapping[str, Any], bookkeeping: frozenset[str]) -> list[str]:
    problems = [f"the attribute '{name}' is missing" for name in rule.attrs if name not in attrs]
    for name, value in attrs.items():
        expected = rule.attrs.get(name) or rule.required.get(name)
        if expected is None:
            if name not in rule.skipped and name not in bookkeeping:
                problems.append(f"the attribute '{name}' is unknown")
        elif isinstance(expected, tuple):
            is_stray_float = type(value) is float and name in rule.attrs and float not in map(type, expected)
            if value not in expected or is_stray_float:
                problems.append(f"{name}={value!r:.60} is not supported, only {' or '.join(map(repr, expected))}")
        elif not ATTRIBUTE_TYPES[expected](value):
            problems.append(f"{name}={value!r:.60} is not a supported value of type {expected}")
    return problems
