"""Spell a node in the signature that its op has at the target opset."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ..graph import Node, Value
from ..onnx_ops.schemas import RULE_OPSET, Schema, find_schema
from .errors import Unfit

# Inputs that older versions take as an attribute of another name.
_ATTRIBUTE_NAMES = {("Pad", "constant_value"): "value", ("TopK", "K"): "k"}
_OLD_GRID_MODES = {"linear": "bilinear", "cubic": "bicubic"}
# The op that does the same job below an opset.
_FORMER_NAMES = {"Resize": ("Upsample", 10), "ScatterElements": ("Scatter", 11)}
_NEGATIVE_AXES_SINCE = 11


class Spelling(NamedTuple):
    schema: Schema
    inputs: list[Value | None]
    attrs: dict[str, Any]


@cache
def schema_at(op: str, opset: int) -> Schema | None:
    former, until = _FORMER_NAMES.get(op, (op, 0))
    return find_schema(former if opset < until else op, opset)


def spell(node: Node, opset: int) -> Spelling:
    source, target = find_schema(node.op, RULE_OPSET), schema_at(node.op, opset)
    if source is None or target is None:
        raise Unfit(f"opset {opset} has no {node.op}")
    if node.graphs:
        _check_control_flow(node, opset)
    if target.since == source.since or _is_unchanged(source, target):
        return Spelling(target, node.inputs, node.attrs)
    if node.op == "Resize" and opset < 11:  # its expansion leaves only what these versions can do
        return Spelling(target, [node.inputs[0], node.inputs[2]], {"mode": node.attr("mode")})
    attrs = dict(node.attrs)
    for name, attribute in target.attrs.items():
        if (default := source.defaults.get(name)) is not None and default != attribute.default:
            attrs.setdefault(name, default)
    inputs = list(node.inputs)
    if target.inputs and target.inputs[-1].option != "variadic":
        for slot, value in zip(source.inputs[len(target.inputs) :], inputs[len(target.inputs) :], strict=False):
            if value is not None:
                name = _ATTRIBUTE_NAMES.get((node.op, slot.name), slot.name)
                attrs[name] = _as_attribute(value, name, target, opset)
        del inputs[len(target.inputs) :]
    spelling = Spelling(target, inputs, attrs)
    if respell := _BY_HAND.get(node.op):
        respell(node, spelling)
    if target.since < _NEGATIVE_AXES_SINCE:
        _count_axes_from_front(node, attrs)
    for name in attrs.keys() - target.attrs.keys():
        if name != _IMPLIED.get(node.op):
            raise Unfit(f"at opset {opset}, {node.op} has no '{name}'")
        del attrs[name]
    if any(inputs[index : index + 1] in ([], [None]) for index, s in enumerate(target.inputs) if s.option == "single"):
        raise Unfit(f"at opset {opset}, {node.op} takes other inputs")
    return spelling


@cache
def _is_unchanged(source: Schema, target: Schema) -> bool:
    """Most new versions only allow more dtypes."""
    has_axes = target.since < _NEGATIVE_AXES_SINCE and not {"axis", "axes"}.isdisjoint(target.attrs)
    options = [[slot.option for slot in schema.inputs] for schema in (source, target)]
    return source.attrs == target.attrs and options[0] == options[1] and not has_axes


def _check_control_flow(node: Node, opset: int) -> None:
    if opset < 13 and any(value.is_sequence for value in node.outputs):
        raise Unfit(f"below opset 13, a list of tensors cannot pass through {node.op}")
    if opset < 16 and any(value.dtype == "bfloat16" for value in node.outputs):
        raise Unfit(f"below opset 16, bfloat16 cannot pass through {node.op}")
    if opset < 11 and node.op == "Loop" and len(node.inputs) < 3:
        raise Unfit("below opset 11, a Loop has to carry a value")
    if opset < 11 and node.op == "If":
        pairs = zip(*(graph.outputs for graph in node.graphs.values()), strict=True)
        if any(a.shape != b.shape for a, b in pairs):
            raise Unfit("below opset 11, the branches of an If have to give the same shapes")


def _count_axes_from_front(node: Node, attrs: dict[str, Any]) -> None:
    x = node.outputs[0] if node.op == "Unsqueeze" else node.inputs[0]
    assert x is not None
    if attrs.get("axis", 0) < 0:
        attrs["axis"] += x.rank
    if "axes" in attrs:
        attrs["axes"] = tuple(axis % x.rank for axis in attrs["axes"])


def _as_attribute(value: Value, name: str, target: Schema, opset: int) -> Any:
    data = value.constant()
    if name not in target.attrs or data is None:
        raise Unfit(f"at opset {opset}, {target.op} takes no {'dynamic ' * (name in target.attrs)}'{name}'")
    return tuple(data.reshape(-1).tolist()) if target.attrs[name].kind.endswith("s") else data.item()


def _grid_sample(node: Node, spelling: Spelling) -> None:
    spelling.attrs["mode"] = _OLD_GRID_MODES.get(node.attr("mode"), node.attr("mode"))


def _dft(node: Node, spelling: Spelling) -> None:
    spelling.attrs["axis"] = (-2 if node.input(2) is None else spelling.attrs["axis"]) % node.outputs[0].rank


_BY_HAND: dict[str, Callable[[Node, Spelling], None]] = {"DFT": _dft, "GridSample": _grid_sample}
# Attributes that older versions do without, once the op's expansions have let the node pass.
_IMPLIED = {
    "DequantizeLinear": "axis",
    "QuantizeLinear": "axis",
    "Reshape": "allowzero",
    "RoiAlign": "coordinate_transformation_mode",
    "Split": "num_outputs",
    "TopK": "sorted",
}
