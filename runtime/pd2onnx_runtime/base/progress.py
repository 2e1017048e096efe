"""How far a conversion has come."""

from __future__ import annotations

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # the stage, the work done and the work in all


def no_progress(stage: str, done: int, total: int) -> None:
    pass
