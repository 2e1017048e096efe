"""YAML as a tree that knows its lines. Scalars stay text, so `1e-5` and `on` mean what a rule says they do."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from .mistakes import Mistakes, Place, unknown

MAX_BYTES = 1 << 20
MAX_NODES = 200_000  # counting an alias as all that it stands for
MAX_DEPTH = 32

_WORDS = {"true": True, "false": False, "null": None}


@dataclass(eq=False)
class Node:
    """Exactly one of `text`, `items` and `entries` is set."""

    place: Place
    text: str | None = None
    items: list[Node] | None = None
    entries: dict[str, Node] | None = None
    key_places: dict[str, Place] = field(default_factory=dict)
    is_quoted: bool = False
    is_inline: bool = False
    weight: int = 1

    def literal(self) -> Any:
        """Read as plain data: a scalar is a number, true, false, null or else a string."""
        if self.items is not None:
            return [item.literal() for item in self.items]
        if self.text is None:
            return {key: value.literal() for key, value in (self.entries or {}).items()}
        if self.is_quoted:
            return self.text
        if self.text.lower() in _WORDS:
            return _WORDS[self.text.lower()]
        try:
            number = ast.literal_eval(self.text) if self.text.lstrip("-+.")[:1].isdigit() else None
        except (ValueError, SyntaxError):
            number = None
        return number if isinstance(number, int | float) else self.text


class _Unreadable(Exception):
    def __init__(self, place: Place, cause: str) -> None:
        self.place, self.cause = place, cause


class Reader:
    """Takes typed pieces out of a tree. What does not fit is recorded as a mistake, and read as empty."""

    def __init__(self, mistakes: Mistakes) -> None:
        self.mistakes = mistakes

    def mapping(self, node: Node | None, keys: Collection[str] | None = None) -> dict[str, Node]:
        if node is None:
            return {}
        if node.entries is None:
            self.mistakes.add(node.place, "expected a mapping of keys to values")
            return {}
        for key in node.entries:
            if keys is not None and key not in keys:
                self.mistakes.add(node.key_places[key], unknown("key", key, keys))
        return {key: value for key, value in node.entries.items() if keys is None or key in keys}

    def sequence(self, node: Node | None) -> list[Node]:
        if node is not None and node.items is None:
            self.mistakes.add(node.place, "expected a list")
        return (node and node.items) or []

    def text(self, node: Node | None, what: str = "text") -> str:
        if node is not None and not node.text:
            self.mistakes.add(node.place, f"expected {what}")
        return (node and node.text) or ""

    def names(self, node: Node | None) -> list[str]:
        return [self.text(item, "a name") for item in self.sequence(node)]


def load_document(file: str, content: bytes, mistakes: Mistakes) -> Node | None:
    try:
        if len(content) > MAX_BYTES:
            raise _Unreadable(Place(file, 1), f"the file is larger than {MAX_BYTES >> 20} MB")
        events = yaml.parse(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return _Composer(file, events, mistakes).document()
    except _Unreadable as error:
        mistakes.add(error.place, error.cause)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        mistakes.add(Place(file, line), f"invalid YAML: {error.problem}; quote text that holds ': ' or starts with [")
    except yaml.YAMLError as error:
        mistakes.add(Place(file, 1), f"invalid YAML: {' '.join(str(error).split())}")
    return None


class _Composer:
    def __init__(self, file: str, events: Iterator[Any], mistakes: Mistakes) -> None:
        self.file, self.events, self.mistakes = file, events, mistakes
        self.anchors: dict[str, Node] = {}

    def document(self) -> Node | None:
        roots = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        if len(roots) > 1:
            raise _Unreadable(roots[1].place, "a spec is one YAML document")
        return roots[0] if roots else None

    def node(self, event: Any, depth: int) -> Node:
        place = Place(self.file, event.start_mark.line + 1)
        if depth > MAX_DEPTH:
            raise _Unreadable(place, f"nested more than {MAX_DEPTH} deep")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _Unreadable(place, f"the alias '{event.anchor}' is not defined before this")
            return self.anchors[str(event.anchor)]
        if event.tag is not None:
            self.mistakes.add(place, "YAML tags are not allowed")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(place, text=event.value, is_quoted=event.style in ("'", '"'))
        else:
            node = self.collection(event, place, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def collection(self, start: Any, place: Place, depth: int) -> Node:
        children = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            children.append(self.node(event, depth + 1))
        node = Node(place, is_inline=bool(start.flow_style), weight=1 + sum(child.weight for child in children))
        if node.weight > MAX_NODES:
            raise _Unreadable(place, f"this expands to more than {MAX_NODES} nodes")
        if isinstance(start, yaml.SequenceStartEvent):
            node.items = children
            return node
        node.entries = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if key.text is None:
                self.mistakes.add(key.place, "a key must be text")
            elif key.text in node.entries:
                first = node.key_places[key.text].line
                self.mistakes.add(key.place, f"duplicate key '{key.text}', first on line {first}")
            else:
                node.entries[key.text], node.key_places[key.text] = value, key.place
        return node
