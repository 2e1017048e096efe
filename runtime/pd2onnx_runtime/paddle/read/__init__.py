"""Files to a `Program`."""

from __future__ import annotations

import math
import re

from ...base.errors import ConversionError
from ...base.limits import MAX_ELEMENTS
from ..lengths import note_undeclared_sequences
from ..program import Program
from ..rules.table import OpTable
from .diagnose import explained
from .locate import ModelFiles
from .onednn import use_plain_names
from .pir import parse_pir
from .releases import follow_release
from .weights import attach_weights

MAX_GRAPH_BYTES = 256 << 20

_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')


def read_program(files: ModelFiles, table: OpTable) -> Program:
    """Read the graph alone."""
    span = files.storage.span(files.graph)
    with explained(files.graph, span, "graph"):
        if span.length > MAX_GRAPH_BYTES:
            raise ConversionError(f"the file is larger than the {MAX_GRAPH_BYTES >> 20} MiB that a graph may be")
        return parse_graph(span.read(), table, is_json=files.graph.suffix.lower() == ".json")


def parse_graph(content: bytes, table: OpTable, is_json: bool) -> Program:
    if is_json or _JSON_START.match(content):
        program = parse_pir(content)
        use_plain_names(program.body, table)
        follow_release(program.body, table.history.pir_writers.get(program.version, (0,)), table)
    else:
        from .legacy.translate import parse_legacy

        program = parse_legacy(content, table)
    note_undeclared_sequences(program.body, table)
    for entry in program.inputs:
        _check_sizes(entry.name, [size if isinstance(size, int) else -1 for size in entry.shape])
    for weight in program.weights:
        _check_sizes(weight.name, list(weight.shape))
    return program


def _check_sizes(name: str, shape: list[int]) -> None:
    if min(shape, default=0) < -1:
        raise ConversionError(f"'{name}' has a negative size in {shape}")
    if math.prod(size for size in shape if size > 0) > MAX_ELEMENTS:
        raise ConversionError(f"'{name}' has the shape {shape}, which no machine can hold")


def read_model(files: ModelFiles, table: OpTable) -> Program:
    """Read the graph, and find each weight's place in its file."""
    program = read_program(files, table)
    attach_weights(program.weights, files)
    return program
