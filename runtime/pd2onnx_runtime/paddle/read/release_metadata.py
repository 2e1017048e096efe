"""The `inference.yml` of a released model, as metadata of the ONNX file."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import yaml

from ...base.blobs import FileSpan
from ...base.errors import ConversionError
from ...base.yaml_composer import Composer, Unreadable
from .diagnose import explained

MAX_BYTES = 16 << 20
MAX_NODES = 1_000_000
MAX_DEPTH = 64


class _Collection(NamedTuple):
    events: list[Any]  # in block style, with sorted keys and without aliases
    entries: dict[str, _Node]  # of a mapping


_Node: TypeAlias = yaml.ScalarEvent | _Collection


def release_metadata(path: Path, span: FileSpan) -> dict[str, str]:
    with explained(path, span, "description"):
        if span.length > MAX_BYTES:
            raise ConversionError(f"it is larger than {MAX_BYTES >> 20} MiB")
        return _metadata(span.read())


def _metadata(content: bytes) -> dict[str, str]:
    """Return the file in one layout, however it was saved, and an OCR model's characters, one a line.

    This works on YAML's events: it is several times faster than loading, and `1` or `~` stay characters.
    """
    try:
        root = next(_LayoutComposer(content).documents(), None)
        if root is None:
            return {}
        document = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *_events(root), yaml.DocumentEndEvent()]
        dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
        text = yaml.emit([*document, yaml.StreamEndEvent()], Dumper=dumper, allow_unicode=True)
    except Unreadable as error:
        raise ConversionError(error.cause) from error
    except yaml.YAMLError as error:
        raise ConversionError(f"it is not valid YAML: {' '.join(str(error).split())}") from error
    characters = _characters(root)
    return {"inference.yml": text} | ({"character": "\n".join(characters)} if characters else {})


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


class _LayoutComposer(Composer[_Node]):
    max_depth, too_deep = MAX_DEPTH, f"it is nested more than {MAX_DEPTH} deep"
    max_nodes, too_large = MAX_NODES, f"it expands to more than {MAX_NODES} entries"
    undefined_alias = "the alias '{}' is not defined"

    def scalar(self, event: yaml.ScalarEvent) -> _Node:
        return event

    def collection(self, start: Any, children: list[_Node]) -> _Node:
        start.flow_style = False
        if isinstance(start, yaml.SequenceStartEvent):
            return _Collection([start, *_events(*children), yaml.SequenceEndEvent()], {})
        pairs = sorted(zip(children[::2], children[1::2], strict=True), key=lambda pair: _text(pair[0]))
        inside = _events(*(node for pair in pairs for node in pair))
        return _Collection([start, *inside, yaml.MappingEndEvent()], {_text(key): value for key, value in pairs})


def _text(key: _Node) -> str:
    return "" if isinstance(key, _Collection) else key.value
