"""Files to a `Program`."""

from __future__ import annotations

import re

from ..errors import ConversionError, printable
from ..program import Program
from ..table import OpTable
from .locate import ModelFiles
from .pir import parse_pir
from .weights import attach_weights

_JSON_START = re.compile(rb'\s*\{\s*"')


def read_program(files: ModelFiles, table: OpTable) -> Program:
    """Read the graph alone."""
    try:
        content = files.graph.read_bytes()
    except OSError as error:
        raise ConversionError(printable(f"cannot read {files.graph}: {error.strerror}")) from error
    try:
        if files.graph.suffix.lower() == ".json" or not content.strip() or _JSON_START.match(content):
            return parse_pir(content)
        from .legacy.translate import parse_legacy

        return parse_legacy(content, table)
    except ConversionError as error:
        raise ConversionError(printable(f"{files.graph}: {error}")) from error


def read_model(files: ModelFiles, table: OpTable) -> Program:
    """Read the graph, and find each weight's place in its file."""
    program = read_program(files, table)
    attach_weights(program.weights, files)
    return program
