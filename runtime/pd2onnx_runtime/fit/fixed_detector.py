"""Carry `--nms fixed` through a detector's own ops, such as an R-CNN's loops over its images."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..base.dims import Dim, is_from_data
from ..base.errors import Origin
from ..graph import Graph, Node, Value
from ..paddle.rules.builder import RuleBuilder
from ..passes.dead_code import remove_dead_nodes
from ..patterns.straight_nms.rows import padded_to
from .structure import remove_control_flow, remove_sequences
from .structure.ranges import Ranges

_BROADCASTING = {"Add", "And", "Div", "Equal", "Greater", "Less", "Max", "Min", "Mul", "Or", "Sub", "Where"}


def fix_detector(g: RuleBuilder, names: Sequence[str]) -> None:
    """Remove the control flow that can go, pad the detections that have a bound, and warn of all that is left."""
    if not g.padded_twins:
        return
    suppressions = {twin.node.origin for twin in g.padded_twins.values() if twin.node}
    remove_dead_nodes(g.graph)
    g.forget_computed()
    remove_control_flow(g)
    remove_sequences(g)
    bounds = _row_bounds(g.graph, suppressions)
    for index, (name, output) in enumerate(zip(names, g.graph.outputs, strict=True)):
        g.origin = Origin("fetch", name)
        if output.rank and output.shape[0] in bounds:
            output = g.graph.outputs[index] = padded_to(g, output, bounds[output.shape[0]])
        if any(map(is_from_data, output.shape)):
            g.warn("despite --nms fixed, the model's own ops give this output a size that depends on the data")
    remove_dead_nodes(g.graph)
    g.forget_computed()
    for node in g.graph.nodes:
        if node.graphs:
            g.origin = node.origin
            g.warn("despite --nms fixed, this branch or loop of the model's own stays; --input-shape may remove it")


def _row_bounds(graph: Graph, suppressions: Collection[Origin]) -> dict[Dim, int]:
    """Bound the dynamic sizes that count detections, or pieces of them."""
    bounds: dict[Dim, int] = {}
    ranges = Ranges()
    behind: set[Value | None] = set()  # what is computed from detections
    for node in graph.nodes:
        result = node.outputs[0]
        if node.origin in suppressions or not behind.isdisjoint(node.inputs):
            behind.update(node.outputs)
        if result.is_sequence or not result.rank or not is_from_data(size := result.shape[0]) or size in bounds:
            continue
        is_repeated = node.op == "Expand" and node.given(0).shape[:1] == (1,) and node.given(1) in behind
        if is_repeated or (node.op == "Range" and node.origin in suppressions):
            most = max(ranges.of(node.given(1))[1], 1)
            if most < 2**31 - 1:  # a dynamic batch bounds nothing
                bounds[size] = most
        elif (derived := _derived_bound(node, result, bounds)) is not None:
            bounds[size] = derived
    return bounds


def _derived_bound(node: Node, result: Value, bounds: dict[Dim, int]) -> int | None:
    if node.op not in ("Slice", "Concat", *_BROADCASTING):
        return None
    sources = node.inputs[:1] if node.op == "Slice" else node.inputs
    sizes = [x.shape[0] for x in sources if x is not None and x.rank == result.rank]
    known = [
        size if isinstance(size, int) else bounds[size] for size in sizes if isinstance(size, int) or size in bounds
    ]
    if len(known) < len(sizes) or all(isinstance(size, int) for size in sizes):
        return None
    return sum(known) if node.op == "Concat" and node.attr("axis") % result.rank == 0 else max(known)
