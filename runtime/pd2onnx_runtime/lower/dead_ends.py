"""Blocks that Paddle fails in whenever it enters them. A model may hold one, as long as its runs go another way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..base.errors import CannotRun
from ..graph import Builder, Value
from ..paddle.rules.table import Item
from .boundary import pack, unpack


class DeadEnds:
    """Knows whether a run can avoid the op that is being lowered."""

    def __init__(self, g: Builder) -> None:
        self.g = g
        self.depth = 0

    @contextmanager
    def avoidable(self, causes: list[str]) -> Iterator[None]:
        """Lower a block that a run need not enter. If it cannot run, stop and add the reason to `causes`."""
        losses = len(self.g.losses)
        self.depth += 1
        try:
            yield
        except CannotRun as refusal:
            causes.append(f"at {self.g.origin.label}, {refusal}")
            del self.g.losses[losses:]
        finally:
            self.depth -= 1


def unless_entered(g: Builder, is_entered: Value, items: Sequence[Item], cause: str) -> list[Item]:
    """Return what the way around a dead end gives, such that a run fails instead of entering it."""
    tensors = [item for item in items if item is not None and not pack(item).is_sequence]
    if not tensors and any(item is not None for item in items):
        raise CannotRun(cause)
    g.warn(f"a run that enters one of its blocks stops with an error, as in Paddle: {cause}")
    index = g.cast(is_entered, "int64")  # out of range exactly if it is true
    guarded = iter(unpack([g.Gather(g.Unsqueeze(pack(item), [0]), index) for item in tensors], tensors))
    return [item if item is None or pack(item).is_sequence else next(guarded) for item in items]
