"""Emit a graph again on other values, so that its shapes and constants are inferred afresh."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...base.dims import Dim, fresh_size, is_from_data
from ...base.errors import Refusal
from ...graph import Builder, Graph, Node, Value
from ...graph.control import Step, branch, loop
from ...onnx_ops import KERNELS
from ...onnx_ops.creation import RANDOM_OPS
from ...onnx_ops.info import TensorInfo
from ...passes.dead_code import remove_dead_nodes
from .choices import connect, truth_of
from .members import Members, concatenate, join_rows, members_after, read_members, stack_behind

_SEEDS = 1 << 24  # a seed is a float32
_SEED_STRIDE = 7919


class Replay:
    """Keeps `If` and `Loop`, but for a known condition. Reads of sequences with known members become plain values."""

    def __init__(self, g: Builder) -> None:
        self.g = g
        self.values: dict[Value, Value] = {}  # the latest copy of each
        self.members: dict[Value | None, Members] = {}
        self._changing: dict[Node, set[tuple[int, int]]] = {}
        self._draws: Counter[Node] = Counter()

    def run(self) -> None:
        g, graph = self.g, self.g.graph
        remove_dead_nodes(graph)
        g.forget_computed()
        nodes, graph.nodes = graph.nodes, []
        for node in nodes:
            is_involved = node.graphs or any(y.is_sequence for y in node.outputs)
            if is_involved or any(x in self.values for x in node.inputs):
                self._visit(node)
            else:
                graph.nodes.append(node)
        graph.outputs = [self.values.get(value, value) for value in graph.outputs]
        remove_dead_nodes(graph)
        g.forget_computed()

    def inline(self, graph: Graph, arguments: Sequence[Value] = ()) -> list[Value]:
        origin = self.g.origin
        self.values.update(zip(graph.inputs, arguments, strict=True))
        for node in graph.nodes:
            self._visit(node)
        self.g.origin = origin
        return [self.values.get(value, value) for value in graph.outputs]

    def _visit(self, node: Node) -> None:
        self.g.origin = node.origin
        inputs = [None if value is None else self.values.get(value, value) for value in node.inputs]
        results = self.control(node, inputs) if node.graphs else self.plain(node, inputs)
        self.values.update(zip(node.outputs, results, strict=True))

    def control(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        first, *rest = inputs
        if node.op == "If":
            assert first is not None
            then, otherwise = node.graphs["then_branch"], node.graphs["else_branch"]
            return branch(self.g, first, lambda: self.inline(then), lambda: self.inline(otherwise))
        body, initial = node.graphs["body"], [value for value in rest[1:] if value is not None]

        def step(iteration: Value, *carried: Value) -> Step:
            proceed, *results = self.inline(body, [iteration, self.g.graph.inputs[1], *carried])
            for old, new, before, after in zip(body.inputs[2:], body.outputs[1:], carried, results, strict=False):
                if old.shape == new.shape and not after.is_sequence and after.node in self.g.graph.nodes:
                    after.shape = tuple(
                        a if isinstance(a, int) else b for a, b in zip(after.shape, before.shape, strict=True)
                    )
            is_endless = proceed is self.g.graph.inputs[1]
            return Step(results[: len(carried)], None if is_endless else proceed, results[len(carried) :])

        known = None if first is None else first.constant()
        trips = first if known is None else int(known.item())
        start = None if rest[0] is None or truth_of(rest[0]) else rest[0]
        return loop(self.g, step, initial, trips=trips, proceed=start, changing=self._changing.setdefault(node, set()))

    def plain(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        g, count = self.g, len(self.g.graph.nodes)
        try:
            results = self.emit(node, inputs)
        except Refusal:  # it fails if it runs, and a condition may see to it that it does not
            return self._copy(node, inputs)
        for old, new in zip(node.outputs, results, strict=True):
            if len(g.graph.nodes) > count and new.node is g.graph.nodes[-1] and not new.is_sequence:
                new.shape = tuple(map(_better_known, new.shape, old.shape))
        return results

    def emit(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        g, op = self.g, node.op
        if op not in KERNELS:
            return self._copy(node, inputs)
        given = [value for value in inputs if value is not None]
        if op == "Identity":
            return given
        if op in ("And", "Or"):
            return [connect(g, op, *given)]
        if op == "Concat":
            return [concatenate(g, given, node.attr("axis"))]
        if op == "Where" and (truth := truth_of(given[0])) is not None:
            chosen = given[1 if truth else 2]
            if chosen.shape == KERNELS[op].infer(inputs, {})[0].shape:
                return [chosen]
        if op == "ConcatFromSequence" and given[0] not in self.members and (rows := stack_behind(given[0])) is not None:
            return [join_rows(rows, node.attr("axis"), node.attr("new_axis"))]
        before = self.members.get(inputs[0]) if inputs else None
        if before is not None and (read := read_members(g, node, before, given[1] if given[1:] else None)) is not None:
            return [read]
        results = g.several(op, *inputs, outputs=len(node.outputs), **self._attributes(node))
        if op in ("Expand", "Reshape") and results[0].shape == given[0].shape:
            return given[:1]
        if results[0].is_sequence and (after := members_after(g, node, inputs, before)) is not None:
            self.members[results[0]] = after
        return results

    def _attributes(self, node: Node) -> dict[str, Any]:
        """Copies of a seeded node must not draw the same numbers."""
        if node.op not in RANDOM_OPS or "seed" not in node.attrs:
            return node.attrs
        earlier = self._draws[node]
        self._draws[node] += 1
        return {**node.attrs, "seed": (node.attrs["seed"] + earlier * _SEED_STRIDE) % _SEEDS} if earlier else node.attrs

    def _copy(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        infos = [
            y if y.is_sequence else TensorInfo(y.dtype, tuple(_better_known(fresh_size(), size) for size in y.shape))
            for y in node.outputs
        ]
        return self.g.add(Node(node.op, inputs, node.attrs, node.origin), infos)


def _better_known(new: Dim, old: Dim) -> Dim:
    """An old size that contents decide is no use: it stood for another size in each iteration."""
    return old if not isinstance(new, int) and (isinstance(old, int) or is_from_data(new) > is_from_data(old)) else new
