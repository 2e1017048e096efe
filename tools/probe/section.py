"""The `probed` section, which ends an engine's file."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from .ops import FORMS
from .search import Box

_HEADING = "  probed:  # written by `make probe`"


def render(found: Mapping[str, Sequence[Box]]) -> str:
    lines = [_HEADING]
    for op, boxes in sorted(found.items()):
        if len(boxes) > 1:
            lines += [f"    {op}:", *(f"      - {_mapping(box)}" for box in boxes)]
        elif list(boxes[0]) == [variable := FORMS[op].first_variable]:
            lines.append(f"    {op}: {_words(boxes[0][variable])}")
        else:
            lines.append(f"    {op}: {_mapping(boxes[0])}")
    return "\n".join(lines) + "\n"


def replace_section(text: str, section: str) -> str:
    """Keep what was written by hand above the section."""
    kept = re.split(r"^  probed:", text, maxsplit=1, flags=re.MULTILINE)[0] or "engine:\n"
    return kept + ("" if kept.endswith("\n") else "\n") + section


def _mapping(box: Box) -> str:
    # A slot that has one dtype has no type variable.
    entries = [f"{name}: {_words(values)}" for name, values in box.items() if not name.startswith("tensor(")]
    return "{" + ", ".join(entries) + "}"


def _words(values: Sequence[object]) -> str:
    return " ".join(map(str, values))
