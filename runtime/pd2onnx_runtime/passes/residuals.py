"""Write the residual before a layer norm as `Sum`, which ONNX Runtime leaves alone.

It fuses an `Add` there into `SkipLayerNormalization`, whose CPU kernel is slower than the two ops apart. Half
precision is meant for GPUs, so it keeps the `Add`.
"""

from __future__ import annotations

from ..graph import Graph
from ..graph.readers import Readers


def keep_residuals_unfused(graph: Graph) -> None:
    norms = [node for node in graph.walk() if node.op == "LayerNormalization"]
    if not norms:
        return
    readers = Readers(graph)
    for x in (norm.given(0) for norm in norms):
        add = readers.sole_producer(x, "Add")
        if add and (x.dtype, x.rank) == ("float32", 3) and add.given(0).shape == add.given(1).shape:
            add.op = "Sum"
