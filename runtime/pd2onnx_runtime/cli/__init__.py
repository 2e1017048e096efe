"""The `pd2onnx` command: exit codes, and the choice of subcommand."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..api.functions import Api
from ..base.errors import printable
from .failures import EXIT_REFUSED, failure_of
from .signals import unwinding_on_signals

_SUBCOMMANDS = ("inspect", "ops", "run", "targets")  # each is a module here, imported on use


def _discard_printing() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run_command(api: Api, argv: Sequence[str] | None = None, command: str | None = None) -> int:
    """Return the exit code; bad usage and signals exit from within."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the locale
    try:
        command = command or (arguments.pop(0) if arguments[:1] and arguments[0] in _SUBCOMMANDS else "convert")
        with unwinding_on_signals():
            code = int(import_module(f"{__name__}.{command}").main(api, arguments))
        print(end="", flush=True)  # a failure to print belongs here, not to the interpreter's exit
        return code
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        _discard_printing()
        return EXIT_REFUSED
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            _discard_printing()
            print(printable(f"pd2onnx: cannot write {error.filename or 'the report'}: disk full"), file=sys.stderr)
            return EXIT_REFUSED
        failure = failure_of(error, "--debug" in arguments)
        print(f"pd2onnx: {failure.message}", file=sys.stderr)
        return failure.code
