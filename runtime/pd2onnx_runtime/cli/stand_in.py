"""The `paddle2onnx` command that shim/ installs."""

from __future__ import annotations

from collections.abc import Sequence

from .. import VERSION
from ..api.compat import run_paddle2onnx
from ..api.functions import Api
from ..api.rising import to_good
from .convert import print_report


def main(api: Api, arguments: Sequence[str]) -> int:
    version = f"pd2onnx {VERSION}, standing in for paddle2onnx"
    print_report(run_paddle2onnx(api, arguments, "paddle2onnx", version, to_good))
    return 0
