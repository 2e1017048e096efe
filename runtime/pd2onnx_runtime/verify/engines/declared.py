"""Hold the arrays that enter and leave an engine against what the file declares."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence

import numpy as np
import onnx

from ...base.dtypes import BY_ONNX_CODE, Array
from ...base.errors import ConversionError, printable, unknown
from ...write.model import TensorSpec
from ..arrays import as_real


def checked_feed(graph: onnx.GraphProto, inputs: Mapping[str, Array]) -> dict[str, Array]:
    declared = {entry.name: entry.type.tensor_type for entry in graph.input}
    feed = {name: as_real(array) for name, array in inputs.items()}
    for name, array in feed.items():
        if name not in declared:
            raise ConversionError(printable(unknown("input", name, declared)))
        dtype, shape = onnx.helper.tensor_dtype_to_np_dtype(declared[name].elem_type), _shape(declared[name])
        if array.dtype != dtype or (declared[name].HasField("shape") and not _fits(shape, array.shape)):
            given = f"{array.dtype}{list(array.shape)}"
            raise ConversionError(printable(f"the input '{name}' must be {dtype}{shape}, not {given}"))
    if missing := sorted(declared.keys() - feed.keys() - {tensor.name for tensor in graph.initializer}):
        raise ConversionError(printable(f"no value is given for the input '{missing[0]}'"))
    return feed


def as_declared(graph: onnx.GraphProto, feed: Mapping[str, Array], results: Sequence[Array]) -> list[Array]:
    """Restore dtypes and axes of size 1. A result that differs in more than those stays as it is."""
    sizes = {
        name: size
        for entry in graph.input
        if entry.name in feed
        for name, size in zip(_shape(entry.type.tensor_type), feed[entry.name].shape, strict=False)
        if isinstance(name, str) and name
    }
    restored = []
    for entry, array in zip(graph.output, results, strict=True):
        declared = entry.type.tensor_type
        if declared.elem_type:
            cast = array.astype(onnx.helper.tensor_dtype_to_np_dtype(declared.elem_type))
            array = cast if cast.dtype.kind == "f" or np.array_equal(cast, array) else array
        if declared.HasField("shape"):
            array = _with_axes(
                array, [sizes.get(size, size) if isinstance(size, str) else size for size in _shape(declared)]
            )
        restored.append(array)
    return restored


def tensor_spec(entry: onnx.ValueInfoProto) -> TensorSpec:
    declared = entry.type.tensor_type
    return TensorSpec(entry.name, BY_ONNX_CODE.get(declared.elem_type, ""), tuple(_shape(declared)))


def _with_axes(array: Array, shape: Sequence[int | str]) -> Array:
    if _fits(shape, array.shape):
        return array
    sizes = [size for size in array.shape if size != 1]
    candidates = {
        tuple(dict(zip(axes, sizes, strict=True)).get(axis, 1) for axis in range(len(shape)))
        for axes in itertools.combinations([axis for axis, size in enumerate(shape) if size != 1], len(sizes))
    }
    fitting = [candidate for candidate in candidates if _fits(shape, candidate)]
    return array.reshape(fitting[0]) if len(fitting) == 1 else array


def _shape(declared: onnx.TypeProto.Tensor) -> list[int | str]:
    return [dim.dim_value if dim.HasField("dim_value") else dim.dim_param for dim in declared.shape.dim]


def _fits(declared: Sequence[int | str], shape: Sequence[int]) -> bool:
    return len(declared) == len(shape) and all(
        isinstance(wanted, str) or wanted == size for wanted, size in zip(declared, shape, strict=True)
    )
