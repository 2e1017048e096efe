"""What an attribute is when a node leaves it out."""

from __future__ import annotations

from typing import Any

from ..base.dims import static_shape
from .ir import Node

CONVOLUTIONS = ("Conv", "ConvTranspose", "DeformConv")
POOLS = ("AveragePool", "LpPool", "MaxPool")


def rank_defaults(node: Node) -> dict[str, Any]:
    """The defaults that depend on the node's tensors, and so are in no schema."""
    rank = node.outputs[0].rank
    if node.op == "Transpose":
        return {"perm": tuple(reversed(range(rank)))}
    if node.op not in CONVOLUTIONS and node.op not in POOLS:
        return {}
    ones = (1,) * (rank - 2)
    defaults: dict[str, Any] = {"strides": ones, "dilations": ones}
    if node.attrs.keys().isdisjoint(("auto_pad", "output_shape")):
        defaults["pads"] = (0, 0) * len(ones)
    if node.op == "ConvTranspose":
        defaults["output_padding"] = (0,) * len(ones)
    if node.op in CONVOLUTIONS and (kernel := static_shape(node.given(1).shape[2:])):
        defaults["kernel_shape"] = kernel
    return defaults
