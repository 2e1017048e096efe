"""Files to a `Program`."""

from __future__ import annotations

import re

from ..errors import ConversionError
from ..program import Program
from ..table import OpTable
from .diagnose import explained
from .locate import ModelFiles
from .pir import parse_pir
from .weights import attach_weights

MAX_GRAPH_BYTES = 256 << 20

_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')


def read_program(files: ModelFiles, table: OpTable) -> Program:
    """Read the graph alone."""
    span = files.storage.span(files.graph)
    with explained(files.graph, span, "graph"):
        if span.length > MAX_GRAPH_BYTES:
            raise ConversionError(f"the file is larger than the {MAX_GRAPH_BYTES >> 20} MiB that a graph may be")
        content = span.read()
        if files.graph.suffix.lower() == ".json" or not content or _JSON_START.match(content):
            return parse_pir(content)
        from .legacy.translate import parse_legacy

        return parse_legacy(content, table)


def read_model(files: ModelFiles, table: OpTable) -> Program:
    """Read the graph, and find each weight's place in its file."""
    program = read_program(files, table)
    attach_weights(program.weights, files)
    return program
