"""A progress bar for work that lasts, on a terminal only."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..base.progress import Progress, no_progress

DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_CELLS = 30
_LINE_WIDTH = _CELLS + 20


@contextmanager
def progress_bar(is_wanted: bool) -> Iterator[Progress]:
    if not is_wanted or not sys.stderr.isatty():
        yield no_progress
        return
    first = due = time.monotonic() + DELAY_SECONDS

    def draw(stage: str, done: int, total: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due, share = now + _REDRAW_SECONDS, min(done / max(total, 1), 1)
            print(
                f"\r{stage:11}[{'#' * round(share * _CELLS):{_CELLS}}] {share:4.0%}",
                end="",
                file=sys.stderr,
                flush=True,
            )

    try:
        yield draw
    finally:
        if due != first:
            print(f"\r{'':{_LINE_WIDTH}}\r", end="", file=sys.stderr, flush=True)
