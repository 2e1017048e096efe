"""Files to a `Program`."""

from __future__ import annotations

from ..errors import ConversionError, printable
from ..program import Program
from .locate import ModelFiles
from .pir import parse_pir
from .weights import attach_weights


def read_program(files: ModelFiles) -> Program:
    """Read the graph alone."""
    try:
        content = files.graph.read_bytes()
    except OSError as error:
        raise ConversionError(printable(f"cannot read {files.graph}: {error.strerror}")) from error
    try:
        return parse_pir(content)
    except ConversionError as error:
        raise ConversionError(printable(f"{files.graph}: {error}")) from error


def read_model(files: ModelFiles) -> Program:
    """Read the graph, and find each weight's place in its file."""
    program = read_program(files)
    attach_weights(program.weights, files)
    return program
