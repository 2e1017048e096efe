"""Matrix products, kept clear of what ONNX Runtime's optimizer gets wrong."""

from __future__ import annotations

from typing import Any

from ...base.dtypes import FLOATS
from ...graph import Value
from ..fitter import Site
from ..widening import HALVES
from . import Results

_MOVES = ("Reshape", "Squeeze", "Transpose", "Unsqueeze")  # engines carry quantization across them


def matmul(site: Site, a: Value, b: Value) -> Results:
    g = site.g
    if b.rank == 1 and a.rank > 1 and a.dtype in FLOATS:  # fused with a Transpose of `a`, it reads `a` wrongly
        return g.Squeeze(a @ g.Unsqueeze(b, [1]), [a.rank - 1])
    left, right = _transposed_after_cast(a), _transposed_after_cast(b)
    return _with_plain_weight(site, a, b) if left is a and right is b else left @ right


def gemm(site: Site, a: Value, b: Value, c: Value | None = None, **attrs: Any) -> Results:
    if c is None and site.opset < 11:
        return site.g.Gemm(a, b, [0], **attrs)
    return _with_plain_weight(site, a, b, c) or with_plain_input(site, a, b, c)


def with_plain_input(site: Site, x: Value, w: Value, *rest: Value | None, **_: Any) -> Results:
    """Where only `x` is quantized, ONNX Runtime would quantize the weight too, with one scale for all channels."""
    if not _is_dequantized(x) or _is_dequantized(w):
        return None
    from .quantization import unmarked

    return site.native(site.g.cast(unmarked(x), x.dtype), w, *rest)


def _transposed_after_cast(x: Value) -> Value:
    """ONNX Runtime crashes on a cast between a time-major transpose and a product. It casts float16 on its own."""
    g, computed_in = x.builder, "float32" if x.dtype in HALVES else x.dtype
    moved = x.node.given(0) if x.node and x.node.op == "Cast" else x
    if x.dtype not in FLOATS or x.rank < 3 or moved.dtype == computed_in or not moved.node:
        return x
    perm = moved.node.attrs.get("perm", ())
    if moved.node.op != "Transpose" or tuple(perm[:-2]) != tuple(range(1, x.rank - 1)):
        return x
    return g.cast(g.Transpose(g.cast(moved.node.given(0), computed_in), perm=perm), x.dtype)


def _with_plain_weight(site: Site, x: Value, w: Value, *rest: Value | None) -> Results:
    """Where only the weight is quantized, ONNX Runtime would quantize `x` too, on its own."""
    if not _is_dequantized(w) or _is_dequantized(x):
        return None
    from .quantization import unmarked

    return site.native(x, site.g.cast(unmarked(w), w.dtype), *rest)


def _is_dequantized(value: Value | None) -> bool:
    while value is not None and value.node and value.node.op in _MOVES:
        value = value.node.inputs[0]
    return value is not None and value.node is not None and value.node.op == "DequantizeLinear"
