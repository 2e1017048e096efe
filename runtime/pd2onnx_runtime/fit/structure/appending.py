"""A `while i < n` that only appends to a list, as a loop of n trips that collects rows."""

from __future__ import annotations

from collections.abc import Container

from ...base.dims import Dim, fresh_size
from ...graph import Builder, Graph, Node, Value
from ...graph.sizes import as_scalar, reshape_to, size_of
from ...helpers.facts import only_number
from ...onnx_ops.info import TensorInfo


def collect_appended(g: Builder) -> None:
    """The list becomes the split of those rows, which the passes for sequences remove."""
    graph, nodes = g.graph, g.graph.nodes
    graph.nodes = []
    sources = {size: (x, axis) for x in graph.inputs for axis, size in enumerate(x.shape)}
    g.forget_computed()
    for node in nodes:
        limit = _limit(node) if node.op == "Loop" else None
        lists = [] if limit is None else [n for n in range(2, len(node.inputs)) if _is_only_appended(node, n, sources)]
        if limit is None or len(lists) != 1 or len(node.outputs) != len(node.inputs) - 2:
            graph.nodes.append(node)
            continue
        g.origin, body, index = node.origin, node.graphs["body"], lists[0]
        trips = g.Max(g.cast(as_scalar(limit), "int64"), 0)
        append = body.outputs.pop(index - 1).node
        assert append is not None
        row, old = append.given(1), node.outputs.pop(index - 2)
        body.nodes.remove(append)
        del body.inputs[index], node.inputs[index]
        node.inputs[:2], body.outputs[0] = [trips, g.tensor(True)], body.inputs[1]
        body.outputs.append(row)
        node.outputs.append(Value(g, TensorInfo(row.dtype, (fresh_size(), *row.shape)), node))
        graph.nodes.append(node)
        rows = reshape_to(
            node.outputs[-1], [trips, *(n if isinstance(n, int) else size_of(*sources[n]) for n in row.shape)]
        )
        old.node = Node("SplitToSequence", [rows], {"keepdims": 0}, node.origin)
        old.node.outputs = [old]
        graph.nodes.append(old.node)
    g.forget_computed()


def _limit(loop: Node) -> Value | None:
    """Find the n of a loop that goes on while a counter from 0 is below it."""
    body, start = loop.graphs["body"], loop.inputs[1]
    first, again = None if start is None else start.node, body.outputs[0].node
    if loop.inputs[0] is not None or not first or not again or not first.op == again.op == "Less":
        return None
    step, limit = again.given(0).node, again.given(1)
    if not step or step.op != "Add" or only_number(step.given(1)) != 1 or step.given(0) not in body.inputs[2:]:
        return None
    index = body.inputs.index(step.given(0))
    starts_at_0 = only_number(loop.inputs[index]) == 0 == only_number(first.given(0))
    is_counter = starts_at_0 and body.outputs[index - 1] is again.given(0)
    return limit if is_counter and limit is first.given(1) and "int" in limit.dtype else None


def _is_only_appended(loop: Node, index: int, outer_sizes: Container[Dim]) -> bool:
    """Whether a list starts empty, and gets one member of the same sizes in each iteration."""
    body, start = loop.graphs["body"], loop.given(index).node
    before, after = body.inputs[index], body.outputs[index - 1]
    if not start or start.op != "SequenceEmpty" or not after.node or after.node.op != "SequenceInsert":
        return False
    is_append = after.node.given(0) is before and after.node.input(2) is None
    is_uniform = all(isinstance(size, int) or size in outer_sizes for size in after.node.given(1).shape)
    return is_append and is_uniform and _reads(body, before) == _reads(body, after) == 1


def _reads(graph: Graph, value: Value) -> int:
    inner = sum(_reads(part, value) for node in graph.nodes for part in node.graphs.values())
    return inner + graph.outputs.count(value) + sum(node.inputs.count(value) for node in graph.nodes)
