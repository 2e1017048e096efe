"""The members of a tensor array, where they are known. A write costs the same however long the array is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..base.errors import Origin
from ..graph import Builder, Node, Value
from ..onnx_ops.sequences import merge_members

_SHORT = 16  # an array up to this length is typed anew at each write, so that it forgets the shapes that it has lost


class _Version:
    """One state of a list. The one read last holds the entries; each other is a splice away from its next."""

    __slots__ = ("_entries", "_next", "_splice")

    def __init__(self, entries: list[Value]) -> None:
        self._entries = entries
        self._next: _Version | None = None
        self._splice: tuple[int, int, Sequence[Value]] = (0, 0, ())

    def spliced(self, start: int, stop: int, items: Sequence[Value]) -> _Version:
        version = _Version(self._entries)
        version._next, version._splice = self, (start, stop, items)
        return version

    def entries(self) -> Sequence[Value]:
        """They hold until another state is read."""
        path, holder = [], self
        while holder._next is not None:
            path.append(holder)
            holder = holder._next
        for version in reversed(path):
            start, stop, items = version._splice
            holder._next, holder._splice = version, (start, start + len(items), self._entries[start:stop])
            self._entries[start:stop] = items
            holder, version._next = version, None
        return self._entries


class _Construction(Node):
    """Lists its inputs only when asked, since most are dead after the next write."""

    __slots__ = ("version",)

    def __init__(self, version: _Version, origin: Origin) -> None:
        super().__init__("SequenceConstruct", [], {}, origin)
        self.version = version
        del self.inputs

    def __getattr__(self, name: str) -> Any:
        if name != "inputs":
            raise AttributeError(name)
        self.inputs = list(self.version.entries())
        return self.inputs


def members_of(array: Value) -> Sequence[Value] | None:
    """Use the result before asking for another array's."""
    version = _version(array)
    return None if version is None else version.entries()


def construct(g: Builder, members: Sequence[Value], like: Value) -> Value:
    return g.SequenceConstruct(*members) if members else g.SequenceEmpty(dtype=like.dtype)


def splice(g: Builder, array: Value, start: int, stop: int, items: Sequence[Value]) -> Value:
    """Replace a run of an array's known members."""
    version = _version(array)
    assert version is not None
    if len(members := version.entries()) <= _SHORT:
        return construct(g, [*members[:start], *items, *members[stop:]], array)
    info = merge_members(array, items[0] if items else array)
    return g.add(_Construction(version.spliced(start, stop, items), g.origin), [info])[0]


def _version(array: Value) -> _Version | None:
    if isinstance(array.node, _Construction):
        return array.node.version
    if array.node is None or array.node.op not in ("SequenceEmpty", "SequenceConstruct"):
        return None
    return _Version([member for member in array.node.inputs if member is not None])
