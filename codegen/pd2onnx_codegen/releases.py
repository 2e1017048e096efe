"""The files of specs/releases/ to the history that the readers follow, checked against the rules."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from pd2onnx_runtime.paddle.rules.changes import Change, History

from .check import find_cycle
from .document import Node, Reader, load_document
from .mistakes import Mistakes, Place, unknown
from .model import Family, RuleSpec

_RELEASE = re.compile(r"(\d+)\.(\d{1,3})(?:\.(\d{1,3}))?")


def compile_history(files: Mapping[str, bytes], families: Sequence[Family], mistakes: Mistakes) -> History:
    loader = _Loader(families, mistakes)
    for file, content in files.items():
        root = load_document(file, content, mistakes)
        for key, node in loader.mapping(root).items():
            if key == "pir":
                loader.pir(node)
            elif key == "op_versions":
                loader.eras += map(loader.era, loader.sequence(node))
            elif root:
                loader.entry(key, root.key_places[key], node)
    renames = {op: [change.target] for op, change in loader.changes.items() if change.target != op}
    if cycle := find_cycle(renames):
        mistakes.add(loader.places[cycle[0]], f"these ops change into one another: {', '.join(cycle[1:])}")
    return History(loader.changes, loader.pir_writers, tuple(loader.eras))


class _Loader(Reader):
    def __init__(self, families: Sequence[Family], mistakes: Mistakes) -> None:
        super().__init__(mistakes)
        self.rules = {name: rule for family in families for rule in family.rules for name in rule.names}
        self.changes: dict[str, Change] = {}
        self.places: dict[str, Place] = {}
        self.pir_writers: dict[int, tuple[int, ...]] = {}
        self.eras: list[tuple[Mapping[str, int], tuple[int, ...]]] = []

    def pir(self, node: Node) -> None:
        for version, writers in self.mapping(node).items():
            self.pir_writers[self.count(version, writers.place)] = self.releases(writers, node.place)

    def era(self, node: Node) -> tuple[Mapping[str, int], tuple[int, ...]]:
        keys = self.mapping(node, ("least", "releases"))
        marks = {op: self.count(self.text(n), n.place) for op, n in self.mapping(keys.get("least")).items()}
        return marks, self.releases(keys.get("releases"), node.place)

    def entry(self, ops: str, place: Place, node: Node) -> None:
        for op in map(str.strip, ops.split(",")):
            if op in self.changes:
                self.mistakes.add(place, f"the changes of '{op}' are listed twice")
            self.places[op] = place
            if rule := self.rule(op, place):
                self.changes[op] = self.change(op, rule, node)

    def change(self, op: str, current: RuleSpec, node: Node) -> Change:
        keys = self.mapping(node, ("before", "because", "when", "op", "set"))
        name, _, value = self.text(keys.get("when"), "an attribute").partition(" = ")
        change = Change(
            self.text(keys.get("op"), "an op") or op,
            self.release(keys["before"]) if "before" in keys else 0,
            self.text(keys.get("because"), "what was different"),
            {name: value or None} if name else {},
            {attr: given.literal() for attr, given in self.mapping(keys.get("set")).items()},
        )
        older = self.rule(change.target, node.place)
        if not (change.before or change.when) or bool(change.before) != bool(change.because):
            self.mistakes.add(node.place, "a change needs 'when', or 'before' and 'because'")
        elif change.before and change.set:
            self.mistakes.add(node.place, "a change with 'before' has a rule of its own, and no 'set'")
        elif older and change.before and _signature(older) != _signature(current):
            self.mistakes.add(node.place, f"{change.target} must have the operands and attributes of {op}")
        return change

    def rule(self, op: str, place: Place) -> RuleSpec | None:
        if op not in self.rules:
            self.mistakes.add(place, unknown("Paddle op", op, self.rules))
        return self.rules.get(op)

    def releases(self, node: Node | None, place: Place) -> tuple[int, ...]:
        if not (items := self.sequence(node)):
            self.mistakes.add(place, "expected at least one release")
        return tuple(map(self.release, items))

    def release(self, node: Node) -> int:
        if not (match := _RELEASE.fullmatch(self.text(node, "a release"))):
            self.mistakes.add(node.place, "expected a release such as 2.6 or 3.1.1")
            return 1
        major, minor, patch = map(int, match.groups("0"))
        return major * 1_000_000 + minor * 1000 + patch

    def count(self, text: str, place: Place) -> int:
        if not text.isdecimal():
            self.mistakes.add(place, f"'{text}' is not a version number")
        return int(text) if text.isdecimal() else 0


def _signature(rule: RuleSpec) -> tuple[list[str], set[str]]:
    return [operand.name for operand in rule.inputs], {*(a.name for a in rule.attrs), *rule.required, *rule.skipped}
