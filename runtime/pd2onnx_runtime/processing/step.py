"""A step as its spec describes it, and the arguments that a configuration file gives it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..base.errors import Refusal, unknown
from ..paddle.rules.attributes import parameter_name

MAX_SIDE = 1 << 16
ANY_ARGUMENT = "*"

_NUMBER = r"\s*([-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,3})?)\s*"
_FRACTION = re.compile(f"{_NUMBER}(?:/{_NUMBER})?", re.ASCII)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "~", "null", "Null", "NULL", "None")


class Step(NamedTuple):
    """The handler takes the builder, the values named in `inputs` and the arguments, and gives those in `outputs`."""

    handler: Callable[..., Any] | None  # None for a step that does nothing
    source: str
    inputs: Mapping[str, bool] = {}  # each with whether it may be absent
    outputs: tuple[str, ...] = ()
    attrs: Mapping[str, str | tuple[Any, ...]] = {}
    defaults: Mapping[str, Any] = {}
    required: Mapping[str, tuple[Any, ...]] = {}
    skipped: tuple[str, ...] = ()


def is_absent(value: object) -> bool:
    return value is None or value in _NOTHING


def number(value: object) -> float:
    """Read a number, or a fraction such as `1./255.`, which the predictors hand to `eval`."""
    match = _FRACTION.fullmatch(str(value))
    if not match or float(match[2] or 1) == 0 or not math.isfinite(result := float(match[1]) / float(match[2] or 1)):
        raise ValueError("a number")
    return result


def _integer(value: object, least: int = -MAX_SIDE) -> int:
    if not _FRACTION.fullmatch(str(value)) or not (result := number(value)).is_integer():
        raise ValueError("a whole number")
    if not least <= result <= MAX_SIDE:
        raise ValueError(f"from {least} to {MAX_SIDE}")
    return int(result)


def _truth(value: object) -> bool:
    if str(value).lower() not in _TRUTHS:
        raise ValueError("true or false")
    return _TRUTHS[str(value).lower()]


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError("text")
    return str(value)


def _list_of(read: Callable[[object], Any], length: int | None = None) -> Callable[[object], list[Any]]:
    """With a length, one value stands for that many."""

    def read_list(value: object) -> list[Any]:
        items = value if isinstance(value, list) else [value]
        if length and len(items) not in (1, length):
            raise ValueError(f"one value, or {length}")
        return [read(item) for item in items] * (length if length and len(items) == 1 else 1)

    return read_list


def _side(value: object) -> int:
    return _integer(value, 1)


ARGUMENT_TYPES: dict[str, Callable[[object], Any]] = {
    "bool": _truth,
    "int": _integer,
    "ints": _list_of(_integer),
    "float": number,
    "floats": _list_of(number),
    "str": _text,
    "side": _side,
    "sides": _list_of(_side, 2),
    "channels": _list_of(number, 3),
}


def read_argument(kind: str | tuple[Any, ...], value: object) -> Any:
    """Raises `ValueError`, which says what was expected."""
    if isinstance(kind, str):
        return ARGUMENT_TYPES[kind](value)
    for choice in kind:
        if _is_spelling_of(choice, str(value)):
            return choice
    raise ValueError(" or ".join(str(choice).lower() if isinstance(choice, bool) else str(choice) for choice in kind))


def _is_spelling_of(choice: object, text: str) -> bool:
    if isinstance(choice, bool):
        return _TRUTHS.get(text.lower()) is choice
    if isinstance(choice, int | float):
        return re.fullmatch(_NUMBER, text, re.ASCII) is not None and float(text) == choice
    return text.lower() == str(choice).lower()


def bind_arguments(step: Step, given: Mapping[str, Any]) -> dict[str, Any]:
    """Each argument is used, required to have a value, or skipped. Any other is refused."""
    bound, kinds = {}, {**step.required, **step.attrs}
    present = {name: value for name, value in given.items() if not is_absent(value)}
    for name, value in {**step.defaults, **present}.items():
        if name in kinds:
            try:
                bound[name] = None if value is None else read_argument(kinds[name], value)
            except ValueError as error:
                raise Refusal(f"{name} must be {error}, not {value!s:.60}") from error
        elif name not in step.skipped and ANY_ARGUMENT not in step.skipped:
            raise Refusal(unknown("argument", name, [*kinds, *step.skipped]))
    if missing := [name for name in step.attrs if name not in bound]:
        raise Refusal(f"the argument '{missing[0]}' is missing")
    return {parameter_name(name): bound[name] for name in step.attrs}
