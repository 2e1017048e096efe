"""GRU and LSTM, for an engine that cannot take a batch of no sequences."""

from __future__ import annotations

from typing import Any

from ...graph import Value
from ...graph.sizes import sizes_of
from ...helpers import arithmetic
from ...helpers.facts import holds_only
from ...helpers.shapes import narrow, reshape
from ..site import FitSite
from . import Results


def as_empty_sequence(site: FitSite, x: Value, w: Value, r: Value, *optional: Value | None, **_: Any) -> Results:
    """Run no sequences as one sequence of no steps. Both are empty, so the large tensors are only reshaped."""
    g = site.g
    bias, lengths, *states = (*optional, None, None, None, None)[:4]
    steps, batch, width = sizes_of(x)
    fed_batch = arithmetic.max(batch - 1, 0) + 1
    added, fed_steps = fed_batch - batch, steps * arithmetic.min(batch, 1)
    if lengths is not None:
        lengths = g.cast(g.Pad(g.cast(lengths, "float32"), [0, added]), "int32")
    elif site.node.op == "GRU":  # only its lengths make it notice that there are no steps
        lengths = g.Expand(g.cast(g.tensor(fed_steps), "int32"), [fed_batch])
    states = [None if state is None or _is_zero(state) else g.Pad(state, [0, 0, 0, 0, added, 0]) for state in states]
    results = site.settled(g.Reshape(x, [-1, fed_batch, width]), w, r, bias, lengths, *states, *optional[4:])
    y, *finals = [results] if isinstance(results, Value) else results
    _steps, directions, _batch, hidden = sizes_of(y)
    # Before opset 14, a size of 0 cannot be asked for.
    y = reshape(y, [steps, directions, batch, hidden]) if site.opset >= 14 else g.Reshape(y, [steps, 0, -1, 0])
    return [y, *(narrow(final, 1, 0, batch) for final in finals)]


def _is_zero(state: Value) -> bool:
    """Such a state can be left out, which saves about as much time as the rest costs."""
    while state.node is not None and state.node.op in ("Cast", "Expand", "Slice"):
        state = state.node.given(0)
    if state.node is not None and state.node.op == "ConstantOfShape":
        return "value" not in state.node.attrs or not state.node.attrs["value"].constant().any()
    return holds_only(state, 0)
