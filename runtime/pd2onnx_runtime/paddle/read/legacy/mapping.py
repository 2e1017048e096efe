"""What generated code hands to the legacy reader: how each op's slots and attributes reach a rule."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple


class Case(NamedTuple):
    """One way to translate an op. A source is an input slot, an attribute, or an output slot with an array."""

    target: str
    when: str = ""  # a source that must be given and true
    when_array: str = ""  # a slot that must hold a tensor array
    take: Mapping[str, tuple[str, ...]] = {}  # the target's operand or attribute to its sources, by priority
    set: Mapping[str, Any] = {}


class LegacyOp(NamedTuple):
    cases: tuple[Case, ...]  # the first that holds
    outputs: tuple[str, ...] = ()  # the slot of each result, with `*` after a list; by default the only one, or Out
    defaults: Mapping[str, Any] = {}
    required: Mapping[str, Any] = {}
    skipped: tuple[str, ...] = ()  # attributes and input slots
    unchanged: tuple[str, ...] = ()  # output slots that inference does not write
    is_pointwise: bool = False
    dtype: str = ""  # of the first result, whatever the file declares
    serves: tuple[str, ...] = ()  # ops that keep their name when a pass fuses more into them


class LegacyTable(NamedTuple):
    ops: Mapping[str, LegacyOp]
    refused: Mapping[str, str]  # op, or a glob over ops, to the reason
    bookkeeping: tuple[str, ...]  # globs over the attributes that no op depends on
    neutral: Mapping[str, Any]  # backend attributes, with the value at which they do nothing
    drops_lengths: tuple[str, ...] = ()  # the ops whose results lack the LoD of their first operand
    makes_lengths: tuple[str, ...] = ()  # those that give one to a plain tensor


def operand_sources(operand: str) -> tuple[str, ...]:
    """Return where an operand comes from unless the mapping says: `rois_num` from `RoisNum` or `rois_num`."""
    return operand.title().replace("_", ""), operand
