"""The opset that a script for paddle2onnx gets, when it allows another than the one it names."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..fit.errors import UnsupportedOpset
from ..onnx_ops.schemas import OPSETS
from .functions import Api, PathLike, Report
from .options import DEFAULT_OPSET

Files = tuple[PathLike, PathLike, PathLike | None]  # the model, the output and the weights
# Converts, at the opset or above it. The text says why it chose a higher one.
Rising = Callable[[Api, Files, int, dict[str, Any]], tuple[Report, str]]


def to_lowest(api: Api, files: Files, opset: int, options: dict[str, Any]) -> tuple[Report, str]:
    return _convert(api, files, max(opset, OPSETS[0]), options, wish=0), "the lowest that works for this model"


def to_good(api: Api, files: Files, opset: int, options: dict[str, Any]) -> tuple[Report, str]:
    """Callers of paddle2onnx pass 7 or 9 by default. A higher opset is someone's choice, and stays if it can."""
    if opset < OPSETS[0] or (opset == OPSETS[0] and not _is_compact(api, files, options)):
        opset = DEFAULT_OPSET
    return _convert(api, files, opset, options, wish=DEFAULT_OPSET), "which suits this model better"


def _convert(api: Api, files: Files, opset: int, options: dict[str, Any], wish: int) -> Report:
    try:
        return api.convert(*files, opset, **options)
    except UnsupportedOpset as error:
        if not (higher := [other for other in error.opsets if other > opset]):
            raise
        return api.convert(*files, wish if wish in higher else higher[0], **options)


def _is_compact(api: Api, files: Files, options: dict[str, Any]) -> bool:
    """Say whether the lowest opset needs no more nodes than the default one."""
    from tempfile import TemporaryDirectory

    import onnx

    def count(graph: onnx.GraphProto) -> int:
        return sum(1 + sum(count(attribute.g) for attribute in node.attribute) for node in graph.node)

    def nodes_at(opset: int) -> int:
        with TemporaryDirectory(prefix="pd2onnx-") as folder:
            trial: dict[str, Any] = options | {"check": False, "external_data": True}
            report = api.convert(files[0], Path(folder, "trial.onnx"), files[2], opset, **trial)
            return count(onnx.load(report.path, load_external_data=False).graph)

    try:
        return nodes_at(OPSETS[0]) <= nodes_at(DEFAULT_OPSET)
    except UnsupportedOpset as error:
        return OPSETS[0] in error.opsets
