"""What a path's text alone tells."""

from __future__ import annotations

from pathlib import PureWindowsPath

_ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".gz", ".zip")


def leads_outside(name: str) -> bool:
    as_path = PureWindowsPath(name)  # reads both kinds of slash, and drives
    return bool(as_path.anchor) or ".." in as_path.parts


def archive_stem(name: str) -> str | None:
    """Return a name without its archive's extension, if it has one."""
    return next((name[: -len(suffix)] for suffix in _ARCHIVE_SUFFIXES if name.lower().endswith(suffix)), None)
