"""Suppression among boxes that are in order of falling score already."""

from __future__ import annotations

from ..graph import Value
from ..helpers.boxes import box_end, box_start
from ..helpers.shapes import at_rank, size
from ..helpers.values import iota
from ..paddle.rules.builder import RuleBuilder
from .straight_nms.greedy import NO_LIMIT
from .straight_nms.rows import padded_to


def select(g: RuleBuilder, x: Value, *, threshold: float) -> Value:
    """Return the places of the boxes that stay."""
    count, pads = size(x, 0), g.settings.pads_detections
    # A box that ends before it starts overlaps nothing, where NonMaxSuppression would turn it around.
    boxes = g.cast(g.Concat(box_start(x), g.Max(box_start(x), box_end(x)), axis=1), "float32")
    order = g.cast(-iota(g, count), "float32")
    limit = NO_LIMIT if pads and not isinstance(count, int) else count
    rows = g.NonMaxSuppression(at_rank(boxes, 3), at_rank(order, 3), [limit], [min(threshold, 1.0)])
    kept = g.Gather(rows, 2, axis=1)
    if pads:
        g.padded_twins[kept] = padded_to(g, kept, count)
    return kept
