"""What generated code hands to the readers: how ops have changed from one release of Paddle to another."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple


class Change(NamedTuple):
    target: str  # the rule for the older meaning
    before: int = 0  # the release that changed it, as 2006002 for 2.6.2; 0 if the attributes tell
    because: str = ""
    when: Mapping[str, Any] = {}  # attributes that the older op has, each with its value or None for any
    set: Mapping[str, Any] = {}


class History(NamedTuple):
    """Of the releases that are listed for a kind of file, the first is assumed."""

    changes: Mapping[str, Change] = {}  # by op
    pir_writers: Mapping[int, tuple[int, ...]] = {}  # by the version of the format
    eras: tuple[tuple[Mapping[str, int], tuple[int, ...]], ...] = ()  # least op versions, and who writes them


NO_HISTORY = History()
