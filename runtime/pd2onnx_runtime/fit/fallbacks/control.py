"""What older opsets do not let through `If`, `Loop` and `Identity`."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...base.errors import Refusal
from ...graph import Value
from ..fitter import Site


def identity(site: Site, x: Value) -> Value | None:
    g = site.g
    if not x.is_sequence:
        return None
    filler = g.constant(np.zeros([size if isinstance(size, int) else 1 for size in x.shape]), x.dtype)
    g.forget_computed()  # the result has to be a new value
    copy = g.SequenceErase(g.SequenceInsert(x, filler))
    copy.shape, copy.is_vacant = x.shape, x.is_vacant
    return copy


def check_results(site: Site, *_: Value | None, **__: Any) -> None:
    node = site.node
    if site.opset < 13 and any(value.is_sequence for value in node.outputs):
        raise Refusal(f"below opset 13, a list of tensors cannot pass through {node.op}")
    if any(value.dtype == "bfloat16" for value in node.outputs):
        raise Refusal(f"below opset 16, bfloat16 cannot pass through {node.op}")
    if site.opset < 11 and node.op == "Loop" and len(node.inputs) < 3:
        raise Refusal("below opset 11, a Loop has to carry a value")
    if site.opset < 11 and node.op == "If":
        pairs = zip(*(graph.outputs for graph in node.graphs.values()), strict=True)
        if any(a.shape != b.shape for a, b in pairs):
            raise Refusal("below opset 11, the branches of an If have to give the same shapes")
