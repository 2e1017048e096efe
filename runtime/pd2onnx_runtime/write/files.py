"""Put a model on disk, so that at every moment either the old output or the new one is whole."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from ..progress import Progress
from .atomic import locked, staged, write_pieces, writing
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
    with ExitStack() as temporaries:
        with writing(path):
            path = path.resolve()  # write through a symlink, not over it
            path.parent.mkdir(parents=True, exist_ok=True)

        def stage(pieces: list[Piece]) -> Path:
            with writing(path):
                temporary = temporaries.enter_context(staged(path))
                write_pieces(temporary, pieces, progress)
            return temporary

        inline = model.inline()
        if not external_data and length_of(inline) <= PROTOBUF_LIMIT:
            graph = stage(inline)
            yield Staged(graph, length_of(inline))
            with writing(path), locked(path.parent):
                graph.replace(path)
            return
        weights, final_pieces = model.external_data(), model.referring_to(data_path(path).name)
        data = stage(weights)
        interim, final = stage(model.referring_to(data.name)), stage(final_pieces)
        yield Staged(interim, length_of(weights + final_pieces))
        with writing(path), locked(path.parent):
            _swap_pair(path, data, interim, final, temporaries.enter_context(staged(path)), temporaries)


def _swap_pair(path: Path, data: Path, interim: Path, final: Path, spare: Path, temporaries: ExitStack) -> None:
    """The old graph must be gone before its data file is, or it would read the new weights.

    So an interim graph, which reads the new weights under their temporary name, takes its place first.
    """
    if data_path(path).exists() and path.exists():
        try:
            os.link(data, spare)
        except OSError:  # no hard links here: no output for a moment is better than a mixed one
            path.unlink()
        else:
            try:
                interim.replace(path)
            finally:
                if not interim.exists():
                    leftovers = temporaries.pop_all()  # the output needs `data` until the last rename has succeeded
                    spare.replace(data_path(path))
                    final.replace(path)
                    leftovers.close()
            return
    data.replace(data_path(path))
    final.replace(path)
