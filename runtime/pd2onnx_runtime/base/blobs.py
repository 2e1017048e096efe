"""Tensor data that stays on disk until it is written."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from .errors import ConversionError, printable

CHUNK_BYTES = 4 << 20


class Blob(Protocol):
    """The little-endian bytes of a tensor, in row-major order."""

    @property
    def length(self) -> int: ...

    def chunks(self) -> Iterator[bytes]:
        """Yield the bytes in pieces of bounded size."""


class FileSpan(NamedTuple):
    path: Path
    offset: int
    length: int

    def read(self, most: int | None = None) -> bytes:
        return b"".join(self._replace(length=self.length if most is None else min(most, self.length)).chunks())

    def chunks(self) -> Iterator[bytes]:
        try:
            with self.path.open("rb") as file:
                file.seek(self.offset)
                for done in range(0, self.length, CHUNK_BYTES):
                    wanted = min(CHUNK_BYTES, self.length - done)
                    chunk = file.read(wanted)
                    if len(chunk) < wanted:
                        raise ConversionError(printable(f"{self.path} became shorter while it was being read"))
                    yield chunk
        except OSError as error:
            raise ConversionError(printable(f"cannot read {self.path}: {error.strerror}")) from error
