"""An output whose rank differs from run to run. No other value may: every rule relies on ranks."""

from __future__ import annotations

from ..base.dims import fresh_size
from ..graph import Builder, Node, Value
from ..onnx_ops.info import TensorInfo


def squeeze(g: Builder, x: Value, axis: list[int]) -> Value:
    """Drop those of the axes whose size is 1 on this run. The declared shape has none of the dynamic ones."""
    named = [a in axis or a - x.rank in axis for a in range(x.rank)]
    is_kept = ~(g.tensor(named, "bool") & g.Equal(g.Shape(x), 1))
    shape = g.Compress(g.Shape(x), is_kept, axis=0)
    rank = sum(
        not is_named or (isinstance(size, int) and size != 1) for is_named, size in zip(named, x.shape, strict=True)
    )
    declared = TensorInfo(x.dtype, tuple(fresh_size() for _ in range(rank)))
    return g.add(Node("Reshape", [x, shape], {}, g.origin), [declared])[0]
