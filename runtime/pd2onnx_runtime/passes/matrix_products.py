"""Use `Gemm` where it takes in a bias or a transpose."""

from __future__ import annotations

from ..graph import Builder, Node, Value
from ..graph.sizes import constant_target
from .sweep import Pass, Readers

_GEMM_DTYPES = ("float16", "float32", "float64")


def _is_plain(product: Node) -> bool:
    # With nothing to sum over, engines disagree on whether Gemm adds its bias.
    a, b = product.given(0), product.given(1)
    depths = (a.shape[-1], b.shape[0])
    return a.rank == b.rank == 2 and a.dtype in _GEMM_DTYPES and any(isinstance(n, int) and n > 0 for n in depths)


def _untransposed(value: Value) -> tuple[Value, bool]:
    node = value.node
    return (node.given(0), True) if node and node.op == "Transpose" and node.attr("perm") == (1, 0) else (value, False)


def _matmul(g: Builder, node: Node, readers: Readers) -> Value | None:
    (a, is_a_flipped), (b, is_b_flipped) = _untransposed(node.given(0)), _untransposed(node.given(1))
    if _is_plain(node) and (is_a_flipped or is_b_flipped):
        return g.Gemm(a, b, transA=is_a_flipped, transB=is_b_flipped)
    return None


def _add(g: Builder, node: Node, readers: Readers) -> Value | None:
    for side in (0, 1):
        product, bias = readers.sole_producer(node.given(side), "MatMul", "Gemm"), node.given(1 - side)
        if not product or not bias.is_constant or node.given(side).shape != node.outputs[0].shape:
            continue
        if _is_plain(product) if product.op == "MatMul" else product.input(2) is None and "beta" not in product.attrs:
            return g.Gemm(*product.inputs, bias, **product.attrs)
        if product.op == "MatMul" and bias.rank == 1 and readers.sole_producer(product.given(0), "Reshape"):
            return _by_rows(g, product, bias)
    return None


def _by_rows(g: Builder, product: Node, bias: Value) -> Value | None:
    """Multiply a batch as one matrix. It has just been reshaped, so flattening it takes no further node."""
    x, weight, depth = product.given(0), product.given(1), product.given(1).shape[0]
    target = constant_target((), product.outputs[0].shape)
    if x.rank < 3 or weight.rank != 2 or x.dtype not in _GEMM_DTYPES or target is None:
        return None
    if not isinstance(depth, int) or depth == 0:
        return None
    return g.Reshape(g.Gemm(g.Reshape(x, [-1, depth]), weight, bias), target)


PASS: Pass = {"MatMul": _matmul, "Add": _add}
