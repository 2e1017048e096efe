"""Recognizing attention, which models spell in more ways than patterns could list."""

from __future__ import annotations

from typing import Any

from ..base.dtypes import from_bytes
from ..graph import Value
from .facts import only_number

_LARGEST_TABLE = 16 << 20  # bytes


def attention_parts(scores: Value) -> Any:
    """The q, k, scale and mask of `q @ k * scale + mask`, with four axes and a mask or None. Otherwise None."""
    node = scores.node
    ways: list[tuple[Value, Value | None]] = [(scores, None)]
    if node and node.op == "Add":
        ways = [(node.given(side), node.given(1 - side)) for side in (0, 1)]
    for scaled, mask in ways:
        product, scale = _unscaled(scaled)
        if product.node and product.node.op == "MatMul" and product.shape == scores.shape:
            (q, of_q), (k, of_k) = (_unscaled(product.node.given(side)) for side in (0, 1))
            sizes = (
                (q.shape[1], q.shape[3], k.shape[2])
                if q.rank == k.rank == 4 and q.shape[:2] == k.shape[:2]
                else (None,)
            )
            if all(isinstance(size, int) and size > 0 for size in sizes) and 1e-12 < scale * of_q * of_k < 1e12:
                return [q, k, scale * of_q * of_k, mask]
    return None


def _unscaled(x: Value) -> tuple[Value, float]:
    if x.node and x.node.op in ("Mul", "Div"):
        for side in (0, 1) if x.node.op == "Mul" else (0,):
            operand, number = x.node.given(side), only_number(x.node.given(1 - side))
            if number and operand.shape == x.shape:
                return operand, number if x.node.op == "Mul" else 1 / number
    return x, 1.0


def has_equal_halves(x: Value) -> bool:
    """Whether the second half of the last axis is known to repeat the first, as in a table of rotary angles."""
    width = x.shape[-1] if x.rank else None
    while (node := x.node) and x.shape[-1:] == (width,):
        if node.op == "Concat":
            return node.attr("axis") in (-1, x.rank - 1) and node.inputs == [node.inputs[0]] * 2
        if not (node.op in ("Cast", "Cos", "Expand", "Reshape", "Sin", "Squeeze", "Unsqueeze") or _takes_rows(x)):
            return False
        x = node.given(0)
    if not isinstance(width, int) or not width or width % 2 or x.shape[-1:] != (width,):
        return False
    data = x.data
    if x.blob is not None and x.byte_count <= _LARGEST_TABLE:
        data = from_bytes(b"".join(x.blob.chunks()), x.dtype)
    return data is not None and bool((data.reshape(-1, 2, width // 2) == data.reshape(-1, 2, width // 2)[:, :1]).all())


def _takes_rows(y: Value) -> bool:
    assert y.node is not None
    last = (-1, y.node.given(0).rank - 1)
    if y.node.op == "Gather":
        return y.node.attr("axis") not in last
    axes = y.node.given(3).constant() if y.node.op == "Slice" and y.node.input(3) is not None else None
    return axes is not None and not set(axes.tolist()) & set(last)
