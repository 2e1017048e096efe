"""Replace a file whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from ..errors import ConversionError, printable


def check_output(path: Path, sources: Iterable[Path | None]) -> None:
    """Refuse early what could not be replaced, or must not be."""
    if not os.path.exists(path):
        return
    if not path.is_file():
        raise ConversionError(printable(f"the output {path} is {'a folder' if path.is_dir() else 'not a plain file'}"))
    if any(source and os.path.exists(source) and path.samefile(source) for source in sources):
        raise ConversionError(printable(f"the output {path} is one of the input files"))


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    path = path.resolve()  # write through a symlink, not over it
    temporary = path.with_name(f".{path.name[:64]}.{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = temporary.open("xb")
        try:
            with file:
                file.writelines(chunks)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise ConversionError(printable(f"cannot write {path}: {error.strerror}")) from error
