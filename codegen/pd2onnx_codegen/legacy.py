"""The files of specs/legacy/ to the table that the legacy reader uses, checked against the rules."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pd2onnx_runtime.paddle.read.legacy.mapping import Case, LegacyOp, LegacyTable, operand_sources
from pd2onnx_runtime.paddle.rules.changes import NO_HISTORY, History

from .document import Node, Reader, load_document
from .mistakes import Mistakes, Place, unknown
from .model import Family, RuleSpec

_SECTIONS = ("bookkeeping", "neutral", "refused", "makes_lengths", "drops_lengths", "defaults")
_CASE_KEYS = ("op", "take", "set")
_ENTRY_KEYS = (
    *_CASE_KEYS,
    "dtype",
    "also",
    "serves",
    "cases",
    "outputs",
    "defaults",
    "require",
    "skip",
    "unchanged",
    "pointwise",
)
_NAME = re.compile(r"[A-Za-z_]\w*(@VECTOR)?")  # a custom op marks its lists so


class CompiledLegacy(NamedTuple):
    table: LegacyTable
    places: Mapping[str, Place]  # of each op's entry
    history: History = NO_HISTORY


def compile_legacy(files: Mapping[str, bytes], families: Sequence[Family], mistakes: Mistakes) -> CompiledLegacy:
    loader = _Loader(families, mistakes)
    for file, content in files.items():
        root = load_document(file, content, mistakes)
        for key, node in loader.mapping(root).items():
            if key in _SECTIONS:
                loader.section(key, node)
            elif root:
                loader.entry(key, root.key_places[key], node)
    loader.apply_shared_defaults()
    table = LegacyTable(
        loader.ops,
        loader.refused,
        tuple(loader.bookkeeping),
        loader.neutral,
        tuple(loader.dropping),
        tuple(loader.making),
    )
    return CompiledLegacy(table, loader.places)


class _Loader(Reader):
    def __init__(self, families: Sequence[Family], mistakes: Mistakes) -> None:
        super().__init__(mistakes)
        self.rules = {name: rule for family in families for rule in family.rules for name in rule.names}
        self.ops: dict[str, LegacyOp] = {}
        self.places: dict[str, Place] = {}
        self.refused: dict[str, str] = {}
        self.bookkeeping: list[str] = []
        self.neutral: dict[str, Any] = {}
        self.making: list[str] = []
        self.dropping: list[str] = []
        self.shared_defaults: list[tuple[str, Node]] = []

    def section(self, key: str, node: Node) -> None:
        if key == "bookkeeping":
            self.bookkeeping += self.reasoned(node)
        elif key == "neutral":
            self.neutral |= self.values(node)
        elif key == "makes_lengths":
            self.making += self.names(node)
        elif key == "drops_lengths":
            self.dropping += [op for ops in self.mapping(node).values() for op in self.names(ops)]
        elif key == "defaults":
            self.shared_defaults += self.mapping(node).items()
        else:
            for reason, ops in self.mapping(node).items():
                for item in self.sequence(ops):
                    self.refused[self.claim(self.text(item, "an op"), item.place)] = reason

    def entry(self, op: str, place: Place, node: Node) -> None:
        keys = self.mapping(node, _ENTRY_KEYS)
        shared_target = self.text(keys.get("op"), "an op")
        targets = [(op, shared_target)]
        for item in self.sequence(keys.get("also")):
            pairs = [(name, self.text(target, "an op")) for name, target in (item.entries or {}).items()]
            targets += pairs or [(self.text(item, "an op"), shared_target)]
        if (pointwise := keys["pointwise"].literal() if "pointwise" in keys else False) not in (True, False):
            self.mistakes.add(keys["pointwise"].place, "expected true or false")
        for name, target in targets:
            own_rule = f"legacy.{name}"
            cases = self.cases(keys, target or (own_rule if own_rule in self.rules else name), place)
            self.ops[self.claim(self.name(name, place), place)] = LegacyOp(
                cases,
                tuple(self.slot(item) for item in self.sequence(keys.get("outputs"))),
                self.defaults(keys.get("defaults"), cases),
                self.values(keys.get("require")),
                tuple(self.reasoned(keys.get("skip"))),
                tuple(self.names(keys.get("unchanged"))),
                bool(pointwise),
                dtype=self.text(keys.get("dtype"), "a dtype"),
                serves=tuple(self.names(keys.get("serves"))),
            )

    def cases(self, keys: dict[str, Node], target: str, place: Place) -> tuple[Case, ...]:
        nodes = self.sequence(keys.get("cases"))
        cases = tuple(self.case(keys, self.mapping(n, ("when", *_CASE_KEYS)), target, n.place) for n in nodes)
        for case, node in zip(cases, nodes, strict=True):
            if bool(case.when or case.when_array) == (node is nodes[-1]):
                self.mistakes.add(node.place, "every case but the last needs 'when', and the last has none")
        return cases or (self.case(keys, {}, target, place),)

    def case(self, shared: dict[str, Node], own: dict[str, Node], target: str, place: Place) -> Case:
        target = self.text(own.get("op"), "an op") or target
        taken, fixed = (self.mapping(shared.get(key)) | self.mapping(own.get(key)) for key in ("take", "set"))
        conditions = [part.strip() for part in self.text(own.get("when"), "a condition").split(" and ") if part]
        arrays = [self.name(part.removeprefix("array "), place) for part in conditions if part.startswith("array ")]
        plain = [self.name(part, place) for part in conditions if not part.startswith("array ")]
        if len(arrays) > 1 or len(plain) > 1:
            self.mistakes.add(place, "a condition is 'NAME', 'array SLOT' or 'array SLOT and NAME'")
        case = Case(
            target,
            next(iter(plain), ""),
            next(iter(arrays), ""),
            {name: self.sources(node) for name, node in taken.items()},
            {name: node.literal() for name, node in fixed.items()},
        )
        self.check_target(case, taken | fixed, place)
        return case

    def check_target(self, case: Case, parameters: dict[str, Node], place: Place) -> None:
        rule = self.rules.get(case.target)
        if rule is None:
            self.mistakes.add(place, unknown("Paddle op", case.target, self.rules))
            return
        known = _parameters(rule)
        for name, node in parameters.items():
            if name not in known:
                self.mistakes.add(node.place, unknown(f"operand or attribute of {case.target}", name, known))
        if (rule.always_in_place or case.target.endswith("_")) and rule.inputs and rule.inputs[0].kind != "unused":
            self.mistakes.add(place, f"{case.target} writes in place; call it from a legacy rule")

    def defaults(self, node: Node | None, cases: Sequence[Case]) -> dict[str, Any]:
        if all(case.target in self.rules for case in cases):
            read = [source for case in cases for source in _sources(case, self.rules[case.target])]
            for name, value in self.mapping(node).items():
                if name not in read:
                    self.mistakes.add(value.place, unknown("attribute", name, read))
        return self.values(node)

    def apply_shared_defaults(self) -> None:
        for op, node in self.shared_defaults:
            if op not in self.ops:
                self.mistakes.add(node.place, unknown("legacy op", op, self.ops))
                continue
            mapping = self.ops[op]
            self.ops[op] = mapping._replace(defaults={**self.defaults(node, mapping.cases), **mapping.defaults})

    def claim(self, op: str, place: Place) -> str:
        if op in self.places:
            self.mistakes.add(place, f"the legacy op '{op}' is defined twice, first at {self.places[op]}")
        self.places.setdefault(op, place)
        return op

    def sources(self, node: Node) -> tuple[str, ...]:
        sources = tuple(source.strip() for source in self.text(node, "a source").split("|"))
        for source in sources:
            self.name(source.removesuffix("*"), node.place)
        return sources

    def name(self, text: str, place: Place) -> str:
        if not _NAME.fullmatch(text):
            self.mistakes.add(place, f"'{text}' is not a name")
        return text

    def slot(self, node: Node) -> str:
        text = self.text(node, "a slot")
        self.name(text.removesuffix("*"), node.place)
        return text

    def values(self, node: Node | None) -> dict[str, Any]:
        """Read `{name: value}`, where one key may list several names."""
        return {name.strip(): v.literal() for names, v in self.mapping(node).items() for name in names.split(",")}

    def reasoned(self, node: Node | None) -> list[str]:
        """Read `{name: reason}` in the same way, and return the names."""
        entries = self.mapping(node)
        for names, reason in entries.items():
            self.text(reason, f"a reason for skipping '{names}'")
        return [name.strip() for names in entries for name in names.split(",")]


def _parameters(rule: RuleSpec) -> list[str]:
    return [*(parameter.name for parameter in rule.inputs + rule.attrs), *rule.required, *rule.skipped]


def _sources(case: Case, rule: RuleSpec) -> list[str]:
    implied = {name: (name,) for name in _parameters(rule)} | {p.name: operand_sources(p.name) for p in rule.inputs}
    return [case.when, *(source for sources in {**implied, **case.take}.values() for source in sources)]
