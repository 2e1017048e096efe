"""What the command says about an exception, and the exit code for it."""

from __future__ import annotations

import errno
import sys
from typing import NamedTuple

from ..base.errors import ConversionError, InternalError, printable

EXIT_REFUSED = 1
EXIT_BUG = 70


class Failure(NamedTuple):
    code: int
    message: str


def failure_of(error: Exception, debug: bool) -> Failure:
    if isinstance(error, ConversionError):
        return Failure(EXIT_REFUSED, str(error))
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return Failure(EXIT_REFUSED, "out of memory: free some, or use a machine or container that has more")
    if debug:
        sys.excepthook(type(error), error, error.__traceback__)
    detail = printable(error if isinstance(error, InternalError) else repr(error))
    request = "This is a bug in pd2onnx. Please report it, with the output of --debug."
    return Failure(EXIT_BUG, f"internal error {detail}\n{request}")
