"""Element types, named as Paddle names them, and their NumPy and ONNX counterparts."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

DType = str
Array = NDArray[Any]

FLOATS = ("float16", "bfloat16", "float32", "float64")
SIGNED = ("int8", "int16", "int32", "int64")
UNSIGNED = ("uint8", "uint16", "uint32", "uint64")
INTEGERS = SIGNED + UNSIGNED
PART_OF_COMPLEX = {"complex64": "float32", "complex128": "float64"}

ONNX_CODES = {
    "float32": 1,
    "uint8": 2,
    "int8": 3,
    "uint16": 4,
    "int16": 5,
    "int32": 6,
    "int64": 7,
    "bool": 9,
    "float16": 10,
    "float64": 11,
    "uint32": 12,
    "uint64": 13,
    "bfloat16": 16,
}
BY_ONNX_CODE = {code: dtype for dtype, code in ONNX_CODES.items()}
_BY_NUMPY = {np.dtype(dtype): dtype for dtype in ONNX_CODES if dtype != "bfloat16"}


def item_size(dtype: DType) -> int:
    """Return the bytes that one element takes in a file."""
    if dtype.startswith("float8"):
        return 1
    return 2 if dtype == "bfloat16" else np.dtype(dtype).itemsize


def keeps_values(source: DType, target: DType) -> bool:
    """Say whether a cast can be undone for every value."""
    if source == "bool" or source == target:
        return True
    if source in INTEGERS and target in INTEGERS:
        return bool(np.can_cast(source, target))
    return target in ("float32", "float64") and item_size(source) < item_size(target)


def dtype_of(array: Array) -> DType:
    return _BY_NUMPY.get(array.dtype) or array.dtype.name


def as_dtype(values: Any, dtype: DType) -> Array:
    """Convert as a cast does. NumPy has no bfloat16: those are float32 arrays of rounded values."""
    if isinstance(values, np.ndarray) and _BY_NUMPY.get(values.dtype) == dtype:
        return values
    with np.errstate(all="ignore"):
        if dtype != "bfloat16":
            return np.asarray(values).astype(dtype)
        wide = np.asarray(values).astype(np.float32)
        bits = wide.view(np.uint32)
        rounded = np.asarray((bits + 0x7FFF + ((bits >> 16) & 1)) & 0xFFFF0000, np.uint32)
        return np.where(np.isnan(wide), np.float32("nan"), rounded.view(np.float32))


def to_bytes(array: Array, dtype: DType) -> bytes:
    if dtype == "bfloat16":
        return (array.reshape(-1).view(np.uint32) >> 16).astype(np.uint16).tobytes()
    return array.tobytes()


def from_bytes(raw: bytes, dtype: DType) -> Array:
    """Decode a flat array."""
    if dtype == "bfloat16":
        return (np.frombuffer(raw, np.uint16).astype(np.uint32) << 16).view(np.float32)
    return np.frombuffer(raw, dtype)
