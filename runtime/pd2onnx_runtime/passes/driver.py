"""Apply tables of rewrites to a graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from ..base.errors import Finding, Refusal, UnsupportedModel
from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..graph.site import CONSTANT, Rewrite, Rewrites, Site, as_results
from .dead_code import remove_dead_nodes
from .sweep import sweep

_MAX_DEPTH = 24  # of rewrites inside one another's results; what lies deeper waits for the next sweep
_MAX_SWEEPS = 100
_STEPS = (10_000, 20)  # rewrites that any graph may take, and more for each of its nodes


class Rewriting:
    """Offers each node to the rewrites of its op. The first that gives a result wins."""

    def __init__(self, g: Builder, rewrites: Rewrites, opset: int = 0) -> None:
        self.g, self.rewrites, self.opset = g, rewrites, opset
        self.applied: Counter[tuple[str, str]] = Counter()  # by source and op
        self._last: dict[tuple[str, str], Node] = {}
        self._candidates: dict[tuple[str, ...], list[Rewrite]] = {}  # by a node's op, and its inputs' makers
        self._depth = 0
        self._steps_left = _STEPS[0] + _STEPS[1] * len(list(g.graph.walk()))

    def once(self, merges_equal_nodes: bool = True) -> None:
        sweep(self.g, self.offer, merges_equal_nodes=merges_equal_nodes)
        remove_dead_nodes(self.g.graph)

    def until_settled(self, follow_up: Callable[[], None]) -> None:
        """`follow_up` runs after each sweep that has changed something, and may bring back what that removed."""
        for _ in range(_MAX_SWEEPS):
            self.applied.clear()
            self.once(merges_equal_nodes=False)
            if not self.applied:
                return
            follow_up()
        raise self._unsettled()

    def offer(self, node: Node, readers: Readers) -> Sequence[Value] | None:
        if node.op not in self.rewrites or self._depth >= _MAX_DEPTH:
            return None
        key = (node.op, *[x.node.op if x.node else CONSTANT for x in node.inputs if x is not None])
        if (rewrites := self._candidates.get(key)) is None:
            rewrites = self._candidates[key] = [each for each in self.rewrites[node.op] if {*key[1:]} >= {*each.makers}]
        site = Site(self.g, node, readers, self.opset)
        self._depth += 1
        try:
            for rewrite in rewrites:
                if (results := rewrite.apply(self.g, site)) is not None:
                    self._count(rewrite, node)
                    return as_results(results)
        except Refusal as refusal:
            raise UnsupportedModel([Finding(node.origin, str(refusal))]) from refusal
        finally:
            self._depth -= 1
        return None

    def _count(self, rewrite: Rewrite, node: Node) -> None:
        self.applied[rewrite.source, node.op] += 1
        self._last[rewrite.source, node.op] = node
        self._steps_left -= 1
        if self._steps_left < 0:
            raise self._unsettled()

    def _unsettled(self) -> UnsupportedModel:
        busiest = self.applied.most_common(1)[0][1]
        return UnsupportedModel(
            [
                Finding(self._last[source, op].origin, f"the rewrite of {op} at {source} never settles")
                for (source, op), count in sorted(self.applied.items())
                if 4 * count >= busiest
            ],
            "What a rewrite emits is fitted to the target and matched again, so neither may bring its pattern back.",
        )
