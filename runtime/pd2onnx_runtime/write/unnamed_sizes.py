"""Leave the inner sizes that the data decides without a name, since some engines insist on their own for them."""

from __future__ import annotations

from ..base.dims import is_from_data
from ..graph import Graph
from ..onnx_ops.sequences import VARIES


def unname_sizes_from_data(graph: Graph) -> None:
    """Nothing can be inferred from the graph afterwards, so this comes just before writing."""
    for node in graph.nodes:
        for value in node.outputs:
            if value not in graph.outputs:
                value.shape = tuple(VARIES if is_from_data(size) else size for size in value.shape)
