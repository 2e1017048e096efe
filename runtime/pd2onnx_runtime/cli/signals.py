"""Let a signal that ends the command remove its temporary files first."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # each system has some of them


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Raise `SystemExit`, with 128 plus the signal's number. What is ignored, as under nohup, stays so."""
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        if not received or number == signal.SIGINT:  # a closing terminal signals twice, which must not cut this short
            received.append(number)
            sys.exit(128 + number)

    numbers = [getattr(signal, name) for name in _ENDING if hasattr(signal, name)]
    previous = {number: signal.signal(number, stop) for number in numbers if signal.getsignal(number) != signal.SIG_IGN}
    try:
        yield
    except Exception:
        if not received:  # otherwise an import has wrapped the exit, or the terminal is gone
            raise
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
    if received:
        sys.exit(128 + received[0])
