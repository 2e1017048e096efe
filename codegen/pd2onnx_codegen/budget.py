"""How much a user's rule may do for one op."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pd2onnx_runtime.base.checked import MAX_LENGTH
from pd2onnx_runtime.base.errors import Refusal
from pd2onnx_runtime.graph import Value

MAX_STEPS = MAX_LENGTH
MAX_ENTRIES = 10_000_000
_DEAR = 50  # the entries that a tensor or an inner list counts for: each takes far longer than a number does

_PLAIN = frozenset({int, float, bool, type(None)})


class Budget:
    """Steps are calls, operators and rounds of comprehensions. Entries are what they read and make."""

    def __init__(self) -> None:
        self._steps = self._entries = 0

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise Refusal(f"the rule takes more than {MAX_STEPS} steps")

    def spend(self, entries: int) -> None:
        self._entries += entries
        if self._entries > MAX_ENTRIES:
            raise Refusal(f"the rule handles more than {MAX_ENTRIES} entries of lists and constants")

    def read(self, operand: Any) -> None:
        """A list that stands in another several times counts each time, as it does for whatever reads it."""
        if not isinstance(operand, list | tuple | str | range):
            return
        pending = [operand]
        while pending:
            self.spend(len(items := pending.pop()))
            if isinstance(items, list | tuple) and not _PLAIN.issuperset(map(type, items)):
                self.spend(_DEAR * sum(type(item) not in _PLAIN for item in items))
                pending += (item for item in items if isinstance(item, list | tuple | str | range))

    def make(self, result: Any) -> None:
        if isinstance(result, Value):
            self.spend(_DEAR + (0 if result.data is None else result.data.size))
        self.read(result)


current: ContextVar[Budget] = ContextVar("budget")


@contextmanager
def budgeted() -> Iterator[Budget]:
    """A rewrite of what a rewrite emits runs inside it, and draws on the same budget."""
    token = current.set(current.get(Budget()))
    try:
        yield current.get()
    finally:
        current.reset(token)
