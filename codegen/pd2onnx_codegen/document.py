"""YAML as a tree that knows its lines. Scalars stay text, so `1e-5` and `on` mean what a rule says they do."""

from __future__ import annotations

import ast
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import yaml

from pd2onnx_runtime.base.yaml_composer import Composer, Unreadable, line_of

from .mistakes import Mistakes, Place, unknown

MAX_BYTES = 1 << 20
MAX_NODES = 200_000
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
            raise Unreadable(1, f"the file is larger than {MAX_BYTES >> 20} MB")
        roots = list(_SpecComposer(file, content, mistakes).documents())
        if len(roots) > 1:
            raise Unreadable(roots[1].place.line, "a spec is one YAML document")
        return roots[0] if roots else None
    except Unreadable as error:
        mistakes.add(Place(file, error.line), error.cause)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        mistakes.add(Place(file, line), f"invalid YAML: {error.problem}; quote text that holds ': ' or starts with [")
    except yaml.YAMLError as error:
        mistakes.add(Place(file, 1), f"invalid YAML: {' '.join(str(error).split())}")
    return None


class _SpecComposer(Composer[Node]):
    max_depth, too_deep = MAX_DEPTH, f"nested more than {MAX_DEPTH} deep"
    max_nodes, too_large = MAX_NODES, f"this expands to more than {MAX_NODES} nodes"
    undefined_alias = "the alias '{}' is not defined before this"

    def __init__(self, file: str, content: bytes, mistakes: Mistakes) -> None:
        super().__init__(content)
        self.file, self.mistakes = file, mistakes

    def untagged_place(self, event: Any) -> Place:
        place = Place(self.file, line_of(event))
        if event.tag is not None:
            self.mistakes.add(place, "YAML tags are not allowed")
        return place

    def scalar(self, event: Any) -> Node:
        return Node(self.untagged_place(event), text=event.value, is_quoted=event.style in ("'", '"'))

    def collection(self, start: Any, children: list[Node]) -> Node:
        node = Node(self.untagged_place(start), is_inline=bool(start.flow_style))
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
