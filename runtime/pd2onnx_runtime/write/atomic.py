"""Replace a file whole or not at all."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..base.blobs import FileSpan
from ..base.errors import ConversionError, printable
from ..base.progress import Progress, no_progress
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
    path = prepared(path)
    with writing(path), temporaries_beside(path) as temporaries:
        write_pieces(temporary := temporaries.new(), pieces, path)
        temporary.replace(path)


def prepared(path: Path) -> Path:
    """Make the output's folder, and return the file to replace: a symlink is written through, not over."""
    with writing(path):
        target = Path(os.path.realpath(path))
        if not os.path.lexists(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
    return target


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ConversionError(printable(f"cannot write {path}: {error.strerror}")) from error


class Temporaries:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths: list[Path] = []

    def new(self) -> Path:
        self.paths.append(self.folder / f".pd2onnx-{os.urandom(8).hex()}.tmp")
        return self.paths[-1]

    def keep(self, path: Path) -> None:
        self.paths.remove(path)


@contextmanager
def temporaries_beside(path: Path) -> Iterator[Temporaries]:
    """Hand out names for temporary files, and remove afterwards those that have been neither renamed nor kept."""
    temporaries = Temporaries(path.parent)
    try:
        yield temporaries
    finally:
        for temporary in temporaries.paths:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep two conversions from interleaving their renames, where the system can lock a folder."""
    with ExitStack() as held:
        with suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def write_pieces(path: Path, pieces: Sequence[Piece], replaced: Path, progress: Progress = no_progress) -> None:
    total, done = length_of(pieces), 0
    with path.open("xb") as file:
        _copy_access(replaced, file)
        for piece in pieces:
            for count in _write(file, piece):
                done += count
                progress("writing", done, total)


def _copy_access(old: Path, new: BinaryIO) -> None:
    """Keep the old file's mode and owner, from the first byte on. On Windows a file takes those of its folder."""
    if sys.platform == "win32":
        return
    with suppress(OSError):  # there is no old file, or the file system has no modes
        status = old.stat()
        for owner in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):  # only root may give a file away
                os.fchown(new.fileno(), *owner)
        os.fchmod(new.fileno(), status.st_mode & 0o777)


def _write(file: BinaryIO, piece: Piece) -> Iterator[int]:
    """Yield the number of bytes of each step."""
    least, most = _KERNEL_COPY_BYTES
    if isinstance(piece, FileSpan) and piece.length >= least and hasattr(os, "copy_file_range"):
        file.flush()
        # If the kernel cannot copy between these files, the plain way below does the rest or meets the real error.
        with suppress(OSError), piece.path.open("rb") as source:
            while count := os.copy_file_range(source.fileno(), file.fileno(), min(piece.length, most), piece.offset):
                piece = FileSpan(piece.path, piece.offset + count, piece.length - count)
                yield count
    for chunk in chunks_of([piece]):
        yield file.write(chunk)
