"""The text that travels in the file: the model's configuration, and the files that the user names."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ..base.errors import ConversionError, printable
from ..paddle.read import read_program
from ..paddle.read.locate import CONFIGURATIONS, ModelFiles
from ..paddle.read.storage import Disk
from .options import Options
from .tables import Tables

MAX_TEXT_BYTES = 16 << 20
_LISTS = ("character", "labels")


def named_files(labels: object, metadata_files: object) -> list[Path]:
    if not isinstance(labels, str | os.PathLike | None):
        raise ConversionError("labels must be a file")
    return [*_paths_by_key(metadata_files).values(), *([] if labels is None else [Path(labels)])]


def with_metadata(
    options: Options, files: ModelFiles, tables: Tables, labels: str | os.PathLike[str] | None, metadata_files: object
) -> tuple[Options, list[str]]:
    """Return the options with all their metadata, and a warning for each configuration file that cannot be read."""
    named_files(labels, metadata_files)
    metadata, warnings = _gathered(files, options.metadata, _paths_by_key(metadata_files), options.has_steps)
    if labels is not None:
        from ..processing.wrapping import with_labels

        metadata = with_labels(metadata, read_lines(Path(labels)), read_program(files, tables.ops))
    return replace(options, metadata=metadata), warnings


def _gathered(
    files: ModelFiles, given: Mapping[str, str], named: Mapping[str, Path], is_needed: bool
) -> tuple[dict[str, str], list[str]]:
    """A configuration that the user names takes the place of those beside the graph."""
    if twice := sorted(given.keys() & named.keys()):
        raise ConversionError(printable(f"the metadata '{twice[0]}' is given both as text and as a file"))
    chosen = {key: path for key, path in named.items() if key in CONFIGURATIONS}
    metadata, warnings = dict[str, str](), []
    for key, path in (chosen or files.configurations).items():
        from ..paddle.read.release_metadata import TooLarge, release_metadata

        try:
            metadata |= release_metadata(key, path, (Disk() if chosen else files.storage).span(path), bool(chosen))
        except ConversionError as error:
            is_hostile = key == "inference.yml" and isinstance(error.__cause__, TooLarge)
            if chosen or is_hostile or (is_needed and not metadata):
                raise
            warnings.append(f"{error}; it is left out of the metadata")
    for key, path in named.items():
        if key not in chosen:
            metadata[key] = "\n".join(read_lines(path)) if key in _LISTS else read_text(path)
    return metadata | dict(given), warnings


def _paths_by_key(files: object) -> dict[str, Path]:
    files = {} if files is None else files
    if not isinstance(files, Mapping) or not all(
        isinstance(key, str) and key and isinstance(path, str | os.PathLike) for key, path in files.items()
    ):
        raise ConversionError("metadata_files must map names to files")
    return {key: Path(path) for key, path in files.items()}


def read_text(path: Path) -> str:
    """Read UTF-8, with or without a byte-order mark, and with the line ends of any system."""
    if Disk().span(path).length > MAX_TEXT_BYTES:
        raise ConversionError(printable(f"{path} is larger than the {MAX_TEXT_BYTES >> 20} MiB that metadata may be"))
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ConversionError(printable(f"cannot read {path}: {error.strerror}")) from error
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise ConversionError(printable(f"{path} is not text in UTF-8: save it in that encoding"))
    return text


def read_lines(path: Path) -> list[str]:
    """Read one name a line. Nothing is stripped, since a space is a character; only empty lines at the end go."""
    if not (text := read_text(path).rstrip("\n")):
        raise ConversionError(printable(f"{path} is empty: it must have one name a line"))
    lines = text.split("\n")
    numbered = [line.replace("\t", " ", 1).partition(" ") for line in lines]
    if all(number == str(index) and name for index, (number, _, name) in enumerate(numbered)):
        return [name for _, _, name in numbered]  # as PaddleClas writes them: `0 tench`
    return lines
