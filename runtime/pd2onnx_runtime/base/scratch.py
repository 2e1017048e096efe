"""Temporary files that last as long as one call of the API."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path

_cleanups: ContextVar[ExitStack] = ContextVar("cleanups")


@contextmanager
def scratch_space() -> Iterator[None]:
    with ExitStack() as cleanups:
        cleanups.callback(_cleanups.reset, _cleanups.set(cleanups))
        yield


def scratch_folder() -> Path:
    """Make a folder that is removed at the end of the enclosing `scratch_space`."""
    from tempfile import TemporaryDirectory

    return Path(_cleanups.get().enter_context(TemporaryDirectory(prefix="pd2onnx-", ignore_cleanup_errors=True)))
