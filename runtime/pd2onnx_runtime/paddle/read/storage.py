"""Where a model's files lie: on disk, or in a tar archive, whose members have paths such as `a.tar/top/model.json`."""

from __future__ import annotations

import errno
import io
import os
import stat
from pathlib import Path, PurePosixPath, PureWindowsPath

from ...base.blobs import FileSpan
from ...base.errors import ConversionError, printable
from .diagnose import explained

_MAX_HEADER_BYTES = 1 << 20
MAX_MEMBERS = 100_000
_ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".zip")


class Disk:
    def is_file(self, path: Path) -> bool:
        return path.is_file()

    def is_folder(self, path: Path) -> bool:
        return path.is_dir()

    def files_in(self, folder: Path) -> list[Path]:
        return [path for path in sorted(folder.iterdir()) if path.is_file()]

    def container(self, path: Path) -> Path:
        """Return the file on disk that holds this one."""
        return path

    def span(self, path: Path) -> FileSpan:
        try:
            status = path.stat()
        except OSError as error:
            raise ConversionError(printable(f"cannot read {path}: {error.strerror}")) from error
        if not stat.S_ISREG(status.st_mode):
            raise ConversionError(printable(f"cannot read {path}: it is not a plain file"))
        return FileSpan(path, 0, status.st_size)


class Archive(Disk):
    """The disk, on which one tar file appears as a folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with explained(path, super().span(path), "archive"):
            self._members = _members(path)

    def is_file(self, path: Path) -> bool:
        return path in self._members

    def is_folder(self, path: Path) -> bool:
        return path == self.path or any(path in member.parents for member in self._members)

    def files_in(self, folder: Path) -> list[Path]:
        """List the files at any depth, since an archive has a top folder."""
        return sorted(member for member in self._members if folder in member.parents)

    def container(self, path: Path) -> Path:
        return self.path if self.path in path.parents else path

    def span(self, path: Path) -> FileSpan:
        if self.path not in path.parents:
            return super().span(path)
        if path not in self._members:
            raise ConversionError(printable(f"cannot read {path}: {os.strerror(errno.ENOENT)}"))
        return self._members[path]


def archive_stem(name: str) -> str | None:
    """Return a name without its archive's extension, if it has one."""
    return next((name[: -len(suffix)] for suffix in _ARCHIVE_SUFFIXES if name.lower().endswith(suffix)), None)


def storage_of(model: Path) -> Disk:
    archives = (path for path in (model, *model.parents) if path.suffix.lower() == ".tar" and path.is_file())
    return next(map(Archive, archives), Disk())


def leads_outside(name: str) -> bool:
    as_path = PureWindowsPath(name)  # reads both kinds of slash, and drives
    return bool(as_path.anchor) or ".." in as_path.parts


class _Headers(io.FileIO):
    """Keeps a header's size field from driving an allocation in `tarfile`."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size if size is not None and 0 <= size < _MAX_HEADER_BYTES else _MAX_HEADER_BYTES)


def _members(path: Path) -> dict[Path, FileSpan]:
    import tarfile

    members, size = {}, path.stat().st_size
    try:
        with _Headers(path) as file, tarfile.open(fileobj=file, mode="r:") as archive:
            for count, member in enumerate(archive):
                if count == MAX_MEMBERS:
                    raise ConversionError(f"the archive has more than {MAX_MEMBERS} members: unpack it first")
                if leads_outside(member.name):
                    raise ConversionError(f"the member '{member.name}' leads outside the archive")
                if member.issparse():
                    raise ConversionError(f"the member '{member.name}' is stored sparsely: unpack the archive first")
                if not 0 <= member.size <= size - member.offset_data:
                    raise ConversionError(f"the archive ends before '{member.name}' does: download it again")
                if member.isfile():
                    members[path / PurePosixPath(member.name)] = FileSpan(path, member.offset_data, member.size)
    except (tarfile.TarError, ValueError, IndexError, RecursionError) as error:  # all are `tarfile`'s for a bad header
        raise ConversionError(f"not a whole tar archive ({error}): download it again") from error
    return members
