"""Where a result goes, when the user names a folder or nothing."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..base.paths import archive_stem
from ..paddle.read.locate import GRAPH_SUFFIXES

_NAMES_OF_ANY_MODEL = ("inference", "model", "__model__")


def output_path(output: str | os.PathLike[str] | None, model: str | os.PathLike[str], default_name: str) -> Path:
    if output is None:
        return Path(f"{default_name}.onnx")
    if os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(output):
        return Path(output, file_names([Path(model)])[0])
    return Path(output)


def file_names(models: Sequence[Path]) -> list[str]:
    """Call each model as its path does. Those of one name, in any case, also get the folders that tell them apart."""
    words = [_words(model) for model in models]
    lengths = [1] * len(models)
    while True:
        names = ["_".join(each[-length:]) for each, length in zip(words, lengths, strict=True)]
        rivals: dict[str, set[tuple[str, ...]]] = {}
        for name, each in zip(names, words, strict=True):
            rivals.setdefault(name.casefold(), set()).add(tuple(map(str.casefold, each)))
        unclear = [i for i, name in enumerate(names) if len(rivals[name.casefold()]) > 1 and lengths[i] < len(words[i])]
        if not unclear:
            return [f"{name}.onnx" for name in _numbered(names)]
        for index in unclear:
            lengths[index] += 1


def _words(model: Path) -> list[str]:
    path = Path(os.path.abspath(model))
    if path.suffix.lower() in GRAPH_SUFFIXES and not os.path.isdir(path):
        path = path.with_suffix("")
    words = [archive_stem(part) or part for part in path.parts[1:]] or ["model"]
    return words[:-1] if len(words) > 1 and words[-1] in _NAMES_OF_ANY_MODEL and not os.path.isdir(model) else words


def _numbered(names: list[str]) -> list[str]:
    """No folder tells `det` from the `det.tar` beside it."""
    taken, seen, numbered = {name.casefold() for name in names}, Counter[str](), []
    for name in names:
        seen[key := name.casefold()] += 1
        while seen[key] > 1 and f"{key}_{seen[key]}" in taken:
            seen[key] += 1
        numbered.append(name if seen[key] == 1 else f"{name}_{seen[key]}")
    return numbered
