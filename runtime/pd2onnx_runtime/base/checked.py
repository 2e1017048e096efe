"""The list operations of the rule language. Lengths come from the model, so one that does not fit is a refusal."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from typing import Any

from .errors import Refusal

MAX_LENGTH = 100_000
MAX_BITS = 4096


def zip(*lists: Iterable[Any]) -> Any:
    columns = [list(items) for items in lists]
    if len({len(column) for column in columns}) > 1:
        lengths = " and ".join(str(len(column)) for column in columns)
        raise Refusal(f"it is malformed: its ranks or attributes have the lengths {lengths}, which must be equal")
    return builtins.zip(*columns, strict=True)


def range(*bounds: int) -> builtins.range:
    if bounds[2:] == (0,):
        raise Refusal("it is malformed: a step is 0")
    if (numbers := builtins.range(*bounds))[MAX_LENGTH:]:
        raise Refusal(f"it needs a list of more than {MAX_LENGTH} entries")
    return numbers


def exactly(count: int, items: Iterable[Any]) -> list[Any]:
    """Check a list that is about to be unpacked."""
    if len(entries := list(items)) != count:
        raise Refusal(f"it is malformed: a rank or an attribute has the length {len(entries)}, not {count}")
    return entries


def check_bits(count: int) -> None:
    if count > MAX_BITS:
        raise Refusal(f"an integer has more than {MAX_BITS} bits")
