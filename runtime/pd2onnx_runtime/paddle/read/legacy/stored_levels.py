"""Weights that PaddleSlim has stored as integers for Paddle Lite, where a layer of Paddle expects floats."""

from __future__ import annotations

from ....base.errors import ConversionError, Origin
from .desc import Names, OpDesc, ProgramDesc
from .scope import Scope

_SUFFIX = "_quant_scale"
_WEIGHT_SLOTS = {
    **dict.fromkeys(("conv2d", "conv2d_transpose", "depthwise_conv2d", "depthwise_conv2d_transpose"), "Filter"),
    **dict.fromkeys(("matmul", "matmul_v2", "mul"), "Y"),
}


def restore_levels(desc: ProgramDesc, scope: Scope) -> set[str]:
    """Let the layers read such weights as floats, and return their names. The scope holds the weights already."""
    ops = [op for block in desc.blocks for op in block.ops]
    restored: dict[str, str] = {}
    for op in ops:
        for name in op.inputs.get(_WEIGHT_SLOTS.get(op.type, ""), ()):
            steps = op.attrs.pop(name + _SUFFIX, None) if scope.is_saved(name) else None
            if name in restored or (steps is None and not _holds_levels(op, name, scope)):
                continue
            if not isinstance(steps, list | None) or not all(type(step) is float for step in steps or ()):
                raise ConversionError(f"the scales of the weight '{name}' are not a list of numbers")
            restored[name], scope.origin = f"{name}@float", Origin(op.type, f"{name}@float")
            axis = int("conv" not in op.type)
            weight = scope.emit("legacy.stored_levels", [scope.read(name)], steps=steps or [], axis=axis)
            scope.latest[restored[name]] = weight
    for op in ops if restored else ():
        op.inputs.update({slot: Names(restored.get(name, name) for name in names) for slot, names in op.inputs.items()})
    return set(restored)


def _holds_levels(op: OpDesc, name: str, scope: Scope) -> bool:
    """A layer of a quantized graph multiplies floats, also once its weight's levels are stored as int8."""
    if not scope.is_saved(name) or (declared := scope.declared_type(name)) is None or declared.dtype != "int8":
        return False
    others = (scope.declared_type(other) for names in op.inputs.values() for other in names)
    return any(other is not None and other.dtype == "float32" for other in others)
