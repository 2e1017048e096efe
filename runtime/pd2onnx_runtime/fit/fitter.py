"""Decide for one node whether it stays, is computed in another dtype, or is spelled out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..base.errors import Finding, Refusal
from ..graph import Builder, Node, Operand, Value
from ..graph.foreign import ForeignOp
from ..onnx_ops.schemas import find_schema
from .fallbacks import FALLBACKS
from .signatures import spell
from .widening import HALVES, Plan, plan_dtypes, recompute


class Site(NamedTuple):
    """The node that a fallback is asked about."""

    g: Builder
    node: Node
    opset: int
    fitter: Fitter

    @property
    def has_kernel(self) -> bool:
        """Whether the op runs at this opset, in its own dtypes or in wider ones."""
        plan = plan_dtypes(self.node, self.opset)
        return plan is not None and not plan.losses

    @property
    def runs_as_it_is(self) -> bool:
        return plan_dtypes(self.node, self.opset) == Plan()

    def native(self, *inputs: Operand | None, **changes: Any) -> list[Value]:
        """Emit the op itself with other inputs or attributes, and without asking its fallback again."""
        node, exempt = self.node, self.fitter.exempt
        exempt.add(node.op)
        try:
            return self.g.several(node.op, *inputs, outputs=len(node.outputs), **{**node.attrs, **changes})
        finally:
            exempt.discard(node.op)


class Fitter:
    """A rewriter. It also sees the nodes that fallbacks emit, so these may use any op."""

    def __init__(self, g: Builder, opset: int) -> None:
        self.g = g
        self.opset = opset
        self.problems: list[Finding] = []
        self.exempt: set[str] = set()
        self._is_nested = False

    def __call__(self, node: Node) -> Sequence[Value] | None:
        if isinstance(node.op, ForeignOp):
            return None
        if self._is_nested:
            return self._replace(node)
        self._is_nested = True
        try:
            return self._replace(node)
        except Refusal as refusal:
            cause = str(refusal) if "opset" in str(refusal) else f"at opset {self.opset}, {refusal}"
            self.problems.append(Finding(node.origin, cause))
            return None
        finally:
            self._is_nested = False

    def _replace(self, node: Node) -> list[Value] | None:
        results = self._fit(node)
        if results is None:
            return None
        results = [results] if isinstance(results, Value) else results
        return [self._stand_in(new, old, node) for old, new in zip(node.outputs, results, strict=False)]

    def _fit(self, node: Node) -> Value | Sequence[Value] | None:
        g, opset = self.g, self.opset
        fallback = None if node.op in self.exempt else FALLBACKS.get(node.op)
        if fallback and fallback.only and fallback.only != node.outputs[0].dtype:
            fallback = None
        if fallback and opset < fallback.below:
            if (results := fallback.apply(Site(g, node, opset, self))) is not None:
                return results
            fallback = None
        plan = plan_dtypes(node, opset)
        if plan and not plan.casts:
            spell(node, opset)
            return None
        if plan and not plan.losses:
            return recompute(g, node, plan)
        if fallback:
            dtypes = [None if value is None else value.dtype for value in node.inputs]
            if any(dtype in HALVES for dtype in dtypes):  # a formula would round at each step
                return recompute(g, node, Plan(tuple("float32" if d in HALVES else d for d in dtypes)))
            if (results := fallback.apply(Site(g, node, opset, self))) is not None:
                return results
        if plan:
            return recompute(g, node, plan)
        if find_schema(node.op, opset) is None:
            raise Refusal(f"opset {opset} has no {node.op}")
        names = dict.fromkeys(value.dtype for value in [*node.inputs, *node.outputs] if value is not None)
        raise Refusal(f"at opset {opset}, there is no {node.op} for {' and '.join(names)} that ONNX Runtime runs")

    def _stand_in(self, new: Value, old: Value, node: Node) -> Value:
        """Give a replacement the dtype of the original, and what was known of its sizes."""
        new = self.g.cast(new, old.dtype)
        if new.node is not None and new not in node.inputs and not new.is_sequence:
            new.shape = tuple(a if isinstance(a, int) else b for a, b in zip(new.shape, old.shape, strict=True))
            new.entries = old.entries or new.entries
        return new
