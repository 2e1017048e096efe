"""Engines disagree about defaults, so a file states every attribute that decides what an op computes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ..base.dims import static_shape
from ..graph import Node
from ..onnx_ops.schemas import Schema

# At their defaults these concern training, float8, or a form of the op that is not in use; older importers reject them.
_IDLE = {
    *("activations", "antialias", "auto_pad", "block_size", "keep_aspect_ratio_policy", "layout", "momentum"),
    *("output_dtype", "precision", "saturate", "stash_type", "start", "storage_order", "training_mode"),
}
# These decide the result only in one form of their op.
_DECIDES_IF: dict[str, Callable[[Node], bool]] = {
    "cubic_coeff_a": lambda node: node.attr("mode") == "cubic",
    "exclude_outside": lambda node: node.attr("mode") == "cubic",
    "extrapolation_value": lambda node: node.attr("coordinate_transformation_mode") == "tf_crop_and_resize",
    "nearest_mode": lambda node: node.attr("mode") == "nearest",
    "noop_with_empty_axes": lambda node: node.input(1) is None,
}
_CONVOLUTIONS = ("Conv", "ConvTranspose", "DeformConv")
_POOLS = ("AveragePool", "LpPool", "MaxPool")


def with_defaults(node: Node, schema: Schema, attrs: Mapping[str, Any]) -> dict[str, Any]:
    """Complete the attributes of a node that is spelled in this version of its op."""
    stated = {name: value for name, value in _defaults(schema) if name not in _DECIDES_IF or _DECIDES_IF[name](node)}
    if node.op in _CONVOLUTIONS or node.op in _POOLS:
        stated |= _window(node)
    elif node.op == "Transpose" and node.outputs[0].rank:
        stated["perm"] = tuple(reversed(range(node.outputs[0].rank)))
    return {**stated, **attrs}


@cache
def _defaults(schema: Schema) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in schema.defaults.items() if value is not None and name not in _IDLE]


def _window(node: Node) -> dict[str, Any]:
    """The defaults that depend on the rank, and so are in no schema."""
    ones = (1,) * (node.outputs[0].rank - 2)
    window: dict[str, Any] = {"strides": ones}
    if node.attrs.keys().isdisjoint(("auto_pad", "output_shape")):
        window["pads"] = (0, 0) * len(ones)
    if node.op in _CONVOLUTIONS:
        window["dilations"] = ones
        if kernel := static_shape(node.given(1).shape[2:]):
            window["kernel_shape"] = kernel
    return window
