"""Matrix products, recurrences and transforms."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..base.dims import Shape
from .axes import agree, broadcast, check_axis, check_rank, known_vector, vector, with_size
from .equations import parse_equation
from .info import TensorInfo
from .kernel import Kernel


def _matmul_shape(a: TensorInfo, b: TensorInfo) -> Shape:
    check_rank(a, 1)
    check_rank(b, 1)
    agree(a.shape[-1], b.shape[-2 if b.rank > 1 else 0])
    return (*broadcast(a.shape[:-2], b.shape[:-2]), *a.shape[-2:-1], *(b.shape[-1:] if b.rank > 1 else ()))


def _gemm_shape(a: TensorInfo, b: TensorInfo, *_: Any, **attrs: Any) -> Shape:
    check_rank(a, 2, 2)
    check_rank(b, 2, 2)
    rows, inner = a.shape[:: -1 if attrs["transA"] else 1]
    depth, columns = b.shape[:: -1 if attrs["transB"] else 1]
    agree(inner, depth)
    return rows, columns


def _einsum_shape(*operands: TensorInfo, equation: str) -> Shape:
    inputs, output = parse_equation(equation, [operand.rank for operand in operands])
    sizes: dict[str, Shape] = {}
    for labels, operand in zip(inputs, operands, strict=True):
        for label, size in zip(labels, operand.shape, strict=True):
            sizes[label] = broadcast(sizes.get(label, ()), (size,))
    return tuple(sizes[label][0] for label in output)


def _recurrent_shapes(x: TensorInfo, w: TensorInfo, r: TensorInfo, *_: Any, layout: int, **__: Any) -> list[Shape]:
    check_rank(x, 3, 3)
    directions, hidden = w.shape[0], r.shape[-1]
    if layout:
        return [(*x.shape[:2], directions, hidden), *[(x.shape[0], directions, hidden)] * 2]
    return [(x.shape[0], directions, x.shape[1], hidden), *[(directions, x.shape[1], hidden)] * 2]


def _attention_shape(q: TensorInfo, k: TensorInfo, v: TensorInfo, *_: Any, **attrs: Any) -> Shape:
    check_rank(q, 3, 4)
    heads, shared = (attrs[name] or 1 for name in ("q_num_heads", "kv_num_heads"))
    return (*q.shape[:-1], v.shape[-1] if q.rank == 4 else v.shape[-1] * heads // shared)


def _dft_shape(
    x: TensorInfo, length: TensorInfo | None = None, axis: TensorInfo | None = None, *, onesided: int, inverse: int
) -> Shape:
    position = check_axis(-2 if axis is None else known_vector(axis, "the axis")[0], x.rank)
    size = x.shape[position] if length is None else vector(length, "the length")[0]
    if onesided and inverse:  # half a spectrum gives a real signal
        return (*with_size(x.shape, position, (size - 1) * 2 if length is None else size)[:-1], 1)
    return (*with_size(x.shape, position, size // 2 + 1 if onesided else size)[:-1], 2)


KERNELS = [
    Kernel("MatMul", _matmul_shape, np.matmul),
    Kernel("Gemm", _gemm_shape),
    Kernel("Einsum", _einsum_shape),
    Kernel("Attention", _attention_shape),
    Kernel("RotaryEmbedding", lambda x, *_, **__: x.shape),
    Kernel("Det", lambda x: x.shape[:-2]),
    Kernel("DFT", _dft_shape),
    *(Kernel(op, _recurrent_shapes) for op in ("GRU", "LSTM", "RNN")),
]
