"""Weights that a pass has changed. They are computed when the file is written, in bounded pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..base.blobs import CHUNK_BYTES
from ..base.dims import Shape, static_shape
from ..base.dtypes import Array, as_dtype, from_bytes, to_bytes
from ..graph import Value
from ..onnx_ops.info import TensorInfo

MAX_DEPTH = 8  # of computed weights behind one another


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


def largest(weight: TensorInfo) -> float:
    """The greatest magnitude; NaN if there is one."""
    return float(np.max([np.abs(rows).max(initial=0) for rows in rows_of(weight)]))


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


class Stacked(NamedTuple):
    """Weights one after the other, along their first axis."""

    parts: tuple[TensorInfo, ...]

    @property
    def length(self) -> int:
        return sum(part.byte_count for part in self.parts)

    def chunks(self) -> Iterator[bytes]:
        for part in self.parts:
            yield from [to_bytes(load(part), part.dtype)] if part.blob is None else part.blob.chunks()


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


def derived(function: Callable[..., Array], sources: Sequence[Value], shape: Shape) -> Value:
    """A weight made of others, which the caller has bounded in size. It has the first one's dtype and name."""
    first, depth = sources[0], depth_after(sources)
    result = TensorInfo(first.dtype, shape)
    blob = Computed(lambda: function(*map(load, sources)), result, depth)
    return Value(first.builder, TensorInfo(first.dtype, shape, blob=blob), name=first.name)


def depth_after(inputs: Iterable[Value]) -> int:
    return 1 + max(value.blob.depth if isinstance(value.blob, Computed) else 0 for value in inputs)
