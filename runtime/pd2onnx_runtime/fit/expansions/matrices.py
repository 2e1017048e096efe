"""For engines that hold every tensor with two axes or more."""

from __future__ import annotations

from typing import Any

from ...graph import Value
from ...graph.sizes import reshape_to, sizes_of
from ...helpers.shapes import at_rank
from ..site import FitSite


def elementwise(site: FitSite, *operands: Value | None, **_: Any) -> Value | None:
    """Compute on rows where an operand is a scalar or a vector."""
    if all(x is None or x.rank > 1 or x.is_constant for x in operands):
        return None
    lifted = 1 if site.node.op == "Clip" else len(operands)  # its bounds have to be scalars
    rows = [None if x is None else at_rank(x, 2) for x in operands[:lifted]]
    return reshape_to(site.again(*rows, *operands[lifted:]), sizes_of(site.node.outputs[0]))
