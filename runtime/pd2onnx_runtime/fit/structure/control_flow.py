"""Unroll loops, and run both branches of an `If` to choose between their results."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

import numpy as np

from ...base.dims import static_shape
from ...base.errors import Refusal
from ...graph import Builder, Graph, Node, Value
from ...graph.sizes import as_scalar
from ..engine import Settings
from .choices import Choices, connect, truth_of
from .counting import count_iterations, counted_loop, replace_unread_starts, varies
from .members import stack, stack_behind
from .ranges import Ranges
from .replay import Replay
from .speculation import OutOfRange, Stuck, cannot_fail, make_harmless

MAX_GROWTH = Settings().max_unrolled
_EFFORT = 6  # nodes visited for each that may be added, counting those that fold and attempts that fail

# For `a op b`: whether to swap the two, and the margin by which the first must then be less.
_ORDERINGS = {"Less": (False, 1), "LessOrEqual": (False, 0), "Greater": (True, 1), "GreaterOrEqual": (True, 0)}


def remove_control_flow(
    g: Builder, ops: Collection[str] = ("If", "Loop"), max_growth: int = MAX_GROWTH, may_count: bool = False
) -> None:
    """Remove these ops where that is exact. The optimizer finds more to do afterwards.

    A result whose size depends on the path taken, as a decoder's tokens do, gets a size that contents decide.
    With `may_count`, a loop that is too long to unroll stays, and runs a constant number of times.
    """
    if any(node.op in ops for node in g.graph.walk()):
        _Flattener(g, lambda node: node.op in ops, max_growth, may_count).run()


def remove_varying_loops(g: Builder, max_growth: int = MAX_GROWTH) -> None:
    replace_unread_starts(g.graph)
    Replay(g).run()  # which infers the carried sizes afresh
    _Flattener(g, varies, max_growth, may_count=False).run()


class _Flattener(Replay):
    def __init__(self, g: Builder, must_go: Callable[[Node], bool], max_growth: int, may_count: bool) -> None:
        super().__init__(g)
        self._must_go, self._may_count = must_go, may_count
        self._room = max_growth
        self._effort = max_growth * _EFFORT
        self._attempts: list[Graph] = []
        self._ranges = Ranges()
        self._choices = Choices(g, self._ranges)
        self._runs = g.tensor(True)  # whether the model would run what is being emitted
        self._limits_met = 0  # how often a counter was held against something that will end it
        self._prefixes: dict[Value, tuple[Value, Value]] = {}  # the first so many rows of a tensor

    @property
    def _is_speculating(self) -> bool:
        return not self._runs.is_constant

    def control(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        count = count_iterations(node, inputs, self.values) if self._may_count and not self._is_speculating else 0
        if count and count * len(list(node.graphs["body"].walk())) > self._room:
            return counted_loop(self, node, inputs, count)
        if self._must_go(node) or self._attempts:
            try:
                with self._attempt():
                    return self._flatten_if(node, inputs) if node.op == "If" else self._unroll(node, inputs)
            except Stuck:
                if self._is_speculating:
                    raise
        return super().control(node, inputs)

    def plain(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        self._spend()
        if (result := self._compare(node, inputs)) is not None or (result := self._pick(node, inputs)) is not None:
            return [result]
        if not self._is_speculating:
            return super().plain(node, inputs)
        nodes, count = self.g.graph.nodes, len(self.g.graph.nodes)
        if node.op == "Gather" and inputs[0] is not None and _became_constant(node.given(1), inputs[1]):
            self._limits_met += self._ranges.longest(inputs[0], node.attr("axis")) <= self._room
        try:
            make_harmless(self.g, node, inputs, self._runs, self._ranges)
            results = self.emit(node, inputs)
        except Refusal:
            raise Stuck from None
        if not all(new.outputs[0] in self.members or cannot_fail(new) for new in nodes[count:]):
            raise Stuck
        return results

    def _spend(self) -> None:
        self._effort -= 1
        if self._attempts and (self._effort < 0 or sum(len(graph.nodes) for graph in self._attempts) > self._room):
            raise Stuck

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        """Keep what is emitted only if nothing gets stuck."""
        graph, origin = Graph(), self.g.origin
        self._attempts.append(graph)
        try:
            with self.g.inside(graph):
                yield
        finally:
            self._attempts.pop()
            self.g.origin = origin
        self.g.graph.nodes += graph.nodes
        if not self._attempts:
            self._room -= len(graph.nodes)

    @contextmanager
    def _only_if(self, condition: Value) -> Iterator[None]:
        outer = self._runs
        self._runs = connect(self.g, "And", outer, condition)
        try:
            yield
        finally:
            self._runs = outer

    def _flatten_if(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        assert inputs[0] is not None
        condition, graphs = as_scalar(inputs[0]), (node.graphs["then_branch"], node.graphs["else_branch"])
        if (truth := truth_of(condition)) is not None:
            return self.inline(graphs[not truth])
        sides = []
        for graph, is_taken in zip(graphs, (condition, ~condition), strict=True):
            try:
                with self._only_if(is_taken):
                    sides.append(self.inline(graph))
            except OutOfRange:  # this says nothing of a loop around it
                raise Stuck from None
        return [self._choose(condition, a, b) for a, b in zip(*sides, strict=True)]

    def _unroll(self, node: Node, inputs: list[Value | None]) -> list[Value]:
        """Iterations past a possible exit go on from each other, and only the results are held at the exit."""
        g, body, (trips, start, *initial) = self.g, node.graphs["body"], inputs
        results = state = [value for value in initial if value is not None]
        proceed, runs = g.tensor(True) if start is None else as_scalar(start), g.tensor(True)
        most = None if trips is None else self._ranges.of(trips)[1]
        rows: list[list[Value]] = []
        ran: list[Value] = []
        for index in itertools.count() if most is None else range(most):
            self._spend()
            if truth_of(proceed) is False or (assumed := self._choices.given(proceed, state)) is None:
                break
            runs = connect(g, "And", runs, proceed)
            if trips is not None and self._ranges.of(trips)[0] <= index:
                runs = connect(g, "And", runs, as_scalar(trips) > index)
            limits_met = self._limits_met
            try:
                with self._only_if(runs):
                    proceed, *outputs = self.inline(body, [g.tensor(index), g.tensor(True), *assumed])
            except OutOfRange:
                if runs.is_constant:
                    raise
                g.origin = node.origin
                break
            is_bounded = self._limits_met > limits_met or (most is not None and most <= self._room)
            if not runs.is_constant and not is_bounded and truth_of(proceed) is not False:
                raise Stuck
            proceed, state = as_scalar(proceed), outputs[: len(state)]
            results = [self._choose(runs, new, old) for new, old in zip(state, results, strict=True)]
            rows.append(outputs[len(state) :])
            ran.append(runs)
        collected = enumerate(node.outputs[len(state) :])
        return [*results, *(self._collect([row[column] for row in rows], ran, old) for column, old in collected)]

    def _collect(self, rows: list[Value], ran: list[Value], old: Value) -> Value:
        g = self.g
        if not rows:
            return g.constant(np.zeros([0, *(n if isinstance(n, int) else 0 for n in old.shape[1:])]), old.dtype)
        if ran[-1].is_constant and not self._is_speculating:
            return stack(g, rows)
        if len({row.shape for row in rows}) > 1:
            raise Stuck
        whole, count = stack(g, rows), g.ReduceSum(g.cast(stack(g, ran), "int64"), keepdims=0)
        if count.is_constant:
            return whole
        prefix = g.Slice(whole, [0], [count], [0])
        self._prefixes[prefix] = (whole, count)
        return prefix

    def _choose(self, condition: Value, a: Value, b: Value) -> Value:
        if not a.is_sequence:
            return self._choices.choose(condition, a, b)
        if a is b or truth_of(condition):
            return a
        chosen = self._choices.choose(condition, self._stacked(a, b), self._stacked(b, a))
        return self.g.SplitToSequence(chosen, keepdims=0)

    def _stacked(self, sequence: Value, other: Value) -> Value:
        members = self.members.get(sequence)
        if members and len({member.shape for member in members}) == 1:
            return stack(self.g, members)
        if members == () and not other.is_vacant and (shape := static_shape(other.shape)) is not None:
            return self.g.constant(np.zeros((0, *shape)), other.dtype)
        if (rows := stack_behind(sequence)) is not None:
            return rows
        raise Stuck

    def _compare(self, node: Node, inputs: list[Value | None]) -> Value | None:
        """Decide an ordering of two integers by their ranges, as `i < min(n, 10)` needs."""
        if node.op not in (*_ORDERINGS, "Equal"):
            return None
        a, b = (value for value in inputs if value is not None)
        if a.is_constant and b.is_constant:
            self._limits_met += 1
        elif node.op in _ORDERINGS and "int" in a.dtype and a.count == b.count == 1:
            swaps, margin = _ORDERINGS[node.op]
            (least, most), (low, high) = map(self._ranges.of, (b, a) if swaps else (a, b))
            self._limits_met += high - least <= self._room and (a.is_constant or b.is_constant)
            if most + margin <= low or least + margin > high:
                return self.g.constant(np.full([1] * max(a.rank, b.rank), most + margin <= low), "bool")
        return None

    def _pick(self, node: Node, inputs: list[Value | None]) -> Value | None:
        """Read from a range, or from the rows that a loop has collected, without depending on their length."""
        if node.op != "Gather" or node.attr("axis") or not self._is_speculating:
            return None
        x, position = (value for value in inputs if value is not None)
        if (known := position.constant()) is None or known.ndim:
            return None
        if x.node and x.node.op == "Range" and x.dtype == "int64" and known >= 0:
            return x.node.given(0) + x.node.given(2) * int(known)
        if x not in self._prefixes:
            return None
        whole, count = self._prefixes[x]
        index, size = int(known), whole.shape[0]
        if isinstance(size, int) and not -size <= index < size:
            raise OutOfRange
        self._limits_met += 1
        return self.g.Gather(whole, index if index >= 0 else self.g.Max(count + index, 0))


def _became_constant(old: Value, new: Value | None) -> bool:
    return new is not None and new.is_constant and not old.is_constant
