"""The model's own name for the layer that each op belongs to, so that a reader of the graph can find it."""

from __future__ import annotations

import re

from ..base.errors import Origin
from ..paddle.program import Program, Var

_MAX_LENGTH = 150  # with the rest of a node's name, under the 255 bytes that some engines' formats hold
_UNSAFE = re.compile(r"[^A-Za-z0-9_./-]+")
_WEIGHT_ENDING = re.compile(r"(\.[wb]_\d+(_deepcopy_\d+)?|[._](weights?|bias|offset|scale|mean|variance))$")


def layer_prefixes(program: Program) -> dict[Origin, str]:
    """Take the layer that the file records for an op, or else the name of the first weight that it reads."""
    prefixes: dict[Origin, str] = {}
    stems: dict[Var | None, str] = {weight.var: _WEIGHT_ENDING.sub("", weight.name) for weight in program.weights}
    stems[None] = ""
    cleaned = {"": ""}
    for op in program.body.walk():
        layer = op.origin.layer
        if not layer or not op.operands:
            found = [stems[var] for var in op.operands if var in stems]
            layer = layer or next(filter(None, found), "")
            if len(found) == len(op.operands):  # a constant, or a weight that is reshaped or dequantized
                stems.update((var, layer if found else "") for var in op.results if var is not None)
        if layer not in cleaned:
            path = _UNSAFE.sub("_", layer)[-_MAX_LENGTH:].strip("/")
            cleaned[layer] = path and f"{path}/"
        if layer:
            prefixes.setdefault(op.origin, cleaned[layer])
    return prefixes
