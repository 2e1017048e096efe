"""Declare an input or an output of a kind that the engine lacks as one that holds the same numbers."""

from __future__ import annotations

from collections.abc import Collection

from ...base.errors import Origin
from ...graph import Builder, Value

_DTYPES = (("bytes_as_floats", "uint8", "float32"), ("bools_as_integers", "bool", "int64"))


def replace_boundaries(g: Builder, chosen: Collection[str], title: str) -> None:
    graph, nodes = g.graph, g.graph.nodes
    graph.nodes, restored = [], {}
    g.forget_computed()
    for index, old in enumerate(graph.inputs):
        is_scalar = "scalars_as_vectors" in chosen and not old.rank
        dtype = next((new for name, kind, new in _DTYPES if name in chosen and old.dtype == kind), old.dtype)
        if is_scalar or dtype != old.dtype:
            g.origin = Origin("feed", old.name)
            new = g.placeholder(dtype, old.shape or (1,) * is_scalar, old.name)
            g.warn(f"{title} has no such input, so it is declared as {new.dtype}{list(new.shape)}")
            graph.inputs[index], restored[old] = new, g.cast(g.Squeeze(new, [0]) if is_scalar else new, old.dtype)
    graph.nodes += nodes
    _substitute(g, restored)
    for index, old in enumerate(graph.outputs):
        if "bytes_as_floats" in chosen and old.dtype == "uint8":
            g.origin = old.node.origin if old.node else g.origin
            g.warn(f"{title} has no uint8 outputs, so the same numbers come as float32")
            graph.outputs[index] = g.cast(old, "float32")


def _substitute(g: Builder, new: dict[Value, Value]) -> None:
    nodes = list(g.graph.walk())
    for node in nodes:
        node.inputs = [None if value is None else new.get(value, value) for value in node.inputs]
    for graph in (g.graph, *(inner for node in nodes for inner in node.graphs.values())):
        graph.outputs = [new.get(value, value) for value in graph.outputs]
