"""The functions that `pd2onnx` exports, bound to a table of rules."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import ConversionError
from .pipeline import DEFAULT_OPSET, Conversion, Options, convert_program
from .read import read_model
from .read.locate import ModelFiles, locate
from .table import OpTable
from .write.atomic import check_output, write_atomically
from .write.model import TensorSpec
from .write.wire import chunks_of, length_of

if TYPE_CHECKING:
    import onnx

PathLike = str | os.PathLike[str]

_PROTOBUF_LIMIT = 2**31 - 1


@dataclass(frozen=True)
class Report:
    """What `convert` wrote. `size` is in bytes."""

    path: Path
    opset: int
    size: int
    inputs: list[TensorSpec]
    outputs: list[TensorSpec]
    warnings: list[str]


class Api:
    def __init__(self, table: OpTable) -> None:
        self.table = table

    def convert(
        self,
        model: PathLike,
        output: PathLike | None = None,
        params: PathLike | None = None,
        opset: int = DEFAULT_OPSET,
        *,
        strict: bool = False,
    ) -> Report:
        """Convert a model, given as its folder, graph file or path prefix, and write the ONNX file.

        `output` defaults to NAME.onnx in the current folder. Raises `ConversionError`, leaving it untouched.
        """
        options, files = Options(opset, strict), _locate(model, params)
        path = Path(f"{files.name}.onnx" if output is None else output)
        check_output(path, [files.graph, files.params])
        encoded, warnings = self._run(files, options)
        write_atomically(path, chunks_of(encoded.pieces))
        return Report(path, opset, length_of(encoded.pieces), encoded.inputs, encoded.outputs, warnings)

    def to_proto(
        self, model: PathLike, params: PathLike | None = None, opset: int = DEFAULT_OPSET, *, strict: bool = False
    ) -> onnx.ModelProto:
        """Convert a model in memory. Losses are reported through Python's `warnings`."""
        import warnings

        import onnx

        encoded, losses = self._run(_locate(model, params), Options(opset, strict))
        for loss in losses:
            warnings.warn(loss, stacklevel=2)
        return onnx.load_model_from_string(b"".join(chunks_of(encoded.pieces)))

    def _run(self, files: ModelFiles, options: Options) -> Conversion:
        conversion = convert_program(read_model(files, self.table), self.table, options)
        if length_of(conversion.model.pieces) > _PROTOBUF_LIMIT:
            raise ConversionError("the model is larger than the 2 GB that one ONNX file can hold")
        return conversion


def _locate(model: PathLike, params: PathLike | None) -> ModelFiles:
    return locate(Path(model), None if params is None else Path(params))
