"""Put a model on disk, so that at every moment either the old output or the new one is whole."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..base.errors import ConversionError, printable
from ..base.progress import Progress
from .atomic import locked, prepared, temporaries_beside, write_pieces, writing
from .model import EncodedModel
from .wire import Piece, length_of

PROTOBUF_LIMIT = 2**31 - 1


class Staged(NamedTuple):
    path: Path  # a whole model, which may be checked before it takes the output's place
    size: int


def data_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.data")


@contextmanager
def write_model(model: EncodedModel, path: Path, external_data: bool, progress: Progress) -> Iterator[Staged]:
    """Write beside `path`, and replace it only if the body of the `with` succeeds."""
    path = prepared(path)
    with temporaries_beside(path) as temporaries:

        def stage(pieces: list[Piece], replaced: Path = path) -> Path:
            with writing(path):
                write_pieces(temporary := temporaries.new(), pieces, replaced, progress)
            return temporary

        inline = model.inline()
        if not external_data and (size := length_of(inline)) <= PROTOBUF_LIMIT:
            graph = stage(inline)
            yield Staged(graph, size)
            with writing(path), locked(path.parent):
                graph.replace(path)
            return
        if path.name.encode(errors="replace").decode() != path.name:
            raise ConversionError(printable(f"an ONNX file cannot refer to {data_path(path)}: choose a plainer name"))
        weights, final_pieces = model.external_data(), model.referring_to(data_path(path).name)
        data = stage(weights, data_path(path) if data_path(path).exists() else path)
        interim, final = stage(model.referring_to(data.name)), stage(final_pieces)
        yield Staged(interim, length_of(weights + final_pieces))
        with writing(path), locked(path.parent):
            try:
                _rename_all(_plan_swap(path, data, interim, final, temporaries.new()))
            finally:
                if final.exists() and not interim.exists():  # the output is the interim graph
                    temporaries.keep(data)


def _plan_swap(path: Path, data: Path, interim: Path, final: Path, spare: Path) -> list[tuple[Path, Path]]:
    """The old graph must be gone before its data file is, or it would read the new weights.

    So an interim graph, which reads the new weights under their temporary name, takes its place first.
    """
    if path.exists():
        with suppress(OSError):
            os.link(data, spare)
            return [(interim, path), (spare, data_path(path)), (final, path)]
        path.unlink()  # no hard links here: no output for a moment is better than a mixed one
    return [(data, data_path(path)), (final, path)]


def _rename_all(renames: list[tuple[Path, Path]]) -> None:
    """Once the first rename is done, an interrupt does not stop the others."""
    try:
        for source, target in renames:
            source.replace(target)
    finally:
        if not renames[0][0].exists():
            for source, target in renames:
                if source.exists():
                    source.replace(target)
