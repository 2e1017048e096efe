"""Weight files: records with no names, matched to the program by order, dtype and shape."""

from __future__ import annotations

import math
import os
from pathlib import Path
from typing import BinaryIO

from ...base.blobs import FileSpan
from ...base.dtypes import DType, item_size
from ...base.errors import ConversionError, printable
from ...base.limits import MAX_ELEMENTS
from ...base.paths import leads_outside
from ..program import Weight
from .diagnose import explained
from .locate import ModelFiles
from .protobuf import fields, integers

DTYPE_CODES = {
    0: "bool",
    1: "int16",
    2: "int32",
    3: "int64",
    4: "float16",
    5: "float32",
    6: "float64",
    20: "uint8",
    21: "int8",
    22: "bfloat16",
    23: "complex64",
    24: "complex128",
    32: "float8_e4m3fn",
    33: "float8_e5m2",
    36: "uint16",
    37: "uint32",
    38: "uint64",
}
_MAX_DESCRIPTOR_BYTES = 1024
_MAX_LOD_LEVELS = 16


def attach_weights(weights: list[Weight], files: ModelFiles) -> None:
    """Point each stored weight at its bytes, without reading them."""
    by_name: dict[str, list[Weight]] = {}
    for weight in sorted(weights, key=lambda weight: weight.name):
        if weight.is_stored:
            by_name.setdefault(weight.name, []).append(weight)
    if files.params and (by_name or os.path.exists(files.params)):  # Paddle saves no file for no weights
        _attach_from(files, files.params, list(by_name.values()))
    elif files.may_have_separate_weights:
        for name, declarations in by_name.items():
            _attach_from(files, separate_file(files, name), [declarations])
    elif by_name:
        expected = files.graph.with_suffix(".pdiparams")
        raise ConversionError(printable(f"the weights are missing: expected {expected}; name another with --params"))


def parse_tensor_description(message: bytes) -> tuple[DType | None, tuple[int, ...]]:
    dtype, shape = None, []
    for number, value in fields(message):
        if number == 1 and isinstance(value, int):
            dtype = DTYPE_CODES.get(value)
        elif number == 2:
            shape += integers(value)
    return dtype, tuple(shape)


def separate_file(files: ModelFiles, name: str) -> Path:
    """Return where a weight lies if each has a file of its own."""
    if not name or leads_outside(name) or not name.isprintable():
        raise ConversionError(printable(f"{files.graph}: the weight name '{name}' leads outside the model's folder"))
    return files.graph.parent / name


def _attach_from(files: ModelFiles, path: Path, records: list[list[Weight]]) -> None:
    span = files.storage.span(path)
    with explained(path, span, "weights"), span.path.open("rb") as file:
        end = file.seek(span.offset) + span.length
        for declarations in records:
            _attach_record(file, span.path, end, declarations)
        if extra := end - file.tell():
            raise ConversionError(f"{extra} bytes follow the last weight: are these another model's weights?")


def _attach_record(file: BinaryIO, path: Path, end: int, declarations: list[Weight]) -> None:
    name = declarations[0].name
    truncated = f"the file ends before weight '{name}' does: it is truncated, or another model's"
    foreign = f"weight '{name}' has no valid record: this is not a Paddle weight file, or it is damaged"

    def advance(length: int) -> int:
        start = file.tell()
        if length > end - start:
            raise ConversionError(truncated)
        return start

    def number(width: int, limit: int) -> int:
        advance(width)
        if (value := int.from_bytes(file.read(width), "little")) > limit:
            raise ConversionError(foreign)
        return value

    number(4, limit=0)
    for _ in range(number(8, _MAX_LOD_LEVELS)):
        length = number(8, end)
        file.seek(advance(length) + length)
    number(4, limit=0)
    length = number(4, _MAX_DESCRIPTOR_BYTES)
    advance(length)
    dtype, shape = parse_tensor_description(file.read(length))
    if dtype is None:
        raise ConversionError(f"weight '{name}' has an unknown dtype")
    if min(shape, default=0) < 0 or math.prod(filter(None, shape)) > MAX_ELEMENTS:
        raise ConversionError(foreign)
    if declarations[0].is_quantized:
        shape = _adopt_quantized(declarations[0], dtype, shape)
    for weight in declarations:
        if weight.is_rewritten:
            if dtype != weight.dtype and dtype in ("int8", "int16"):
                raise ConversionError(f"an optimizer has quantized '{name}': convert the model that was given to it")
            weight.shape = shape
        if not _fits(weight, dtype, shape):
            raise ConversionError(
                f"weight '{name}' is {weight.dtype}{list(weight.shape)} in the graph but {dtype}{list(shape)} here: "
                "are these another model's weights?"
            )
    length = math.prod(shape) * item_size(dtype)
    span = FileSpan(path, advance(length), length)
    file.seek(span.offset + length)
    for weight in declarations:
        weight.shape, weight.blob = shape, span


def _adopt_quantized(weight: Weight, dtype: DType, shape: tuple[int, ...]) -> tuple[int, ...]:
    """Take over the dtype of stored levels, and return the shape to read the record in."""
    if dtype in ("int8", "int16"):
        weight.dtype = dtype
    return weight.shape if shape == (1, *weight.shape) else shape


def _fits(weight: Weight, dtype: DType, shape: tuple[int, ...]) -> bool:
    if weight.dtype != dtype:
        return False
    if len(weight.shape) != len(shape):
        if weight.has_loose_rank:
            return [size for size in weight.shape if size != 1] == [size for size in shape if size != 1]
        return {weight.shape, shape} == {(), (1,)}  # the releases that introduced rank 0 mix the two
    return all(declared in (-1, stored) for declared, stored in zip(weight.shape, shape, strict=True))
