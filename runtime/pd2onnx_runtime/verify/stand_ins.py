"""A file for a narrow engine declares some inputs and outputs otherwise than Paddle, as its warnings say."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx

from ..base.dtypes import Array
from ..paddle.program import Program


def as_fed(graph: onnx.GraphProto, feed: Mapping[str, Array]) -> dict[str, Array]:
    """Bytes may enter as floats, bools and int32 as int64, and a scalar as a vector."""
    fed = dict(feed)
    for entry in graph.input:
        declared, array = entry.type.tensor_type, fed[entry.name]
        if array.dtype == np.uint8 and declared.elem_type == onnx.TensorProto.FLOAT:
            array = array.astype(np.float32)
        if array.dtype in (np.bool_, np.int32) and declared.elem_type == onnx.TensorProto.INT64:
            array = array.astype(np.int64)
        fed[entry.name] = array.reshape(1) if not array.ndim and declared.shape.dim else array
    return fed


def as_integers(array: Array, dtype: np.dtype[Any]) -> Array:
    """Give floats an integer or bool dtype, if that changes no value."""
    if dtype.kind not in "biu" or array.dtype != np.float32 or not np.isfinite(array).all():
        return array
    return whole if np.array_equal(whole := array.astype(dtype), array) else array


def as_paddle_gives(program: Program, actual: Sequence[Array], expected: Sequence[Array]) -> list[Array]:
    """Integers and bools may leave as floats, and paths of tags with more zeros behind them. Nothing else may."""
    has_paths = any(op.name == "viterbi_decode" for op in program.body.walk())
    restored = []
    for ours, theirs in zip(actual, expected, strict=True):
        ours = as_integers(ours, theirs.dtype)
        is_path = has_paths and ours.ndim == theirs.ndim == 2 and ours.dtype == np.int64
        restored.append(ours[:, : theirs.shape[1]] if is_path and not ours[:, theirs.shape[1] :].any() else ours)
    return restored


def as_current_scalars(actual: Sequence[Array], expected: Sequence[Array]) -> list[Array]:
    """A scalar output of Paddle 1 has the shape [1], and a later Paddle gives it rank 0."""
    pairs = zip(actual, expected, strict=True)
    return [ours.reshape(()) if (ours.shape, theirs.shape) == ((1,), ()) else ours for ours, theirs in pairs]
