"""Replace a file whole or not at all."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..blobs import FileSpan
from ..errors import ConversionError, printable
from ..progress import Progress, no_progress
from .wire import Piece, chunks_of, length_of

_KERNEL_COPY_BYTES = (1 << 20, 256 << 20)  # the least worth a system call, and the most between two reports


def check_output(path: Path, sources: Sequence[Path | None]) -> None:
    """Refuse early what could not be replaced, or must not be."""
    if not os.path.exists(path):
        return
    if not path.is_file():
        raise ConversionError(printable(f"the output {path} is {'a folder' if path.is_dir() else 'not a plain file'}"))
    if any(source and os.path.exists(source) and path.samefile(source) for source in sources):
        raise ConversionError(printable(f"the output {path} is one of the input files"))


def write_atomically(path: Path, pieces: Sequence[Piece]) -> None:
    with writing(path):
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with staged(path) as temporary:
            write_pieces(temporary, pieces)
            temporary.replace(path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ConversionError(printable(f"cannot write {path}: {error.strerror}")) from error


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Name a temporary file beside `path`, and remove it afterwards unless it has been renamed."""
    temporary = path.with_name(f".pd2onnx-{os.urandom(8).hex()}.tmp")
    try:
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep two conversions from interleaving their renames, where the system can lock a folder."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def write_pieces(path: Path, pieces: Sequence[Piece], progress: Progress = no_progress) -> None:
    total, done = length_of(pieces), 0
    with path.open("xb") as file:
        for piece in pieces:
            for count in _write(file, piece):
                done += count
                progress("writing", done, total)


def _write(file: BinaryIO, piece: Piece) -> Iterator[int]:
    """Yield the number of bytes of each step."""
    least, most = _KERNEL_COPY_BYTES
    if isinstance(piece, FileSpan) and piece.length >= least and sys.platform == "linux":
        file.flush()
        # If the kernel cannot copy between these files, the plain way below does the rest or meets the real error.
        with suppress(OSError), piece.path.open("rb") as source:
            while count := os.copy_file_range(source.fileno(), file.fileno(), min(piece.length, most), piece.offset):
                piece = FileSpan(piece.path, piece.offset + count, piece.length - count)
                yield count
    for chunk in chunks_of([piece]):
        yield file.write(chunk)
