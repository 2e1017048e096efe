"""Which release of Paddle wrote a file, and the rules that give its ops that release's meaning."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from ..program import Block, Op, Rival
from ..rules.changes import Change, History
from ..rules.table import OpTable

# The releases that may have written a file, as 2006002 for 2.6.2. The first is assumed.
Writers: TypeAlias = tuple[int, ...]

PADDLE_2 = 2_000_000
_STAND_IN = 2_004_002  # what later releases write when asked for `legacy_format`


def legacy_writers(version: int, op_versions: Mapping[str, int], is_preview: bool, history: History) -> Writers:
    """Releases before 1.6 and development builds state version 0, and the previews of 2.0 state 2.0.0."""
    if version not in (0, _STAND_IN) and not (version == PADDLE_2 and is_preview):
        return (version,)
    eras = [writers for marks, writers in history.eras if all(op_versions.get(op, 0) >= n for op, n in marks.items())]
    return eras[-1] if eras and (version != _STAND_IN or eras[-1][0] > version) else (version,)


def follow_release(body: Block, writers: Writers, table: OpTable) -> None:
    for op in body.walk():
        name = ""
        while name != op.name:  # an older rule may have changed before
            name = op.name
            change = table.history.changes.get(name.removesuffix("_"))
            if change and _has_form(op, change) and not (change.before and table.is_users(name)):
                _follow(op, change, writers)


def _has_form(op: Op, change: Change) -> bool:
    return all(name in op.attrs and value in (None, op.attrs[name]) for name, value in change.when.items())


def _follow(op: Op, change: Change, writers: Writers) -> None:
    current, older = op.name, change.target + "_" * op.name.endswith("_")
    are_older = [not change.before or writer < change.before for writer in writers]
    past = f"before {_spelled(change.before)} {change.because}"
    if are_older[0]:
        op.name = older
        op.attrs.update(change.set)
        op.former_meaning = past if change.before else ""
    if len(set(are_older)) > 1:
        remark = f"the file does not say which Paddle wrote it; {_spelled(writers[0])} is assumed, and {past}"
        op.rival = Rival(current if are_older[0] else older, remark)


def _spelled(release: int) -> str:
    return f"{release // 1_000_000}.{release // 1000 % 1000}.{release % 1000}".removesuffix(".0")
