"""The `inference.yml` of a released model, as metadata of the ONNX file."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from ...base.blobs import FileSpan
from ...base.errors import ConversionError
from .diagnose import explained

MAX_BYTES = 16 << 20
MAX_EVENTS = 1_000_000  # counting an alias as all that it stands for
MAX_DEPTH = 64

_Events = list[Any]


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
        stream = yaml.parse(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        reader = _Reader(stream)
        root = next((reader.node(event, ()) for event in stream if isinstance(event, yaml.NodeEvent)), None)
        if root is None:
            return {}
        document = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *root, yaml.DocumentEndEvent()]
        dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
        text = yaml.emit([*document, yaml.StreamEndEvent()], Dumper=dumper, allow_unicode=True)
    except yaml.YAMLError as error:
        raise ConversionError(f"it is not valid YAML: {' '.join(str(error).split())}") from error
    return {"inference.yml": text} | ({"character": "\n".join(reader.characters)} if reader.characters else {})


class _Reader:
    def __init__(self, stream: Iterator[Any]) -> None:
        self.stream = stream
        self.anchors: dict[str, _Events] = {}
        self.characters: list[str] = []
        self.room = MAX_EVENTS

    def node(self, event: Any, path: tuple[str, ...]) -> _Events:
        """Return a node's events in block style, with sorted keys and without aliases."""
        anchor, event.anchor = event.anchor, None
        if isinstance(event, yaml.ScalarEvent):
            events = [event]
        elif isinstance(event, yaml.AliasEvent):
            if anchor not in self.anchors:
                raise ConversionError(f"the alias '{anchor}' is not defined")
            events = self.anchors[anchor]
            self.room -= len(events)
        else:
            events = self.collection(event, path)
        self.room -= 1
        if self.room < 0:
            raise ConversionError(f"it expands to more than {MAX_EVENTS} entries")
        if anchor:
            self.anchors[anchor] = events
        if path == ("PostProcess", "character_dict") and isinstance(events[0], yaml.SequenceStartEvent):
            self.characters = [item.value for item in events if isinstance(item, yaml.ScalarEvent)]
        return events

    def collection(self, start: Any, path: tuple[str, ...]) -> _Events:
        if len(path) >= MAX_DEPTH:
            raise ConversionError(f"it is nested more than {MAX_DEPTH} deep")
        start.flow_style = False
        entries, inside = [], (*path, "")
        while not isinstance(event := next(self.stream), yaml.CollectionEndEvent):
            key, events = "", self.node(event, inside)
            if isinstance(start, yaml.MappingStartEvent):
                key = getattr(events[0], "value", "")
                events = events + self.node(next(self.stream), (*path, key))
            entries.append((key, events))
        entries.sort(key=lambda entry: entry[0])
        return [start, *(member for _, events in entries for member in events), event]
