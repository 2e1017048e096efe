"""A spec file's YAML to the model, strictly: every key is known and every value has its form."""

from __future__ import annotations

from ..document import Node, load_document
from ..mistakes import Mistakes
from ..model import Family, Refused
from .engines import EngineLoader
from .steps import StepLoader

FORMAT_VERSION = 1
USER = ""

_OP_SECTIONS = ("version", "define", "refused", "bookkeeping")
# For each generated package whose files hold no rules of ops: their sections.
_SECTIONS = {
    "formulas": ("version", "define"),
    "optimizations": ("version", "define", "tidying", "rewrites"),
    "expansions": ("version", "define", "rewrites"),
    "engines": ("version", "define", "engine"),
    "steps": ("version", "define", "steps"),
}
_REWRITES = {USER: "user", "optimizations": "optimization", "expansions": "expansion"}


def load_family(package: str, name: str, file: str, content: bytes, mistakes: Mistakes) -> Family:
    loader, rewriting = StepLoader(mistakes), EngineLoader(mistakes)
    root = load_document(file, content, mistakes)
    entries, places = loader.mapping(root, _SECTIONS.get(package)), root.key_places if root else {}
    if "version" in entries and (version := entries["version"].literal()) != FORMAT_VERSION:
        mistakes.add(places["version"], f"format version {version!r} is not supported: this release reads version 1")
        entries = {}
    sections = {key: node for key, node in entries.items() if package in _SECTIONS or _is_section(key, node)}
    if package == "handlers":
        for key in sections.keys() - set(_OP_SECTIONS):
            home = "specs/steps" if key == "steps" else "specs/optimizations, specs/expansions or specs/engines"
            mistakes.add(places[key], f"'{key}' belongs in {home}")
            del sections[key], entries[key]
    engine, own_rewrites = rewriting.engine(sections["engine"]) if "engine" in sections else (None, [])
    definitions = sections.get("define")
    return Family(
        package,
        name,
        file,
        tuple(loader.rule(op, places[op], node) for op, node in entries.items() if op not in sections),
        tuple(
            loader.formula(signature, definitions.key_places[signature], node)
            for signature, node in loader.mapping(definitions).items()
            if definitions
        ),
        tuple(
            Refused(loader.text(item, "an op"), reason, item.place)
            for reason, ops in loader.mapping(sections.get("refused")).items()
            for item in loader.sequence(ops)
        ),
        loader.reasons(sections.get("bookkeeping")),
        (*rewriting.rewrites(sections.get("rewrites"), _REWRITES.get(package, "")), *own_rewrites),
        "tidying" in sections and sections["tidying"].literal() is True,
        engine,
        loader.steps(sections.get("steps")),
    )


def _is_section(key: str, node: Node) -> bool:
    """A custom op may be called `rewrites`, `engine` or `steps`; its rule has `inputs`, which no section has."""
    return key in _OP_SECTIONS or (key in ("rewrites", "engine", "steps") and "inputs" not in (node.entries or {}))
