"""Say what a file is, once it has failed to be what was expected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from ...base.blobs import FileSpan
from ...base.errors import ConversionError, printable

Role = Literal["graph", "weights", "archive", "description"]

WEIGHTS_START = rb"\x00{16}[^\x00]\x00{3}\x08"
GRAPH_START = rb'.*"base_code"|\x0a.{1,5}\x08\x00\x10'
_HEAD_BYTES = 512
_GIVE_GRAPH = "give the graph (NAME.json or NAME.pdmodel) as the model, and NAME.pdiparams as its weights"
_GIVE_ARCHIVE = "give it as the model, under a name that ends in .tar, .tar.gz or .zip"
LITE_ADVICE = (
    "a Paddle Lite model, whose ops were replaced for one kind of device: convert the inference model that "
    "paddle_lite_opt made it from (NAME.pdmodel or NAME.json, with NAME.pdiparams)"
)
# How a file starts, the role in which that is as it should be, and what to say otherwise.
_SIGNATURES: list[tuple[bytes, Role | None, str]] = [
    (rb"\s*\Z", None, "the file is empty: download or export it again"),
    (rb"version https://git-lfs", None, "this is a Git LFS pointer, not the file itself: run `git lfs pull`"),
    (rb"(\xef\xbb\xbf)?\s*<[!?A-Za-z]", None, "this is a web page, probably a download's error: download it again"),
    (rb"\x1f\x8b|BZh\d|\xfd7zXZ|PK\x03\x04|.{257}ustar", "archive", f"this is an archive: {_GIVE_ARCHIVE}"),
    (rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!", None, "this is an archive of Zstandard, 7-Zip or RAR: unpack it first"),
    (rb"[\x00-\x02]\x00[\w.+-]{4,15}\x00", None, f"this is {LITE_ADVICE}"),  # its format's version, then Lite's
    (
        rb"\x80[\x02-\x05]",
        None,
        "this is a pickle, such as a .pdparams training checkpoint, and is never loaded: "
        "export an inference model with paddle.jit.save",
    ),
    (rb"\x08[\x01-\x1f][\x12\x1a\x22\x28\x32\x3a]", None, "this is an ONNX model, not a Paddle one"),
    (rb'.{4}\x00{4}\{"', None, "this is a safetensors checkpoint: export an inference model with paddle.jit.save"),
    (WEIGHTS_START, "weights", f"this is a weight file: {_GIVE_GRAPH}"),
    (GRAPH_START, "graph", f"this is a graph file: {_GIVE_GRAPH}"),
]


@contextmanager
def explained(path: Path, span: FileSpan, role: Role) -> Iterator[None]:
    """Name the file in any error, and prefer saying what the file is to saying where reading it stopped."""
    try:
        yield
    except OSError as error:
        raise ConversionError(printable(f"cannot read {path}: {error.strerror}")) from error
    except ConversionError as error:
        head = span.read(_HEAD_BYTES)
        found = (advice for start, fits, advice in _SIGNATURES if fits != role and re.match(start, head, re.DOTALL))
        otherwise = f"this is {LITE_ADVICE}" if path.suffix.lower() == ".nb" else error
        raise ConversionError(printable(f"{path}: {next(found, otherwise)}")) from error
