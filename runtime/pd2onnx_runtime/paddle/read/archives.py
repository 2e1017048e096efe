"""The members of a tar or zip archive, as spans of one file. A member's name never becomes a path on disk."""

from __future__ import annotations

import io
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO

from ...base.blobs import CHUNK_BYTES, FileSpan
from ...base.errors import ConversionError
from ...base.paths import leads_outside
from ...base.scratch import scratch_folder

MAX_MEMBERS = 100_000
# Weights shrink to a half or so, and those of a pruned model to a tenth.
MAX_GROWTH, ALWAYS_UNPACKED_BYTES = 100, 256 << 20

_MAX_HEADER_BYTES = 1 << 20
_COMPRESSIONS = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY": "bz2", rb"\xfd7zXZ": "lzma"}  # how a file starts, and the module
_ZIP_STARTS = (b"PK\3\4", b"PK\5\6", b"PK\7\x08")
_IS_ENCRYPTED, _IS_UTF_8 = 0x1, 0x800


def members_of(path: Path) -> dict[str, FileSpan]:
    """A plain tar is read in place. Anything else is unpacked, whatever its name says."""
    size = path.stat().st_size
    head = FileSpan(path, 0, size).read(8)
    room = ALWAYS_UNPACKED_BYTES + MAX_GROWTH * size
    if head.startswith(_ZIP_STARTS):
        with _whole("zip"), zipfile.ZipFile(path) as archive:
            return _zip_members(archive, room)
    if name := next((name for start, name in _COMPRESSIONS.items() if re.match(start, head)), None):
        try:
            module = import_module(name)
        except ImportError as error:
            raise ConversionError(f"this Python has no module {name}: unpack the archive first") from error
        with _whole("compressed", getattr(module, "LZMAError", EOFError)), module.open(path) as stream:
            path = _append(stream, scratch_folder() / "unpacked", room).path
    with _whole("tar"):
        return _tar_members(path)


@contextmanager
def _whole(kind: str, *others: type[Exception]) -> Iterator[None]:
    """The standard library has many errors for a damaged archive."""
    damage: tuple[type[Exception], ...] = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, OSError, *others)
    damage += (NotImplementedError, ValueError, IndexError, OverflowError, RecursionError)
    try:
        yield
    except damage as error:
        raise ConversionError(f"not a whole {kind} archive ({error}): download it again") from error


def _append(stream: IO[bytes], path: Path, room: int) -> FileSpan:
    with _unpacking(path):
        file = path.open("ab", buffering=0)
    with file:
        start = file.tell()
        while chunk := memoryview(stream.read(CHUNK_BYTES)):
            _check_room(file.tell() + len(chunk), room)
            with _unpacking(path):
                while chunk:
                    chunk = chunk[file.write(chunk) :]
        return FileSpan(path, start, file.tell() - start)


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "set TMPDIR to another folder, or unpack the archive first"
        raise ConversionError(f"cannot unpack it in {path.parents[1]} ({error.strerror}): {advice}") from error


def _check_room(size: int, room: int) -> None:
    if size > room:
        raise ConversionError(f"the archive grows over {MAX_GROWTH} times, unlike a model: unpack it if you trust it")


def _check_member(count: int, name: str) -> None:
    if count == MAX_MEMBERS:
        raise ConversionError(f"the archive has more than {MAX_MEMBERS} members: unpack it first")
    if leads_outside(name):
        raise ConversionError(f"the member '{name}' leads outside the archive")


def _zip_members(archive: zipfile.ZipFile, room: int) -> dict[str, FileSpan]:
    files = {}
    for count, member in enumerate(archive.infolist()):
        _check_member(count, name := _zip_name(member))
        if member.flag_bits & _IS_ENCRYPTED:
            raise ConversionError(f"the member '{name}' has a password: unpack the archive first")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others are not read in steps
            raise ConversionError(f"the member '{name}' is not compressed with Deflate: unpack the archive first")
        if not name.endswith("/") and not stat.S_ISLNK(member.external_attr >> 16):
            files[name] = member
    _check_room(sum(member.file_size for member in files.values()), room)
    spans, unpacked = {}, scratch_folder() / "unpacked"
    for name, member in files.items():
        with archive.open(member) as stream:
            spans[name] = _append(stream, unpacked, room)
    return spans


def _zip_name(member: zipfile.ZipInfo) -> str:
    """PowerShell writes backslashes, and macOS writes UTF-8 without saying so."""
    name = member.filename
    if not member.flag_bits & _IS_UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


class _Headers(io.FileIO):
    """Keeps a header's size field from driving an allocation in `tarfile`."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size if size is not None and 0 <= size < _MAX_HEADER_BYTES else _MAX_HEADER_BYTES)


def _tar_members(path: Path) -> dict[str, FileSpan]:
    members, size = {}, path.stat().st_size
    with _Headers(path) as file, tarfile.open(fileobj=file, mode="r:") as archive:
        for count, member in enumerate(archive):
            _check_member(count, member.name)
            if member.issparse():
                raise ConversionError(f"the member '{member.name}' is stored sparsely: unpack the archive first")
            if not 0 <= member.size <= size - member.offset_data:
                raise ConversionError(f"the archive ends before '{member.name}' does: download it again")
            if member.isfile():
                members[member.name] = FileSpan(path, member.offset_data, member.size)
    return members
