"""Paddle in a process of its own: it has global state, prints, and can crash."""

from __future__ import annotations

import pickle
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..base.dtypes import Array
from ..base.errors import ConversionError, printable
from ..paddle.program import Program
from ..paddle.read.locate import ModelFiles
from ..paddle.read.weights import separate_file
from . import paddle_child


class PaddleFailure(ConversionError):
    """Paddle raised an error, or crashed."""


class Probe(NamedTuple):
    """A variable of Paddle's, as its op leaves it or as the whole program does."""

    variable: str
    is_final: bool


class PaddleProcess:
    def __init__(self, files: ModelFiles, program: Program, folder: Path) -> None:
        self._graph = _hand_over(files, program, folder)
        self._weights = [w.name for w in program.weights if w.is_stored and w.dtype in ("float32", "float64")]
        self._child: subprocess.Popen[bytes] | None = None

    def run(
        self, feed: Mapping[str, Array], probes: Sequence[Probe] | None = None, nudge: tuple[int, float] | None = None
    ) -> list[Array | None]:
        """Return the model's outputs or the probed values. A nudge, a seed and a size, moves inputs and weights."""
        if self._child is None:
            command = [sys.executable, paddle_child.__file__, str(self._graph)]
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._child.stdin
        assert self._child.stdout
        request = dict(feed), None if probes is None else [tuple(probe) for probe in probes], nudge, self._weights
        try:
            pickle.dump(request, self._child.stdin)
            self._child.stdin.flush()
            reply: list[Array | None] | str = pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            code = self._child.wait()
            self.close()
            raise PaddleFailure(f"it crashed, with the exit code {code}") from error
        if isinstance(reply, str):
            raise PaddleFailure(_gist(reply))
        return reply

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(OSError), child:
                child.kill()


def _hand_over(files: ModelFiles, program: Program, folder: Path) -> Path:
    """Put the model's files into a folder, under the names that Paddle expects, and return the graph's."""
    graph = folder / ("model.json" if program.format == "pir" else "model.pdmodel")
    names = sorted({weight.name for weight in program.weights if weight.is_stored})
    sources = [files.params] if files.params else [separate_file(files, name) for name in names]
    graph.write_bytes(files.read(files.graph))
    with graph.with_suffix(".pdiparams").open("wb") as combined:
        for source in sources:
            combined.writelines(files.storage.span(source).chunks())
    return graph


def _gist(message: str) -> str:
    """Paddle's errors start with the call stack of the export; the cause follows an error class in brackets."""
    cause = re.search(r"\((?:[A-Z][a-z]+)+\) .*", message, re.DOTALL)
    text = " ".join((cause[0] if cause else message).split())
    return printable(re.sub(r" ?\(at [^)]*\)", "", text)[:400])
