"""Find weights by their content: `save_inference_model` of Paddle 1 lets its caller name each file."""

from __future__ import annotations

import re
from pathlib import Path

from ...base.errors import ConversionError
from .diagnose import GRAPH_START, WEIGHTS_START
from .storage import Disk

_MAX_FILES = 64  # that are looked into
_HEAD_BYTES = 512
_MAX_GRAPH_BYTES = 64 << 20


def has_own_files(storage: Disk, graph: Path) -> bool:
    """Whether a weight file beside the graph is named after one of its variables."""
    names = [path.name.encode(errors="replace") for path in _starting_with(WEIGHTS_START, storage, graph.parent)]
    content = storage.span(graph).read(_MAX_GRAPH_BYTES) if names else b""
    return any(len(name) < 128 and b"\n%c%b" % (len(name), name) in content for name in names)  # as a VarDesc starts


def only_combined_file(storage: Disk, graph: Path) -> Path | None:
    """Beside a second graph or weight file, it could be another model's with the same shapes."""
    if len(storage.files_in(graph.parent)) > _MAX_FILES:
        return None
    weights = _starting_with(WEIGHTS_START, storage, graph.parent)
    if len(weights) != 1 or _starting_with(GRAPH_START, storage, graph.parent) != [graph]:
        return None
    return None if has_own_files(storage, graph) else weights[0]


def _starting_with(start: bytes, storage: Disk, folder: Path) -> list[Path]:
    return [path for path in storage.files_in(folder)[:_MAX_FILES] if re.match(start, _head(storage, path), re.DOTALL)]


def _head(storage: Disk, path: Path) -> bytes:
    try:
        return storage.span(path).read(_HEAD_BYTES)
    except (OSError, ConversionError):  # a neighbour that cannot be read is no concern of this model
        return b""
