"""A model's inputs and weights as values, and values as they cross into or out of a graph."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.blobs import Blob
from ..base.dims import Shape, named_size
from ..base.dtypes import ONNX_CODES, PART_OF_COMPLEX, DType
from ..base.errors import ConversionError, Refusal, printable
from ..graph import Builder, Value
from ..graph.complex import Complex
from ..onnx_ops.info import TensorInfo
from ..paddle.program import Input, Weight
from ..paddle.rules.table import Item


def declare_input(g: Builder, entry: Input) -> Item:
    shape = tuple(
        size if isinstance(size, int) else named_size(size or f"{entry.name}_dim{axis}")
        for axis, size in enumerate(entry.shape)
    )
    item = _source(g, entry.name, entry.dtype, shape, None)
    g.graph.inputs.append(pack(item))
    return item


def declare_weight(g: Builder, weight: Weight) -> Item:
    return _source(g, weight.name, weight.dtype, weight.shape, weight.blob) if weight.is_stored else None


def pack(item: Item) -> Value:
    """Return the one ONNX value that carries an item across the edge of a graph."""
    if isinstance(item, Complex):
        return item.packed
    if not isinstance(item, Value):
        raise Refusal("only a tensor or a tensor array can leave a block")
    return item


def unpack(values: Sequence[Value], like: Sequence[Item]) -> list[Item]:
    pairs = zip(values, like, strict=True)
    return [Complex.from_packed(value) if isinstance(model, Complex) else value for value, model in pairs]


def _source(g: Builder, name: str, dtype: DType, shape: Shape, blob: Blob | None) -> Item:
    if dtype in PART_OF_COMPLEX:
        return Complex.from_packed(Value(g, TensorInfo(PART_OF_COMPLEX[dtype], (*shape, 2), blob=blob), name=name))
    if dtype not in ONNX_CODES:
        raise ConversionError(printable(f"'{name}' has the dtype {dtype}, which is not supported"))
    return Value(g, TensorInfo(dtype, shape, blob=blob), name=name)
