"""Padding for convolution and pooling."""

from __future__ import annotations

from collections.abc import Sequence

from ..dims import Dim, static_shape
from ..errors import Refusal
from ..graph import Value


def window_pads(
    x: Value, kernel: Sequence[Dim], strides: Sequence[int], paddings: Sequence[int], algorithm: str
) -> list[int] | None:
    """Paddle's paddings in ONNX's order, all starts then all ends. None if SAME depends on dynamic sizes."""
    count = len(kernel)
    if len(strides) != count or x.rank != count + 2 or min(strides) < 1:
        raise Refusal(f"the strides {list(strides)} and a window of {count} axes do not fit a tensor of rank {x.rank}")
    if algorithm == "VALID":
        return [0] * 2 * count
    if algorithm == "SAME":
        spans = zip(x.shape[2:], kernel, strides, strict=True)
        totals = static_shape((size + step - 1) // step * step - step + width - size for size, width, step in spans)
        if totals is None:
            return None
        return [max(total, 0) // 2 for total in totals] + [(max(total, 0) + 1) // 2 for total in totals]
    if len(paddings) == count:
        return [*paddings, *paddings]
    if len(paddings) == 2 * count:  # top, bottom, left, right
        return [*paddings[::2], *paddings[1::2]]
    raise Refusal(f"{len(paddings)} paddings do not fit {count} spatial axes")
