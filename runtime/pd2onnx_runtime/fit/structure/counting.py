"""Loops that run a constant number of times on tensors of fixed sizes, as `Scan` does."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ...graph import Builder, Graph, Node, Value
from ...graph.control import Step, loop
from ...graph.sizes import as_scalar
from ...onnx_ops import KERNELS
from ...onnx_ops.creation import RANDOM_OPS
from .choices import truth_of
from .replay import Replay

_MOST_ITERATIONS = 1 << 13  # that are counted through


def varies(node: Node) -> bool:
    """Whether it is a loop whose carried sizes change, or that collects rows and may end before its trip count."""
    if node.op != "Loop":
        return False
    carried = node.graphs["body"].inputs[2:]
    if any(old.shape != new.shape for old, new in zip(node.inputs[2:], carried, strict=True) if old is not None):
        return True
    return len(node.outputs) > len(carried) and not _runs_to_the_end(node)


def _runs_to_the_end(node: Node) -> bool:
    body, start = node.graphs["body"], node.inputs[1]
    proceed = body.outputs[0]
    if proceed.node and proceed.node.op == "Identity":
        proceed = proceed.node.given(0)
    return bool((start is None or truth_of(start)) and (proceed is body.inputs[1] or truth_of(proceed)))


def replace_unread_starts(graph: Graph) -> None:
    """What a loop is sure to overwrite unread may start as any tensor, and so as one that has the later sizes."""
    for node in graph.walk():
        if node.op == "Loop" and node.inputs[0] is None and (node.inputs[1] is None or truth_of(node.inputs[1])):
            body = node.graphs["body"]
            read = {value for inner in body.walk() for value in inner.inputs}.union(body.outputs)
            read.update(value for inner in body.walk() for part in inner.graphs.values() for value in part.outputs)
            starts = {(value.dtype, value.shape): value for value in node.inputs[2:] if value is not None}
            for index, (old, new) in enumerate(zip(body.inputs[2:], body.outputs[1:], strict=False), 2):
                if old not in read and old.shape != new.shape:
                    node.inputs[index] = starts.get((new.dtype, new.shape), node.inputs[index])


def count_iterations(node: Node, inputs: list[Value | None], latest: Mapping[Value, Value]) -> int:
    """Follow the counters of a loop that runs at least once, until they end it. 0 if `Scan` cannot stand for it."""
    if node.op != "Loop" or not (inputs[1] is None or truth_of(inputs[1])):
        return 0
    body, trips, state = node.graphs["body"], inputs[0], inputs[2:]
    if any(value.is_sequence or value.count is None for value in body.outputs):
        return 0
    limit = None if trips is None else trips.constant()
    if trips is not None and (limit is None or limit < 1):
        return 0
    scratch, is_exact = Builder(), True
    counters = [inner for inner in body.nodes if _is_counting(inner)]
    for count in range(1, _MOST_ITERATIONS):
        known = dict(zip(body.inputs, [scratch.tensor(count - 1), scratch.tensor(True), *state], strict=True))
        proceed, *state = _constants_after(scratch, body, counters, known, latest)[: len(body.inputs) - 1]
        if count == limit or (proceed is not None and not truth_of(proceed)):
            collects = len(node.outputs) > len(state)
            return count if is_exact or not collects else 0
        is_exact &= proceed is not None
    return 0


def _is_counting(node: Node) -> bool:
    is_plain = node.op in KERNELS and node.op not in RANDOM_OPS and not node.graphs
    return is_plain and all(value.count == 1 and not value.is_sequence for value in node.outputs)


def _constants_after(
    g: Builder, body: Graph, nodes: list[Node], known: dict[Value, Value | None], latest: Mapping[Value, Value]
) -> list[Value | None]:
    def constant(value: Value) -> Value | None:
        found = known.get(value) if value in known else latest.get(value, value)
        return found if found is not None and found.is_constant else None

    known.update((value, None) for node in body.nodes for value in node.outputs)
    for node in nodes:
        operands = [constant(value) for value in node.inputs if value is not None]
        if node.op == "And" and any(value is not None and not truth_of(value) for value in operands):
            known[node.outputs[0]] = g.constant(np.zeros([1] * node.outputs[0].rank), "bool")
        elif len(operands) == len(node.inputs) and all(value is not None for value in operands):
            results = g.several(node.op, *operands, outputs=len(node.outputs), **node.attrs)
            known.update(zip(node.outputs, results, strict=True))
    return [constant(value) for value in body.outputs]


def counted_loop(replay: Replay, node: Node, inputs: list[Value | None], count: int) -> list[Value]:
    """After an early exit it repeats the first iteration, which cannot fail, and keeps the results that it has."""
    g, body, initial = replay.g, node.graphs["body"], [value for value in inputs[2:] if value is not None]

    def step(index: Value, proceeds: Value, *state: Value) -> Step:
        runs = proceeds & (index < count)  # an engine may drop an index that nothing reads, and with it the count
        given = [g.Where(runs, now, first) for now, first in zip(state, initial, strict=True)]
        proceed, *results = replay.inline(body, [g.Where(runs, index, 0), g.tensor(True), *given])
        held = [g.Where(runs, new, old) for new, old in zip(results, state, strict=False)]
        return Step([runs & as_scalar(proceed), *held], collected=results[len(state) :])

    return loop(g, step, [g.tensor(True), *initial], trips=count)[1:]


def write_scans(g: Builder) -> None:
    """No other pass knows `Scan`, so this comes last."""
    for node in list(g.graph.walk()):
        if node.op == "Loop" and (count := _constant_trips(node)):
            body, g.origin = node.graphs["body"], node.origin
            index, condition, *carried = body.inputs
            body.inputs, body.outputs = [*carried, index], body.outputs[1:]
            node.inputs = [*node.inputs[2:], g.constant(np.arange(count), "int64")]
            node.op, node.attrs = "Scan", {"num_scan_inputs": 1}
            body.nodes = [inner for inner in body.nodes if condition not in inner.inputs]


def _constant_trips(node: Node) -> int:
    body, trips = node.graphs["body"], node.inputs[0]
    values = [*body.inputs, *(value for inner in body.walk() for value in inner.outputs)]
    readers = [inner for inner in body.walk() if body.inputs[1] in inner.inputs and inner is not body.outputs[0].node]
    if not _runs_to_the_end(node) or readers or any(value.is_sequence or value.count is None for value in values):
        return 0
    known = None if trips is None else trips.constant()
    return 0 if known is None else max(int(known.item()), 0)
