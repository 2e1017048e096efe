"""The configuration file of a released model, as metadata of the ONNX file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import yaml

from ...base.blobs import FileSpan
from ...base.errors import ConversionError
from ...base.yaml_composer import Composer, NodeT, Unreadable
from .diagnose import explained
from .locate import CONFIGURATIONS

MAX_BYTES = 16 << 20
MAX_NODES = 1_000_000
MAX_DEPTH = 64


class _Collection(NamedTuple):
    events: list[Any]  # in block style, with sorted keys and without aliases
    entries: dict[str, _Node]  # of a mapping
    size: int  # about how many characters it is written in


_Node: TypeAlias = yaml.ScalarEvent | _Collection


class TooLarge(ConversionError):
    """The file, or what its aliases expand to, is beyond a limit."""


def release_metadata(key: str, path: Path, span: FileSpan, is_chosen: bool = False) -> dict[str, str]:
    """A file that only has the name of a configuration, such as another tool's `deploy.yaml`, gives nothing."""
    with explained(path, span, "description"):
        if span.length > MAX_BYTES:
            raise TooLarge(f"it is larger than {MAX_BYTES >> 20} MiB")
        return _metadata(key, span.read(), None if is_chosen else CONFIGURATIONS[key])


def plain_document(text: str) -> Any:
    """Read as lists, dictionaries and text. Whoever uses a scalar knows best what it means."""
    with _complaining():
        content = text.encode(errors="replace")
        if b"*" in content:  # only this composer measures what aliases expand to
            next(_LayoutComposer(content).documents(), None)
        return next(_PlainComposer(content).documents(), None)


@contextmanager
def _complaining() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        is_limit = error.cause in (_Limited.too_deep, _Limited.too_large)
        raise (TooLarge if is_limit else ConversionError)(error.cause) from error
    except yaml.reader.ReaderError as error:
        raise ConversionError("it is not text in UTF-8: save it in that encoding") from error
    except yaml.YAMLError as error:
        raise ConversionError(f"it is not valid YAML: {' '.join(str(error).split())}") from error


def _metadata(key: str, content: bytes, section: str | None) -> dict[str, str]:
    """Return the file in one layout, however it was saved, and an OCR model's characters, one a line.

    This works on YAML's events: it is several times faster than loading, and `1` or `~` stay characters.
    """
    with _complaining():
        root = next(_LayoutComposer(content).documents(), None)
        if root is None or (section and (not isinstance(root, _Collection) or section not in root.entries)):
            return {}
        document = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *_events(root), yaml.DocumentEndEvent()]
        dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
        text = yaml.emit([*document, yaml.StreamEndEvent()], Dumper=dumper, allow_unicode=True)
    characters = _characters(root)
    return {key: text} | ({"character": "\n".join(characters)} if characters else {})


def _characters(root: _Node) -> list[str]:
    node = root
    for key in ("PostProcess", "character_dict"):
        if not isinstance(node, _Collection) or key not in node.entries:
            return []
        node = node.entries[key]
    start, *inside = _events(node)
    is_list = isinstance(start, yaml.SequenceStartEvent)
    return [event.value for event in inside if isinstance(event, yaml.ScalarEvent)] if is_list else []


def _events(*nodes: _Node) -> list[Any]:
    events = []
    for node in nodes:
        if isinstance(node, _Collection):
            events += node.events
        else:
            events.append(node)
    return events


class _Limited(Composer[NodeT]):
    max_depth, too_deep = MAX_DEPTH, f"it is nested more than {MAX_DEPTH} deep"
    max_nodes, too_large = MAX_NODES, f"it expands to more than {MAX_NODES} entries"
    undefined_alias = "the alias '{}' is not defined"


class _PlainComposer(_Limited[Any]):
    def scalar(self, event: yaml.ScalarEvent) -> Any:
        return event.value

    def collection(self, start: Any, children: list[Any]) -> Any:
        if isinstance(start, yaml.SequenceStartEvent):
            return children
        return {key: value for key, value in zip(children[::2], children[1::2], strict=True) if isinstance(key, str)}


class _LayoutComposer(_Limited[_Node]):
    def scalar(self, event: yaml.ScalarEvent) -> _Node:
        return event

    def collection(self, start: Any, children: list[_Node]) -> _Node:
        start.flow_style, size = False, len(start.tag or "")
        for child in children:  # an alias of a long text is one entry; each level indents every line below it
            size += _size(child)
            if size > MAX_BYTES:
                raise TooLarge(f"it expands to more than {MAX_BYTES >> 20} MiB")
        if isinstance(start, yaml.SequenceStartEvent):
            return _Collection([start, *_events(*children), yaml.SequenceEndEvent()], {}, size)
        pairs = sorted(zip(children[::2], children[1::2], strict=True), key=lambda pair: _text(pair[0]))
        inside = _events(*(node for pair in pairs for node in pair))
        entries = {_text(key): value for key, value in pairs}
        return _Collection([start, *inside, yaml.MappingEndEvent()], entries, size)


def _size(node: _Node) -> int:
    if isinstance(node, _Collection):
        return node.size + len(node.events)
    return len(node.value) + len(node.tag or "") + 1


def _text(key: _Node) -> str:
    return "" if isinstance(key, _Collection) else key.value
