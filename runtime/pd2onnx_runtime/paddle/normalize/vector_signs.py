"""Find the decompositions whose vectors' signs cannot reach an output, as in a pseudo-inverse."""

from __future__ import annotations

from ..program import Block, Op, Var

# For each result that holds vectors, the axis that counts them.
_VECTOR_AXES = {"svd": {0: -1, 2: -2}, "eigh": {1: -1}}


def mark_cancelling_signs(body: Block) -> None:
    """Give each decomposition the attribute `signs_cancel`."""
    for op in body.walk():
        if op.name in _VECTOR_AXES:
            op.attrs["signs_cancel"] = _signs_cancel(body, op)


def _signs_cancel(body: Block, source: Op) -> bool:
    """Follow the axis along which the signs vary, until a product sums over it on both sides."""
    axes = _VECTOR_AXES[source.name]
    signed = {var: axes[index] for index, var in enumerate(source.results) if var is not None and index in axes}
    for op in body.walk():
        found = [None if var is None else signed.get(var) for var in op.operands]
        if not any(found) or (op.name == "matmul" and found == _summed_axes(op)):
            continue
        axis, result = _axis_after(op, found), op.results[0] if op.results else None
        if axis is None or result is None:
            return False
        signed[result] = axis
    leaving: list[Var] = [*body.yields, *(var for op in body.walk() for block in op.blocks for var in block.yields)]
    return not any(var in signed for var in leaving)


def _summed_axes(matmul: Op) -> list[int]:
    return [-2 if matmul.attrs.get("transpose_x") else -1, -1 if matmul.attrs.get("transpose_y") else -2]


def _axis_after(op: Op, found: list[int | None]) -> int | None:
    axes = [axis for axis in found if axis is not None]
    if len(axes) > 1:
        return None
    is_legacy_product = op.name in ("legacy.elementwise_mul", "legacy.elementwise_div") and op.attrs.get("axis") == -1
    if is_legacy_product or op.name in ("multiply", "divide", "conj"):
        return axes[0]
    perm = op.attrs.get("perm")
    if op.name == "transpose" and isinstance(perm, list):
        sources = (axes[0], axes[0] + len(perm))
        return next((position - len(perm) for position, axis in enumerate(perm) if axis in sources), None)
    return None
