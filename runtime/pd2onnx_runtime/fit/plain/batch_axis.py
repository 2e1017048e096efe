"""For an importer that takes axis 0 of a convolution for the batch, and spreads that guess to the tensors around it.

No op can work across the axis that it has guessed. The guess stops at a vector, so such ops are fenced in by vectors.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...graph import Builder, Graph, Node, Value
from ...graph.defaults import CONVOLUTIONS, POOLS
from ...graph.rewrite import rewrite
from ...helpers.facts import known_axes
from ...passes.dead_code import remove_dead_nodes
from .kinds import BROADCASTING_OPS, ELEMENTWISE_OPS, RECURRENT_OPS
from .views import RESHAPING_OPS, fixed_shape, viewed

# Their first input is a batch by definition.
_IMAGE_OPS = (
    *(*CONVOLUTIONS, *POOLS, "BatchNormalization", "DepthToSpace", "GlobalAveragePool", "GlobalMaxPool", "GridSample"),
    *("GroupNormalization", "InstanceNormalization", "LayerNormalization", "LRN", "PRelu", "Resize"),
)
# No guess starts from these, nor from anything that an importer might fuse them into.
_NEUTRAL_OPS = (*ELEMENTWISE_OPS, *BROADCASTING_OPS, *RESHAPING_OPS, "Concat", "Expand", "Slice", "Split", "Transpose")


def copied(x: Value) -> Value:
    """The same values, from a node that no importer drops."""
    return x.builder.LeakyRelu(x, alpha=1.0)


def fenced(x: Value, shape: Sequence[int] | None = None) -> Value:
    count, shape = x.count or 0, fixed_shape(x) if shape is None else shape
    vector = copied(viewed(_in_pairs(x) if x.rank > 1 and x.shape[0] == count else x, [count]))
    return viewed(_in_pairs(vector) if len(shape) > 1 and shape[0] == count else vector, shape)


def _in_pairs(x: Value) -> Value:
    """A vector that is as long as the batch would be taken for it, so pass through one that is twice as long."""
    g, count = x.builder, x.count or 0
    column = viewed(x, [count, 1])
    pairs = copied(viewed(g.Concat(column, column, axis=1), [2 * count]))
    return g.Slice(viewed(pairs, [count, 2]), [0], [1], [1])


def fence_batch_axis(g: Builder) -> None:
    varying = varying_values(g.graph)
    nodes = {node for node in g.graph.nodes if not varying.isdisjoint(node.outputs)}
    keeping = {node for node in nodes if _keeps_batch(node, varying)}
    batched = _batched_values(keeping, varying)
    crossings = {
        node: [n for n, x in enumerate(node.inputs) if x in batched and not _is_batch_slot(node, n, keeping)]
        for node in nodes
    }

    def fence(node: Node) -> list[Value] | None:
        if node not in nodes or node.op in RECURRENT_OPS:
            return None
        leaves = [node not in keeping and y in batched for y in node.outputs]
        if not crossings[node] and not any(leaves):
            return None
        if node.op in RESHAPING_OPS:
            return [fenced(node.given(0), fixed_shape(node.outputs[0]))]
        inputs = [fenced(node.given(n)) if n in crossings[node] else x for n, x in enumerate(node.inputs)]
        results = g.add(Node(node.op, inputs, node.attrs, node.origin), node.outputs)
        return [fenced(y) if does else y for y, does in zip(results, leaves, strict=True)]

    rewrite(g, fence)
    remove_dead_nodes(g.graph)


def batch_count(node: Node) -> int:
    """How many of the first inputs are batches by definition."""
    return 2 if node.op == "GridSample" else int(node.op in _IMAGE_OPS)


def varying_values(graph: Graph) -> set[Value]:
    """All that depends on an input. An importer computes the rest in advance."""
    varying = set(graph.inputs)
    for node in graph.nodes:
        if not varying.isdisjoint(node.inputs):
            varying.update(node.outputs)
    return varying


def _is_batch_slot(node: Node, index: int, keeping: set[Node]) -> bool:
    return node in keeping and (node.op not in _IMAGE_OPS or index < batch_count(node))


def _batched_values(keeping: set[Node], varying: set[Value]) -> set[Value]:
    """The values that a guess may reach through the ops that keep axis 0."""
    neighbours: dict[Value, list[Value]] = {}
    pending: list[Value] = []
    for node in keeping:
        inputs = [x for n, x in enumerate(node.inputs) if x in varying and _is_batch_slot(node, n, keeping)]
        members = [x for x in (*inputs, *node.outputs) if x is not None and x.rank > 1 and x.dtype == "float32"]
        for member in members:
            neighbours.setdefault(member, []).extend((members[0], members[-1]) if member is not members[0] else members)
        pending += [] if node.op in _NEUTRAL_OPS else members
    batched = set(pending)
    while pending:
        found = set(neighbours[pending.pop()]) - batched
        batched |= found
        pending += found
    return batched


def _keeps_batch(node: Node, varying: set[Value]) -> bool:
    """Whether each entry along axis 0 is computed on its own, and stays in its place."""
    op, x, y = node.op, node.given(0), node.outputs[0]
    if op in _IMAGE_OPS or op in (*ELEMENTWISE_OPS, "Gather"):
        return True
    if y.rank < 2:
        return False
    if op in BROADCASTING_OPS or op in ("Concat", "MatMul"):
        operands = [node.given(n) for n in range(len(node.inputs))]
        is_shared = [each.rank < y.rank or each.shape[0] == 1 for each in operands]
        is_batch = [each.rank == y.rank and each.shape[0] == y.shape[0] for each in operands]
        if not all(b if each in varying else s for each, b, s in zip(operands, is_batch, is_shared, strict=True)):
            return False
        if op == "MatMul":
            return all(each.rank > 1 for each in operands) and (y.rank > 2 or operands[1] not in varying)
        return op != "Concat" or node.attr("axis") % y.rank != 0
    if op == "Gemm":
        return varying.isdisjoint(node.inputs[1:]) and not node.attr("transA")
    axes = _worked_axes(node)
    return x.rank > 1 and x.shape[0] == y.shape[0] and axes is not None and all(axis % x.rank for axis in axes)


def _worked_axes(node: Node) -> Sequence[int] | None:
    op, x = node.op, node.given(0)
    if op in RESHAPING_OPS:
        return []
    if op == "Expand":
        return [] if x.rank == node.outputs[0].rank else None
    if op == "Transpose":
        return [] if (node.attr("perm") or [1])[0] == 0 else None
    if op == "Pad":
        return None if node.input(3) is not None or any(known_axes(node.input(1))[:: x.rank]) else []
    if op == "Slice":
        return known_axes(node.input(3)) or None
    if op.startswith("Reduce"):
        return known_axes(node.input(1)) or None
    return [node.attr("axis")] if op in ("LogSoftmax", "Softmax", "Split") else None
