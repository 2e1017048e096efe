"""Spell a node in the signature that its op has at the target opset."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import Refusal
from ..evaluate.schemas import RULE_OPSET, Schema, find_schema
from ..graph import Node, Value

# Inputs that older versions take as an attribute of another name.
_ATTRIBUTE_NAMES = {("Pad", "constant_value"): "value", ("TopK", "K"): "k"}
_OLD_GRID_MODES = {"linear": "bilinear", "cubic": "bicubic"}
# Below these opsets the op means something else, in a way that no attribute can bridge.
_SAME_MEANING_SINCE = {"Resize": 11, "GroupNormalization": 21}


class Spelling(NamedTuple):
    schema: Schema
    inputs: list[Value | None]
    attrs: dict[str, Any]


def spell(node: Node, opset: int) -> Spelling:
    source, target = find_schema(node.op, RULE_OPSET), find_schema(node.op, opset)
    if source is None or target is None or opset < _SAME_MEANING_SINCE.get(node.op, 0):
        raise Refusal(f"opset {opset} has no {node.op}")
    if target.since == source.since:
        return Spelling(target, node.inputs, node.attrs)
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
    for name in attrs.keys() - target.attrs.keys():
        raise Refusal(f"at opset {opset}, {node.op} has no '{name}'")
    if any(inputs[index : index + 1] in ([], [None]) for index, s in enumerate(target.inputs) if s.option == "single"):
        raise Refusal(f"at opset {opset}, {node.op} takes other inputs")
    return spelling


def _as_attribute(value: Value, name: str, target: Schema, opset: int) -> Any:
    data = value.constant()
    if name not in target.attrs or data is None:
        raise Refusal(f"at opset {opset}, {target.op} takes no {'dynamic ' * (name in target.attrs)}'{name}'")
    return tuple(data.reshape(-1).tolist()) if target.attrs[name].kind.endswith("s") else data.item()


def _grid_sample(node: Node, spelling: Spelling) -> None:
    if spelling.schema.since < 20:
        if node.outputs[0].rank != 4:
            raise Refusal("below opset 20, GridSample takes only 4-D tensors")
        spelling.attrs["mode"] = _OLD_GRID_MODES.get(node.attr("mode"), node.attr("mode"))


def _roi_align(node: Node, spelling: Spelling) -> None:
    if spelling.schema.since < 16 and spelling.attrs.pop("coordinate_transformation_mode", "") != "output_half_pixel":
        raise Refusal("below opset 16, RoiAlign cannot shift by half a pixel")


def _dft(node: Node, spelling: Spelling) -> None:
    if spelling.schema.since < 20:
        spelling.attrs["axis"] = spelling.attrs.get("axis", -2) % node.outputs[0].rank


def _reshape(node: Node, spelling: Spelling) -> None:
    if spelling.schema.since < 14:
        spelling.attrs.pop("allowzero", None)


_BY_HAND: dict[str, Callable[[Node, Spelling], None]] = {
    "DFT": _dft,
    "GridSample": _grid_sample,
    "Reshape": _reshape,
    "RoiAlign": _roi_align,
}
