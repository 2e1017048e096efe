"""Mistakes in specs, collected so that one run reports them all."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from typing import NamedTuple

from pd2onnx_runtime.errors import ConversionError, printable


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class SpecError(ConversionError):
    """One line for each mistake, as `file:line: cause`."""


class Mistakes:
    def __init__(self) -> None:
        self._found: set[tuple[Place, str]] = set()

    def add(self, place: Place, cause: str) -> None:
        self._found.add((place, cause))

    def __len__(self) -> int:
        return len(self._found)

    def raise_if_any(self) -> None:
        if self._found:
            raise SpecError("\n".join(printable(f"{place}: {cause}") for place, cause in sorted(self._found)))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(name, list(known), n=1)
    return f"unknown {what} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")
