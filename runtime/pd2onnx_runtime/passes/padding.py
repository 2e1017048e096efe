"""Let a convolution do the zero padding that stands before it, and pad at a tensor's own rank."""

from __future__ import annotations

import numpy as np

from ..graph import Builder, Node, Value
from .sweep import Pass, Readers


def _conv(g: Builder, conv: Node, readers: Readers) -> Value | None:
    pad = conv.given(0).node
    if pad is None or pad.op != "Pad" or pad.attr("mode") != "constant" or conv.attr("auto_pad") != "NOTSET":
        return None
    amounts, fill = pad.given(1).constant(), pad.input(2)
    if amounts is None or pad.input(3) is not None or (fill is not None and fill.constant() != 0):
        return None
    amounts = amounts.reshape(2, -1)
    if amounts[:, :2].any() or (amounts < 0).any():
        return None
    pads = amounts[:, 2:].reshape(-1) + np.asarray(conv.attr("pads") or 0)
    return g.Conv(pad.given(0), *conv.inputs[1:], **(conv.attrs | {"pads": pads}))


def _squeeze(g: Builder, squeeze: Node, readers: Readers) -> Value | None:
    """Paddle pads every tensor as a 5-D one, which several engines cannot."""
    pad = readers.sole_producer(squeeze.given(0), "Pad")
    unsqueeze = pad and pad.given(0).node
    if not pad or not unsqueeze or unsqueeze.op != "Unsqueeze" or pad.input(3) is not None:
        return None
    amounts, added = pad.given(1).constant(), unsqueeze.given(1).constant()
    if amounts is None or added is None or squeeze.input(1) is not unsqueeze.input(1):
        return None
    if amounts.reshape(2, -1)[:, added].any():
        return None
    pads = np.delete(amounts.reshape(2, -1), added, axis=1).reshape(-1)
    return g.Pad(unsqueeze.given(0), pads, pad.input(2), **pad.attrs)


PASS: Pass = {"Conv": _conv, "Squeeze": _squeeze}
