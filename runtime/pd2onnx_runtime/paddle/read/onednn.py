"""The onednn_op dialect: Paddle's own ops, with attributes that choose a kernel or hold a fusion."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import Any

from ..program import Block
from ..rules.table import OpTable

_DIALECT = "onednn_op."


def use_plain_names(body: Block, table: OpTable) -> None:
    """An op without a rule of its own loses the dialect, and the attributes that do nothing. Any other is refused."""
    for op in body.walk():
        if op.name.startswith(_DIALECT) and not table.rule(op.name):
            op.name = op.name.removeprefix(_DIALECT)
            rule = table.rule(op.name)
            own = {*rule.attrs, *rule.required} if rule else ()
            op.attrs = {n: v for n, v in op.attrs.items() if n in own or not _does_nothing(n, v, table)}


def _does_nothing(name: str, value: Any, table: OpTable) -> bool:
    legacy = table.load_legacy()  # the same attributes stand in legacy files
    if name in legacy.neutral:
        return legacy.neutral[name] in (value, [value])
    return any(fnmatchcase(name, glob) for glob in legacy.bookkeeping)
