"""For an importer that turns the graph into PyTorch's ops, and so knows some ops only as PyTorch exports them."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.errors import Finding, Origin
from ...graph import Builder, Graph, Node, Value
from ...graph.defaults import CONVOLUTIONS, POOLS
from ...graph.rewrite import rewrite
from ...passes.dead_code import remove_dead_nodes
from .batch_axis import batch_count, copied, fence_batch_axis, fenced, varying_values
from .kinds import BROADCASTING_OPS, ELEMENTWISE_OPS, RECURRENT_OPS
from .views import RESHAPING_OPS, aligned, before_reshaping, fixed_shape, viewed

_VOLUME_RANK = 5  # only a batch has so many axes


def write_as_pytorch(g: Builder) -> None:
    """The last change to a fitted graph, since any tidying would undo it."""
    _tie_batches(g)
    _compute_outputs(g)
    _anchor_volumes(g)
    varying = varying_values(g.graph)
    nodes = {node for node in g.graph.nodes if node.outputs[0] in varying}
    rewrite(g, lambda node: _with_plain_shapes(g, node) if node in nodes else None)
    g.graph.outputs = [y if y.rank else g.ReduceMean(viewed(y, [1]), keepdims=0) for y in g.graph.outputs]
    remove_dead_nodes(g.graph)
    fence_batch_axis(g)
    nodes = set(g.graph.nodes)
    rewrite(g, lambda node: _as_module(g, node) if node in nodes and node.op in RECURRENT_OPS else None)
    remove_dead_nodes(g.graph)
    for node in g.graph.nodes:
        if node.op == "Gather":
            node.attrs = {"axis": None}  # it is taken for an embedding only if the file leaves this out


def unlike_pytorch(graph: Graph, title: str) -> Iterator[Finding]:
    for value in graph.inputs:
        if not value.rank:
            yield Finding(Origin("feed", value.name), f"{title} has no inputs of rank 0")
    if _float_input(graph) is None and not varying_values(graph).issuperset(graph.outputs):
        yield Finding(Origin("fetch", "an output"), f"{title} has no outputs that are constant")


def _float_input(graph: Graph) -> Value | None:
    return next((value for value in graph.inputs if value.dtype == "float32"), None)


def _with_plain_shapes(g: Builder, node: Node) -> list[Value] | None:
    """No tensor of rank 0, no broadcast that adds axes, and no `Squeeze`, which may name the batch axis."""
    op, y, operands = node.op, node.outputs[0], [x for x in node.inputs if x is not None]
    if op in RESHAPING_OPS:
        is_plain = op == "Reshape" and before_reshaping(operands[0]) is operands[0]
        return None if is_plain else [viewed(operands[0], fixed_shape(y))]
    if op in (*BROADCASTING_OPS, *ELEMENTWISE_OPS, "Expand"):
        rank = max(y.rank, 1)
        inputs = [x if x is None or x.is_constant else viewed(x, aligned(x, rank)) for x in node.inputs]
        if all(x.is_constant or x.rank == rank for x in operands):
            return None
        result = g.emit(op, *inputs, **node.attrs)
    elif y.rank:
        return None
    elif op == "MatMul":
        result = viewed(operands[0], [1, operands[0].count or 0]) @ viewed(operands[1], [operands[1].count or 0, 1])
    else:
        result = g.emit(op, viewed(operands[0], [operands[0].count or 0]), [0], keepdims=1)  # a reduction
    return [viewed(result, fixed_shape(y))]


def _tied(constant: Value, anchor: Value) -> Value:
    """The same values, but computed from another tensor, so that the importer cannot store them."""
    g, count = anchor.builder, constant.count or 0
    first = g.Slice(viewed(anchor, [anchor.count or 0]), [0], [1], [0])
    return viewed(viewed(constant, [count]) + g.Expand(g.Sign(first) * 0, [count]), fixed_shape(constant))


def _tie_batches(g: Builder) -> None:
    """A stored tensor has no batch axis."""
    varying = varying_values(g.graph)
    stored = {
        node: [n for n in range(batch_count(node)) if node.given(n) not in varying and node.given(n).shape[0] != 1]
        for node in g.graph.nodes
        if node.outputs[0] in varying
    }
    sources = {node: next(n for n, x in enumerate(node.inputs) if x in varying) for node in stored}

    def tie(node: Node) -> list[Value] | None:
        if not stored.get(node):
            return None
        anchor = node.given(sources[node])
        inputs = [_tied(node.given(n), anchor) if n in stored[node] else x for n, x in enumerate(node.inputs)]
        return g.several(node.op, *inputs, outputs=len(node.outputs), **node.attrs)

    rewrite(g, tie)


def _compute_outputs(g: Builder) -> None:
    """Each output must be the result of a node of its own, and depend on an input."""
    varying, taken = varying_values(g.graph), set(g.graph.inputs)
    for index, output in enumerate(g.graph.outputs):
        g.origin = output.node.origin if output.node else g.origin
        source, result, shape = before_reshaping(output), output, fixed_shape(output)
        if output not in varying and (anchor := _float_input(g.graph)) is not None:
            source = result = _tied(output, anchor)
        while source in taken:
            g.forget_computed()
            source = copied(source)
            result = viewed(source, shape)
        taken.add(source)
        g.graph.outputs[index] = result


def _anchor_volumes(g: Builder) -> None:
    """Show that an input or an output of rank 5 is a batch, by a pool that changes nothing."""

    def anchored(x: Value) -> Value:
        return g.MaxPool(x, kernel_shape=[1, 1, 1])

    nodes, volumes = set(g.graph.nodes), {x for x in g.graph.inputs if x.rank == _VOLUME_RANK}

    def anchor(node: Node) -> list[Value] | None:
        if node in nodes and node.op in RESHAPING_OPS and node.given(0) in volumes:
            return [viewed(anchored(node.given(0)), fixed_shape(node.outputs[0]))]
        return None

    rewrite(g, anchor)
    for index, y in enumerate(g.graph.outputs):
        if y.rank == _VOLUME_RANK and not (y.node and y.node.op in (*CONVOLUTIONS, *POOLS)):
            g.graph.outputs[index] = anchored(y)


def _as_module(g: Builder, node: Node) -> list[Value]:
    """A recurrent module has its batch on axis 1, and the features of both directions side by side."""
    steps, directions, batch, hidden = fixed_shape(node.outputs[0])
    inputs = [x if x is None or x.is_constant else fenced(x) for x in node.inputs]
    y, *states = g.add(Node(node.op, inputs, node.attrs, node.origin), node.outputs)
    if directions == 1:
        features = g.Squeeze(y, [1])
    else:
        features = g.Reshape(g.Transpose(y, perm=[0, 2, 1, 3]), [steps, batch, directions * hidden])
    # The copy keeps the next reshape from merging with the one that belongs to the module.
    apart = fenced(copied(features), [steps, batch, directions, hidden])
    return [g.Transpose(apart, perm=[0, 2, 1, 3]), *states]
