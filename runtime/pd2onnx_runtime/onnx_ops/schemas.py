"""ONNX op signatures, from a table that `make tables` writes. Importing `onnx` would cost a second."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..base.dtypes import DType

RULE_OPSET = 23  # rules are written against this opset for good
OPSETS = range(9, 24)


class Slot(NamedTuple):
    name: str
    type: str  # a key of Schema.types; slots that share it share their dtype
    option: str  # single, optional or variadic


class Attribute(NamedTuple):
    kind: str
    required: bool
    default: Any


class Schema:
    __slots__ = ("attrs", "defaults", "inputs", "least_inputs", "least_outputs", "op", "outputs", "since", "types")

    def __init__(self, op: str, entry: dict[str, Any]) -> None:
        self.op = op
        self.since: int = entry["since"]
        self.inputs = [Slot(*slot) for slot in entry["inputs"]]
        self.outputs = [Slot(*slot) for slot in entry["outputs"]]
        self.attrs = {name: Attribute(*attr) for name, attr in entry["attrs"].items()}
        self.types: dict[str, frozenset[DType]] = {k: frozenset(v.split()) for k, v in entry["types"].items()}
        self.defaults = {name: attr.default for name, attr in self.attrs.items()}
        self.least_inputs = sum(slot.option != "optional" for slot in self.inputs)
        self.least_outputs = max(1, sum(slot.option != "optional" for slot in self.outputs))

    def input_slot(self, index: int) -> Slot:
        return self.inputs[index if index < len(self.inputs) else -1]

    def output_slot(self, index: int) -> Slot:
        return self.outputs[index if index < len(self.outputs) else -1]

    def accepts_count(self, count: int) -> bool:
        is_variadic = bool(self.inputs) and self.inputs[-1].option == "variadic"
        return count >= self.least_inputs and (is_variadic or count <= len(self.inputs))

    @property
    def gives_several(self) -> bool:
        return self.least_outputs > 1 or self.outputs[0].option == "variadic"


@cache
def _table() -> str:
    return Path(__file__).with_name("onnx_schemas.json").read_text(encoding="utf-8")


@cache
def _versions(op: str) -> list[dict[str, Any]]:
    """Each op starts a line of the table, and a model needs few of them parsed."""
    key = f"\n{json.dumps(op)}: "
    start = _table().find(key)
    return [] if start < 0 else list(json.JSONDecoder().raw_decode(_table(), start + len(key))[0])


@cache
def find_schema(op: str, opset: int = RULE_OPSET) -> Schema | None:
    """Return the version of an op that is in force at an opset."""
    entries = [entry for entry in _versions(op) if entry["since"] <= opset]
    return Schema(op, entries[-1]) if entries and not entries[-1].get("deprecated") else None
