"""The place where an expansion, or an engine's rewrite, is tried."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..graph import Builder, Node, Operand
from ..graph.readers import Readers
from ..graph.site import Site
from ..onnx_ops import KERNELS
from .widening import Plan, Planner


class FitSite(Site):
    __slots__ = ("exempt", "planner")

    def __init__(self, g: Builder, node: Node, readers: Readers, planner: Planner, exempt: set[str]) -> None:
        self.g, self.node, self.readers, self.opset = g, node, readers, planner.target.opset
        self.planner, self.exempt = planner, exempt

    @property
    def plan(self) -> Plan | None:
        return None if self.planner.target.objection(self) else self.planner.plan(self.node)

    @property
    def has_kernel(self) -> bool:
        """Whether the target runs this form of the op, in its own dtypes or in wider ones."""
        plan = self.plan
        return plan is not None and not plan.losses

    @property
    def runs_as_it_is(self) -> bool:
        return self.plan == Plan()

    def settled(self, *inputs: Operand | None, **changes: Any) -> Any:
        """`again`, for a node on which no expansion or rewrite is tried any more."""
        self.exempt.add(self.node.op)
        try:
            return self.again(*inputs, **changes)
        finally:
            self.exempt.discard(self.node.op)

    def hand_to(self, algorithm: Callable[..., Any]) -> Any:
        """Call it with this site, the node's inputs by position and all its attributes by keyword."""
        return algorithm(self, *self.node.inputs, **{**KERNELS[self.node.op].schema.defaults, **self.node.attrs})
