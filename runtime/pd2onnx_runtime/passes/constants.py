"""Fold what the builder left: nodes whose inputs became constant, and the rearranging of larger weights."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from ..base.dtypes import Array, to_bytes
from ..graph import Builder, Graph, Node, Value
from ..graph.site import CONSTANT, Rewrite, Rewrites, Site
from ..onnx_ops import KERNELS
from ..onnx_ops.info import TensorInfo
from .lazy_weights import MAX_DEPTH, Computed, Stacked, depth_after, load

LAZY_FOLD_BYTES = 16 << 20  # of all inputs; larger weights keep their node, which engines fold as they load
_STREAMED_BYTES = 1 << 20
_COMPARED_BYTES = 4096  # larger trained weights are not worth reading to find twins


def _bytes(values: Iterable[Value]) -> int:
    return sum(value.byte_count for value in values)


def _fold(g: Builder, site: Site) -> Sequence[Value] | None:
    node = site.node
    for value in node.inputs:
        if value is not None and not value.is_constant:
            return None
    kernel, given = KERNELS[node.op], [value for value in node.inputs if value is not None]
    if folded := g.fold(kernel, node.inputs, node.attrs, list(node.outputs)):
        return folded
    if (
        node.op == "Concat"
        and node.attr("axis") == 0
        and _bytes(given) > _STREAMED_BYTES
        and all(map(site.sole, given))
    ):
        (result,) = node.outputs
        return [Value(g, TensorInfo(result.dtype, result.shape, blob=Stacked(tuple(given))), name=given[0].name)]
    if any(output.count is None for output in node.outputs) or _bytes(given) > LAZY_FOLD_BYTES:
        return None
    # A part of a weight is no burden even if others read the weight too; a second copy of it would be.
    is_part = node.op in ("Slice", "Split")
    freed = _bytes(value for value in set(given) if is_part or site.sole(value))
    depth = depth_after(given)
    if _bytes(node.outputs) > freed or depth > MAX_DEPTH:
        return None
    return _deferred(g, node, depth)


def fold_at_any_size(g: Builder, node: Node) -> Sequence[Value] | None:
    """For engines that cannot be left a node of constants, however much the file grows."""
    kernel, given = KERNELS.get(node.op), [value for value in node.inputs if value is not None]
    if not (kernel and kernel.compute and given and all(value.is_constant for value in given)):
        return None
    if node.op == "Identity":  # it is there to make the constant an output
        return None
    if folded := g.fold(kernel, node.inputs, node.attrs, list(node.outputs)):
        return folded
    if any(output.count is None for output in node.outputs):
        return None
    depth = depth_after(given)
    results = _deferred(g, node, depth)
    if depth < MAX_DEPTH:
        return results
    return [Value(g, TensorInfo(each.dtype, each.shape, load(each)), name=each.name) for each in results]


def _deferred(g: Builder, node: Node, depth: int) -> list[Value]:
    """The node's results as weights, which are computed when they are read."""
    kernel, inputs = KERNELS[node.op], list(node.inputs)
    name = max((value for value in inputs if value is not None), key=lambda value: value.byte_count).name

    def result(index: int) -> Value:
        def compute() -> Array:
            loaded = [None if v is None else TensorInfo(v.dtype, v.shape, load(v)) for v in inputs]
            return kernel.evaluate(loaded, node.attrs, node.outputs)[index]

        output = node.outputs[index]
        return Value(g, TensorInfo(output.dtype, output.shape, blob=Computed(compute, output, depth)), name=name)

    return [result(index) for index in range(len(node.outputs))]


def merge_equal_constants(graph: Graph) -> None:
    first: dict[Hashable, Value] = {}
    merged: dict[Value, Value] = {}

    def twin(value: Value) -> Value:
        if value not in merged:
            data = value.constant() if value.byte_count <= _COMPARED_BYTES else value.data
            contents = id(value.blob) if data is None else to_bytes(data, value.dtype)
            merged[value] = first.setdefault((value.dtype, value.shape, contents), value)
        return merged[value]

    for node in graph.walk():
        node.inputs = [twin(value) if value is not None and value.is_constant else value for value in node.inputs]


REWRITES: Rewrites = {
    op: [Rewrite(_fold, __name__, makers=(CONSTANT,))] for op, kernel in KERNELS.items() if kernel.compute
}
