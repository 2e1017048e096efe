"""The weights that an optimizing pass resizes without changing their declarations."""

from __future__ import annotations

from collections.abc import Sequence

from .desc import OpDesc

_LITE_MARK = "__@kernel_type_attr@__"


def rewritten_weights(ops: Sequence[OpDesc]) -> set[str]:
    """Paddle pads the weights of `fc` and joins those of attention; Paddle Lite also merges whole layers."""
    fused = (op for op in ops if _LITE_MARK in op.attrs or op.attrs.get("padding_weights") or "head_number" in op.attrs)
    return {name for op in fused if op.type != "matmul" for names in op.inputs.values() for name in names}
