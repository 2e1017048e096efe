"""Run one input under a cap on time, and name the place at which anything but a `ConversionError` arose."""

import signal
import traceback
from pathlib import Path

from pd2onnx_runtime.base.errors import ConversionError, InternalError

CPU_SECONDS = 5

_OWN_FOLDERS = {"generated", "pd2onnx_runtime", "pd2onnx_codegen"}


class TooSlow(BaseException):
    pass


def _interrupt(number, frame):
    raise TooSlow


def attempt(target, content, folder):
    """Return the name and the traceback of a finding, or None."""
    signal.signal(signal.SIGVTALRM, _interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        try:
            target.run(content, folder)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except ConversionError:
        pass
    except (Exception, TooSlow) as error:
        cause = error.__cause__ if isinstance(error, InternalError) and error.__cause__ else error
        frames = traceback.extract_tb(cause.__traceback__)
        own = [frame for frame in frames if _OWN_FOLDERS.intersection(Path(frame.filename).parts)]
        place = (own or frames)[-1]
        name = f"{type(cause).__name__}-{Path(place.filename).stem}-{place.name.strip('<>')}-{place.lineno}"
        return name, "".join(traceback.format_exception(cause))
    return None
