"""Weights that a pass has changed. They are computed when the file is written, in bounded pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..base.blobs import CHUNK_BYTES
from ..base.dims import static_shape
from ..base.dtypes import Array, as_dtype, from_bytes, to_bytes
from ..graph import Value
from ..onnx_ops.info import TensorInfo


def rows_of(tensor: TensorInfo) -> Iterator[Array]:
    """Yield a constant in slabs along its first axis."""
    if tensor.data is not None or tensor.blob is None or not tensor.count or not tensor.rank:
        yield load(tensor)
        return
    shape = static_shape(tensor.shape) or ()
    row_bytes, pending = tensor.byte_count // shape[0], b""
    for chunk in tensor.blob.chunks():
        pending = pending + chunk if pending else chunk
        if whole := len(pending) - len(pending) % row_bytes:
            yield from_bytes(pending[:whole], tensor.dtype).reshape(-1, *shape[1:])
            pending = pending[whole:]


def load(tensor: TensorInfo) -> Array:
    """Read a constant whole; the caller has bounded its size."""
    if tensor.data is not None:
        return tensor.data
    assert tensor.blob is not None
    return from_bytes(b"".join(tensor.blob.chunks()), tensor.dtype).reshape(static_shape(tensor.shape) or ())


class Rescaled(NamedTuple):
    source: TensorInfo
    factors: Array  # of the source's rank

    @property
    def length(self) -> int:
        return self.source.byte_count

    def chunks(self) -> Iterator[bytes]:
        factors, done = as_dtype(self.factors, self.source.dtype), 0
        for rows in rows_of(self.source):
            with np.errstate(all="ignore"):
                scaled = rows * (factors if len(factors) == 1 else factors[done : done + len(rows)])
            yield to_bytes(scaled, self.source.dtype)
            done += len(rows)


class Computed(NamedTuple):
    """The result of a function that needs all its inputs in memory, and so is used only on moderate ones."""

    compute: Callable[[], Array]
    result: TensorInfo
    depth: int  # how many such functions stand behind one another

    @property
    def length(self) -> int:
        return self.result.byte_count

    def chunks(self) -> Iterator[bytes]:
        with np.errstate(all="ignore"):
            flat = as_dtype(self.compute(), self.result.dtype).reshape(-1)
        step = CHUNK_BYTES // flat.itemsize
        for start in range(0, flat.size, step):
            yield to_bytes(flat[start : start + step], self.result.dtype)


def rescale(weight: Value, factors: Array) -> Value:
    source: TensorInfo = weight
    factors = factors.reshape((1,) * (weight.rank - factors.ndim) + factors.shape)
    if (factors == 1).all():
        return weight
    if isinstance(weight.blob, Rescaled) and weight.blob.source.shape == weight.shape:
        source, factors = weight.blob.source, weight.blob.factors * factors
    return Value(
        weight.builder, TensorInfo(weight.dtype, weight.shape, blob=Rescaled(source, factors)), name=weight.name
    )
