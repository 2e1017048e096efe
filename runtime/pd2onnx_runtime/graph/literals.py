"""Python values as the inputs and attributes of a node."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..base.dtypes import FLOATS, INTEGERS, ONNX_CODES, Array, DType, as_dtype, dtype_of
from ..base.errors import Refusal
from ..onnx_ops.info import TensorInfo
from ..onnx_ops.schemas import Schema

DTYPE_ATTRIBUTES = ("to", "dtype", "output_dtype")
_NUMPY_TYPES = (np.generic, np.ndarray)


def literal_array(literal: Any, dtype: DType | None) -> tuple[Array, DType]:
    """Convert numbers to the given dtype; by default to bool, int64 or float32, or an array's own."""
    array = np.asarray(literal)
    if array.dtype.kind not in "biuf":
        raise Refusal(f"{literal!r} cannot be a tensor")
    if dtype is None:
        is_python_float = array.dtype.kind == "f" and not isinstance(literal, np.ndarray | np.generic)
        dtype = ("float32" if array.size else "int64") if is_python_float else dtype_of(array)
    converted = as_dtype(array, dtype)
    if dtype in INTEGERS and converted is not array and not np.array_equal(converted, array):
        raise Refusal(f"{literal!r} is not a value of {dtype}")
    return converted, dtype


def default_dtype(allowed: frozenset[DType], literal: Any) -> DType | None:
    """Choose for a literal that no tensor stands beside, where the input does not take just anything."""
    if len(allowed) == 1:
        return next(iter(allowed))
    if allowed <= set(FLOATS) and not isinstance(literal, np.ndarray):
        return "float32"
    return None


def canonical_attributes(schema: Schema, attrs: Mapping[str, Any]) -> dict[str, Any]:
    """Drop attributes that are None or at their default, and make the rest plain and hashable."""
    canonical = {}
    for name, value in attrs.items():
        if isinstance(value, _NUMPY_TYPES):
            is_tensor = name in schema.attrs and schema.attrs[name].kind == "tensor"
            value = TensorInfo.of(np.asarray(value)) if is_tensor else value.tolist()
        if isinstance(value, list | tuple):
            value = tuple(value)
        elif isinstance(value, bool):
            value = int(value)
        elif isinstance(value, str) and name in DTYPE_ATTRIBUTES:
            if value not in ONNX_CODES:
                raise Refusal(f"the dtype {value} is not supported")
            value = ONNX_CODES[value]
        if value is not None and value != schema.defaults.get(name):
            canonical[name] = value
    return canonical
