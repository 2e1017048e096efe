"""Compose YAML's events into a tree of bounded size. Import this lazily: a plain conversion does without `yaml`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

import yaml

NodeT = TypeVar("NodeT")


class Unreadable(Exception):
    """The text breaks a limit, or uses an alias without an anchor."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


def line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1


class Composer(ABC, Generic[NodeT]):
    """Follows aliases and enforces limits. A subclass makes the nodes, and says its limits and their complaints."""

    max_depth: int
    max_nodes: int  # counting an alias as all that it stands for
    too_deep: str
    too_large: str
    undefined_alias: str  # with {} for its name

    def __init__(self, content: bytes) -> None:
        self._events: Iterator[Any] = yaml.parse(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self._anchors: dict[str, tuple[NodeT, int]] = {}  # each with its number of nodes
        self._count = 0

    @abstractmethod
    def scalar(self, event: yaml.ScalarEvent) -> NodeT: ...

    @abstractmethod
    def collection(self, start: Any, children: list[NodeT]) -> NodeT:
        """Make a sequence, or a mapping, whose keys and values alternate."""

    def documents(self) -> Iterator[NodeT]:
        """Yield each document's root. Invalid YAML raises `yaml.YAMLError`."""
        return (self._node(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent))

    def _node(self, event: Any, depth: int) -> NodeT:
        if depth > self.max_depth:
            raise Unreadable(line_of(event), self.too_deep)
        anchor, event.anchor = event.anchor, None  # the tree has no aliases, so its events need no anchors
        if isinstance(event, yaml.AliasEvent):
            if anchor not in self._anchors:
                raise Unreadable(line_of(event), self.undefined_alias.format(anchor))
            node, count = self._anchors[anchor]
            self._count += count
            return node
        before = self._count
        self._count += 1
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event)
        else:
            node = self.collection(event, self._children(event, depth + 1))
        if anchor:
            self._anchors[anchor] = node, self._count - before
        return node

    def _children(self, start: Any, depth: int) -> list[NodeT]:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth))
            if self._count > self.max_nodes:
                raise Unreadable(line_of(start), self.too_large)
        return children
