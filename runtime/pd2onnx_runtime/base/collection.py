"""Spare an import the garbage collections that its many lasting objects would set off."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collections() -> Iterator[None]:
    if not gc.isenabled() or gc.get_freeze_count():  # the program manages the collector itself
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # there and back makes the new objects old, without a look at them
        gc.unfreeze()
        gc.enable()
