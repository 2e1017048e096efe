"""Decide for one node whether it stays, is rewritten, is computed in another dtype, or is spelled out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..base.errors import Refusal
from ..graph import Builder, Node, Value
from ..graph.foreign import ForeignOp
from ..graph.readers import Readers
from ..graph.site import Rewrite, as_results
from ..onnx_ops.schemas import find_schema
from ..passes.constants import fold_at_any_size
from .errors import Unfit
from .signatures import spell
from .site import FitSite
from .target import Target
from .widening import HALVES, Plan, Planner, recompute

_MAX_NESTING = 6  # of one rewrite inside what it emits itself

_Results = Value | Sequence[Value] | None


class Fitter:
    """It also sees the nodes that expansions and rewrites emit, so these may use any op."""

    def __init__(self, g: Builder, target: Target) -> None:
        self.g, self.target, self.planner = g, target, Planner(target)
        self.problems: dict[Node, str] = {}  # why each of these stays, unfitted
        self.results: set[Value] = set()  # all that has taken a node's place
        self._kept: set[Node] = set()
        self._exempt: set[str] = set()
        self._settled: set[tuple[Node, str]] = set()  # with each rewrite that must leave it alone from now on
        self._needed: dict[str, list[Rewrite]] = {}
        self._active: list[str] = []  # the rewrites that are emitting, one inside the other
        self._is_nested = False

    def offer(self, node: Node, readers: Readers) -> Sequence[Value] | None:
        if isinstance(node.op, ForeignOp):
            return None
        if self._is_nested:
            return self._replace(node, readers)
        self._is_nested = True
        try:
            return self._replace(node, readers)
        except Refusal as refusal:
            self.problems[node] = str(refusal) if isinstance(refusal, Unfit) else f"{self.target.where}, {refusal}"
            return None
        finally:
            self._is_nested = False

    def offer_if_new(self, node: Node, readers: Readers) -> Sequence[Value] | None:
        return None if node in self._kept or node in self.problems else self.offer(node, readers)

    def site(self, node: Node, readers: Readers) -> FitSite:
        return FitSite(self.g, node, readers, self.planner, self._exempt)

    def _replace(self, node: Node, readers: Readers) -> list[Value] | None:
        results = self._fit(self.site(node, readers))
        if results is None:
            self._kept.add(node)
            self.problems.pop(node, None)
            return None
        new = [self._stand_in(new, old, node) for old, new in zip(node.outputs, as_results(results), strict=False)]
        self.results.update(new)
        return new

    def _fit(self, site: FitSite) -> _Results:
        node, target = site.node, self.target
        if "stored_constants" in target.engine.workarounds and (folded := fold_at_any_size(self.g, node)):
            return folded
        is_open = node.op not in self._exempt
        if is_open:
            if node.op not in self._needed:
                self._needed[node.op] = target.table.expansions(node.op, needed_at=target.opset)
            needed = () if node in self._kept else self._needed[node.op]
            if needed and (results := self._expand(needed, site)) is not None:
                return results
            for rewrite in target.engine.rewrites.get(node.op, ()):
                if (node, rewrite.source) not in self._settled and (results := self._apply(rewrite, site)) is not None:
                    return results
        else:
            self._settled.update((node, source) for source in self._active)
        plan = site.plan
        if plan and not plan.casts:
            spell(node, target.opset)
            return None
        if plan and not plan.losses:
            return recompute(self.g, node, plan)
        try:
            if is_open and (results := self._spell_out(site)) is not None:
                return results
        except Refusal:
            if not plan:
                raise
        if plan:
            return recompute(self.g, node, plan)
        raise self._lack(site)

    def _spell_out(self, site: FitSite) -> _Results:
        node = site.node
        others = [each for each in self.target.table.expansions(node.op) if each.below <= site.opset]
        dtypes = [None if value is None else value.dtype for value in node.inputs]
        if (
            others and node.op != "Cast" and any(dtype in HALVES for dtype in dtypes)
        ):  # a formula would round at each step
            return recompute(self.g, node, Plan(tuple("float32" if dtype in HALVES else dtype for dtype in dtypes)))
        return self._expand(others, site)

    def _expand(self, expansions: Iterable[Rewrite], site: FitSite) -> _Results:
        """Use the first that applies and needs nothing that the target cannot do."""
        failures, losses = [], len(self.g.losses)
        for expansion in expansions:
            try:
                if (results := self._apply(expansion, site)) is not None:
                    return results
            except Refusal as refusal:
                failures.append(refusal)
                del self.g.losses[losses:]
        if failures:
            raise failures[0]
        return None

    def _apply(self, rewrite: Rewrite, site: FitSite) -> _Results:
        if self._active and self._active.count(rewrite.source) >= _MAX_NESTING:
            if site.plan is None:
                raise self._lack(site)
            raise Unfit(f"the rewrite of {site.node.op} at {rewrite.source} never settles")
        self._active.append(rewrite.source)
        try:
            results: _Results = rewrite.apply(self.g, site)
        finally:
            self._active.pop()
        return results

    def _lack(self, site: FitSite) -> Unfit:
        node, opset, title = site.node, site.opset, self.target.engine.settings.title
        if find_schema(node.op, opset) is None:
            return Unfit(f"opset {opset} has no {node.op}")
        if objection := self.target.objection(site):
            return Unfit(f"{title} cannot run this {node.op}: {objection}")
        names = dict.fromkeys(value.dtype for value in [*node.inputs, *node.outputs] if value is not None)
        return Unfit(f"at opset {opset}, there is no {node.op} for {' and '.join(names)} that {title} runs")

    def _stand_in(self, new: Value, old: Value, node: Node) -> Value:
        """Give a replacement the dtype of the original, and what was known of its sizes."""
        new = self.g.cast(new, old.dtype)
        if new.node is not None and new not in node.inputs and not new.is_sequence:
            new.shape = tuple(a if isinstance(a, int) else b for a, b in zip(new.shape, old.shape, strict=True))
            new.entries = old.entries or new.entries
        return new
