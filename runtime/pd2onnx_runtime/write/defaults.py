"""Engines disagree about defaults, so a file states every attribute that decides what an op computes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ..graph import Node
from ..graph.defaults import POOLS, rank_defaults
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
# No engine reads these otherwise, and some do not know them.
_AGREED = {("ConvTranspose", "output_padding"), *((op, "dilations") for op in POOLS)}


def with_defaults(node: Node, schema: Schema, attrs: Mapping[str, Any]) -> dict[str, Any]:
    """Complete the attributes of a node that is spelled in this version of its op."""
    stated = {name: value for name, value in _defaults(schema) if name not in _DECIDES_IF or _DECIDES_IF[name](node)}
    stated |= {name: value for name, value in rank_defaults(node).items() if value and (node.op, name) not in _AGREED}
    return {name: value for name, value in {**stated, **attrs}.items() if value is not None}


@cache
def _defaults(schema: Schema) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in schema.defaults.items() if value is not None and name not in _IDLE]
