"""An engine in a process and a folder of its own: engines abort, hang, print and leave files."""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from ...base.dtypes import Array
from ...base.errors import ConversionError, printable
from . import child
from .catalog import Engine, environment_of, environment_python

_LEAST_START_SECONDS = 120
# Colours, and the call stack that some engines put before the cause.
_NOISE = re.compile(r'\x1b\[[\d;]*m|Traceback \(most recent call last\):|File "[^"]*", line \d+, in \S+')
_QUIET = {"ORT_DISABLE_TELEMETRY": "1", "PIP_NO_INDEX": "1", "PYTHONUNBUFFERED": "1", "RUST_BACKTRACE": "0"}


class EngineFailure(Exception):
    """The engine rejected a model, crashed or hung."""


class Job(NamedTuple):
    """A model for the engine. `stage` copies it into a folder."""

    stage: Callable[[Path], None]
    inputs: list[str]
    outputs: list[str]


class EngineProcess:
    """Serves models one after another. It starts on first use, and again after a crash.

    The timeout is in seconds, for each load and each run. The memory limit is in bytes, and holds on Linux only.
    """

    def __init__(self, engine: Engine, timeout: float = 1800, memory_limit: int = 0) -> None:
        self.engine = engine
        self.timeout = timeout
        self._memory_limit = memory_limit
        self._child: subprocess.Popen[bytes] | None = None
        self._folder: Path  # the loaded model's
        self._loaded: Job | None = None
        self._resources = ExitStack()
        weakref.finalize(self, self._resources.close)

    def load(self, job: Job) -> None:
        if self._child is None:
            self._start()
        self._loaded = None
        last, self._folder = self._folder, Path(tempfile.mkdtemp(dir=self._root))
        job.stage(self._folder)
        try:
            self._ask("load", job)
        finally:
            shutil.rmtree(last, ignore_errors=True)
        self._loaded = job

    def run(self, job: Job, arrays: Sequence[Array]) -> list[Array]:
        if self._loaded is not job:
            self.load(job)
        child.write_arrays(self._folder / child.INPUTS, arrays)
        self._ask("run", job)
        return child.read_arrays(self._folder / child.OUTPUTS)

    def close(self) -> None:
        self._child = self._loaded = None
        self._resources.close()

    def _start(self) -> None:
        engine, environment = self.engine, environment_of(self.engine)
        python = [str(environment_python(environment)), "-I", "-u"] if environment else [sys.executable, "-P"]
        arguments = [str(engine.runner), str(environment or Path.cwd()), str(self._memory_limit)]
        scratch = tempfile.TemporaryDirectory(prefix="pd2onnx-", ignore_cleanup_errors=True)
        self._root = Path(self._resources.enter_context(scratch))
        self._folder = Path(tempfile.mkdtemp(dir=self._root))
        self._log = self._root / "engine.log"
        self._log_start = 0
        try:
            with self._log.open("ab") as log:
                self._child = subprocess.Popen(
                    [*python, os.path.abspath(child.__file__), *arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    cwd=self._root,
                    env={**os.environ, **_QUIET, **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self._root))},
                    start_new_session=True,
                )
            self._resources.callback(_end, self._child)
            greeting = self._exchange(b"", max(self.timeout, _LEAST_START_SECONDS))
        except (OSError, EngineFailure) as error:
            greeting = {"missing": str(error)}
        if problem := _unfit(engine, greeting):
            self.close()
            place = f" in {environment}" if environment else ""
            raise ConversionError(printable(f"this needs {engine.name}{place} ({problem}): {engine.install}"))

    def _ask(self, action: str, job: Job) -> None:
        self._log_start = self._log.stat().st_size
        request = child.Request(action, str(self._folder), job.inputs, job.outputs, self.timeout)
        reply = self._exchange(json.dumps(request).encode() + b"\n", self.timeout)
        if "error" in reply:
            self._loaded = None  # a failure may have spoilt it
            raise EngineFailure(_one_line(reply["error"])[:600] + self._last_words())

    def _exchange(self, request: bytes, timeout: float) -> dict[str, str]:
        process, expired = self._child, threading.Event()
        assert process
        assert process.stdin
        assert process.stdout

        def expire() -> None:
            expired.set()
            _kill(process)

        timer = threading.Timer(timeout, expire)
        timer.start()
        try:
            line = b""
            with suppress(OSError):
                process.stdin.write(request)
                process.stdin.flush()
                line = process.stdout.readline()
            if expired.is_set():
                raise EngineFailure(f"it gave no answer in {timeout:g} seconds")
            if not line:
                raise EngineFailure(f"{child.CRASHED} {process.wait()}{self._last_words()}")
            reply: dict[str, str] = json.loads(line)
            return reply
        except BaseException:
            self.close()
            raise
        finally:
            timer.cancel()

    def _last_words(self) -> str:
        with self._log.open("rb") as log:
            log.seek(max(self._log_start, self._log.stat().st_size - 4096))
            printed = _one_line(" ".join(log.read().decode(errors="replace").strip().splitlines()[-6:]))[-400:]
        return f"; it printed: {printed}" if printed else ""


def _unfit(engine: Engine, greeting: dict[str, str]) -> str | None:
    if "missing" in greeting:
        return _one_line(greeting["missing"])
    if engine.version and not f"{greeting['version']}.".startswith(f"{engine.version}."):
        return f"the installed version is {greeting['version']}"
    return None


def _one_line(text: str) -> str:
    return " ".join(_NOISE.sub("", text).split())


def _kill(process: subprocess.Popen[bytes]) -> None:
    """End the process, and the converter or the Node.js that it may have started."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    process.kill()


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        _kill(process)
