"""The order of a picture's channels."""

from __future__ import annotations

from ..graph import Builder, Node, Value

_REVERSED = [2, 1, 0]


def swap_channels(g: Builder, x: Value) -> Value:
    """Turn RGB into BGR, or back."""
    return x.node.given(0) if x.node and is_channel_swap(x.node) else g.Gather(x, _REVERSED, axis=1)


def is_channel_swap(node: Node) -> bool:
    order = node.given(1).constant() if node.op == "Gather" and node.attr("axis") == 1 else None
    return order is not None and order.tolist() == _REVERSED and node.given(0).shape[1] == 3
