"""A step of processing: a lowering from named values to named values, with a configuration file's arguments."""

from __future__ import annotations

import re
from dataclasses import replace

from pd2onnx_runtime.processing.step import ARGUMENT_TYPES, read_argument

from ..document import Node
from ..mistakes import Place, unknown
from ..model import Lowering, RuleSpec, StepSpec
from .lowerings import LOWERING_KEYS
from .rules import RuleLoader, choices

_STEP_KEYS = ("also", "inputs", "outputs", "attrs", "defaults", "require", "skip", *LOWERING_KEYS)
_STEP_NAME = re.compile(r"([a-z]+\.)?[A-Za-z_][A-Za-z0-9_]*")


class StepLoader(RuleLoader):
    def steps(self, node: Node | None) -> tuple[StepSpec, ...]:
        return tuple(self.step(name, node.key_places[name], each) for name, each in self.mapping(node).items() if node)

    def step(self, name: str, place: Place, node: Node) -> StepSpec:
        before = len(self.mistakes)
        keys = self.mapping(node, _STEP_KEYS)
        names = (name, *self.names(keys.get("also")))
        for each in names:
            if not _STEP_NAME.fullmatch(each):
                self.mistakes.add(place, f"'{each}' is not a step's name")
        inputs = self.parameters(keys.get("inputs"), "tensor", ("optional",))
        attrs = self.parameters(keys.get("attrs"), "str", tuple(ARGUMENT_TYPES))
        outputs = tuple(self.identifier(each, place) for each in self.names(keys.get("outputs")))
        required = {key: choices(value) for key, value in self.mapping(keys.get("require")).items()}
        skipped = self.reasons(keys.get("skip"))
        for group in ([*(parameter.name for parameter in inputs + attrs), *required, *skipped], list(outputs)):
            for twice in sorted({each for each in group if group.count(each) > 1}):
                self.mistakes.add(place, f"'{twice}' is declared twice")
        if not outputs and keys.keys() & {"inputs", "attrs", *LOWERING_KEYS}:
            self.mistakes.add(place, "a step that computes something needs 'outputs'")
        kinds = {attr.name: attr.kind for attr in attrs}
        defaults = {key: self.default(key, value, kinds) for key, value in self.mapping(keys.get("defaults")).items()}
        rule = RuleSpec(
            (f"step.{name}",),
            place,
            tuple(replace(parameter, kind="any") for parameter in inputs),
            tuple(replace(parameter, kind="any") for parameter in attrs),
            required,
            skipped,
            self.lowering_of(place, keys) if outputs else Lowering(place),
            complex_lowering=None,
            parts=(),
            in_place=None,
            always_in_place=False,
            misrecorded="",
            limits="",
            examples=(),
            is_whole=len(self.mistakes) == before,
        )
        return StepSpec(names, rule, {each.name: each.kind == "optional" for each in inputs}, outputs, kinds, defaults)

    def default(self, name: str, node: Node, kinds: dict[str, str | tuple[object, ...]]) -> object:
        value = node.literal()
        if name not in kinds:
            self.mistakes.add(node.place, unknown("attribute", name, kinds))
        elif value is not None and (isinstance(kinds[name], tuple) or kinds[name] in ARGUMENT_TYPES):
            try:
                read_argument(kinds[name], value)
            except ValueError as error:
                self.mistakes.add(node.place, f"the default of '{name}' must be {error}")
        return value
