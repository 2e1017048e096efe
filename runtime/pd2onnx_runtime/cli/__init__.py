"""The `pd2onnx` command: exit codes, and the choice of subcommand."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from ..api import Api
from ..errors import ConversionError, InternalError, printable
from .convert import run_convert

EXIT_REFUSED = 1
EXIT_BUG = 70
EXIT_INTERRUPTED = 130


def run(api: Api, argv: Sequence[str] | None = None) -> int:
    """Return the exit code; bad usage exits with 2 from within."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        return run_convert(api, arguments)
    except ConversionError as error:
        print(f"pd2onnx: {error}", file=sys.stderr)
        return EXIT_REFUSED
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except Exception as error:
        if "--debug" in arguments:
            sys.excepthook(type(error), error, error.__traceback__)
        detail = printable(error if isinstance(error, InternalError) else repr(error))
        print(f"pd2onnx: internal error {detail}", file=sys.stderr)
        print("This is a bug in pd2onnx. Please report it, with the output of --debug.", file=sys.stderr)
        return EXIT_BUG
