"""Leave the sizes that a run decides without a name, since some engines insist on their own for them."""

from __future__ import annotations

from ..base.dims import is_from_data
from ..graph import Graph
from ..onnx_ops.sequences import VARIES


def unname_computed_sizes(graph: Graph) -> None:
    """Keep only numbers and the sizes of the inputs, in the outputs too. This comes just before writing."""
    given = {size for value in graph.inputs for size in value.shape}
    for node in graph.nodes:
        for value in node.outputs:
            value.shape = tuple(size if isinstance(size, int) or size in given else VARIES for size in value.shape)


def unname_sizes_from_data(graph: Graph) -> None:
    """Nothing can be inferred from the graph afterwards, so this comes just before writing."""
    for node in graph.nodes:
        for value in node.outputs:
            if value not in graph.outputs:
                value.shape = tuple(VARIES if is_from_data(size) else size for size in value.shape)
