"""Mistakes in specs, collected so that one run reports them all."""

from __future__ import annotations

from typing import NamedTuple

from pd2onnx_runtime.base.errors import ConversionError, printable
from pd2onnx_runtime.base.errors import unknown as unknown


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
