"""Paddle in a process of its own: it has global state, prints, and can crash."""

from __future__ import annotations

import os
import pickle
import re
import subprocess
import sys
import threading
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
from .outcome import USE_EXPECTED
from .sequences import lods_of

_SECONDS_TO_RUN = 1800
_SECONDS_TO_END = 5


class PaddleFailure(ConversionError):
    """Paddle raised an error, or crashed."""


class PaddleTimeout(ConversionError):
    """Paddle took too long. Unlike after a failure, trying other inputs would only take as long again."""


class Probe(NamedTuple):
    """A variable of Paddle's, as its op leaves it or as the whole program does."""

    variable: str
    is_final: bool
    depth: int | None = None  # asks for a level of its lengths instead, counted from the innermost


class PaddleProcess:
    def __init__(self, files: ModelFiles, program: Program, folder: Path, timeout: float = _SECONDS_TO_RUN) -> None:
        self._timeout, self._is_ready = timeout, False
        self._graph = _hand_over(files, program, folder)
        self._weights = [w.name for w in program.weights if w.is_stored and w.dtype in ("float32", "float64")]
        self._inputs = program.inputs
        self._child: subprocess.Popen[bytes] | None = None

    def run(
        self, feed: Mapping[str, Array], probes: Sequence[Probe] | None = None, nudge: tuple[int, float] | None = None
    ) -> list[Array | None]:
        """Return the model's outputs or the probed values. A nudge, a seed and a size, moves inputs and weights."""
        child = self._child = self._child or _start(self._graph)
        asked = None if probes is None else [tuple(probe) for probe in probes]
        request = dict(feed), asked, nudge, self._weights, lods_of(self._inputs, feed)
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            child.kill()

        timer = threading.Timer(self._timeout, give_up)  # Windows cannot wait on a pipe with a time limit
        timer.start()
        try:
            reply = self._exchange(child, request)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            if is_late.is_set():
                raise PaddleTimeout(f"cannot verify: Paddle gave no result in {self._timeout:g} seconds") from error
            raise PaddleFailure(f"it crashed, with the exit code {child.returncode}") from error
        except BaseException:  # an interrupt does not wait for the run to end
            child.kill()
            raise
        finally:
            timer.cancel()
        if isinstance(reply, tuple):
            advice = f"Verify under a release that has it, or {USE_EXPECTED}"
            raise ConversionError(f"cannot verify: {printable(reply[0])}.\n{advice}")
        if isinstance(reply, str):
            raise PaddleFailure(_gist(reply))
        return reply

    def close(self) -> None:
        """Let it end by itself if it will. On Windows, a kill hits a launcher, and Python holds its files a while."""
        child, self._child, self._is_ready = self._child, None, False
        if child is not None:
            with suppress(OSError), child:
                with suppress(OSError, subprocess.TimeoutExpired):
                    if child.stdin:
                        child.stdin.close()
                    child.wait(_SECONDS_TO_END)
                child.kill()

    def _exchange(self, child: subprocess.Popen[bytes], request: object) -> list[Array | None] | str | tuple[str]:
        assert child.stdin
        assert child.stdout
        # Python's start-up files may print first.
        self._is_ready = self._is_ready or any(line.endswith(paddle_child.READY) for line in child.stdout)
        pickle.dump(request, child.stdin)
        child.stdin.flush()
        reply: list[Array | None] | str | tuple[str] = pickle.load(child.stdout)
        return reply


def _start(graph: Path) -> subprocess.Popen[bytes]:
    """The child finds modules where this process does. -P keeps the script's neighbours from shadowing them."""
    command = [sys.executable, "-P", paddle_child.__file__, str(graph)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment)
    except OSError as error:
        raise ConversionError(printable(f"cannot start Python for Paddle: {error.strerror}")) from error


def _hand_over(files: ModelFiles, program: Program, folder: Path) -> Path:
    """Put the model's files into a folder, under the names that Paddle expects, and return the graph's."""
    graph = folder / ("model.json" if program.format == "pir" else "model.pdmodel")
    names = sorted({weight.name for weight in program.weights if weight.is_stored})
    sources = [files.params] if files.params and names else [separate_file(files, name) for name in names]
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
