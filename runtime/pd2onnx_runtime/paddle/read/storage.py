"""Where a model's files lie: on disk, or in an archive, whose members have paths such as `a.tar/top/model.json`."""

from __future__ import annotations

import errno
import os
import stat
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...base.blobs import FileSpan
from ...base.errors import ConversionError, printable
from ...base.paths import archive_stem
from .diagnose import explained

MAX_DEPTH = 32  # of a member in an archive


class _Listing(NamedTuple):
    files: list[Path]
    folders: list[Path]
    by_name: dict[tuple[str, str], Path]  # the files by stem and lower-case extension


class Disk:
    """Each folder is listed once, since a model may lie among thousands of files."""

    def __init__(self) -> None:
        self._listings: dict[Path, _Listing] = {}

    def is_file(self, path: Path) -> bool:
        return path.is_file()

    def is_folder(self, path: Path) -> bool:
        return path.is_dir()

    def files_in(self, folder: Path) -> list[Path]:
        return self._listing(folder).files

    def folders_in(self, folder: Path) -> list[Path]:
        """Links are left out: they may form a circle."""
        return self._listing(folder).folders

    def find(self, folder: Path, stem: str, extension: str) -> Path | None:
        """Find a file whose extension may be in any case."""
        if folder not in self._listings and self.is_file(exact := folder / (stem + extension)):
            return exact
        found = self._listing(folder).by_name.get((stem, extension))
        return found and (exact if self.is_file(exact := folder / (stem + extension)) else found)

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

    def _listing(self, folder: Path) -> _Listing:
        if folder not in self._listings:
            files, folders = ([folder / name for name in sorted(names)] for names in self._names_in(folder))
            self._listings[folder] = _Listing(files, folders, {(f.stem, f.suffix.lower()): f for f in files[::-1]})
        return self._listings[folder]

    def _names_in(self, folder: Path) -> tuple[set[str], set[str]]:
        with os.scandir(folder) as scan:
            entries = list(scan)
        files = {entry.name for entry in entries if (os.path.isfile(entry) if entry.is_symlink() else entry.is_file())}
        return files, {entry.name for entry in entries if entry.is_dir(follow_symlinks=False)}


class Archive(Disk):
    """The disk, on which one archive appears as a folder."""

    def __init__(self, path: Path) -> None:
        from .archives import members_of

        super().__init__()
        self.path = path
        self._members: dict[Path, FileSpan] = {}
        self._folders: dict[Path, tuple[set[str], set[str]]] = {path: (set(), set())}  # their files and folders
        with explained(path, super().span(path), "archive"):
            for name, span in members_of(path).items():
                self._add(PurePosixPath(name).parts, span)

    def _add(self, parts: tuple[str, ...], span: FileSpan) -> None:
        if not 0 < len(parts) <= MAX_DEPTH:
            return
        member = self.path.joinpath(*parts)
        self._members[member], is_folder = span, False
        while member != self.path:
            is_known = member.parent in self._folders
            self._folders.setdefault(member.parent, (set(), set()))[is_folder].add(member.name)
            member, is_folder = self.path if is_known else member.parent, True

    def is_file(self, path: Path) -> bool:
        return path in self._members

    def is_folder(self, path: Path) -> bool:
        return path in self._folders

    def container(self, path: Path) -> Path:
        return self.path if self.path in path.parents else path

    def span(self, path: Path) -> FileSpan:
        if self.path not in path.parents:
            return super().span(path)
        if path not in self._members:
            raise ConversionError(printable(f"cannot read {path}: {os.strerror(errno.ENOENT)}"))
        return self._members[path]

    def _names_in(self, folder: Path) -> tuple[set[str], set[str]]:
        return self._folders.get(folder, (set(), set()))


def storage_of(model: Path) -> Disk:
    archives = (path for path in (model, *model.parents) if archive_stem(path.name) is not None and path.is_file())
    return next(map(Archive, archives), Disk())
