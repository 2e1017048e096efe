"""Operands in the plain forms that some engines need."""

from __future__ import annotations

from ..base.dims import is_from_data, is_made_of_sizes
from ..graph import Size, Value
from ..graph.sizes import size_of
from ..onnx_ops.axes import broadcast
from .facts import is_natural
from .shapes import expand

_KEEPING_VALUES = ("Expand", "Flatten", "Gather", "Reshape", "Slice", "Squeeze", "Tile", "Transpose", "Unsqueeze")


def broadcast_together(*operands: Value) -> list[Value]:
    """Expand tensors to their common shape. One of a single element stays as it is."""
    shape = broadcast(*(operand.shape for operand in operands))
    sizes = [_common_size(operands, axis - len(shape)) for axis in range(len(shape))]
    return [each if each.count == 1 or each.shape == shape else expand(each, sizes) for each in operands]


def may_be_negative(indices: Value) -> bool:
    """False for indices that are known to count from the front."""
    node, known = indices.node, indices.constant()
    if known is not None:
        return bool((known < 0).any())
    if node is None:
        return True
    if node.op in _KEEPING_VALUES:
        return may_be_negative(node.given(0))
    if node.op in ("ArgMax", "ArgMin", "NonZero") or (node.op == "TopK" and indices is node.outputs[1]):
        return False
    return not is_natural(indices)


def is_from_sizes(x: Value) -> bool:
    """Whether each element of a short integer tensor is computed from tensors' sizes alone. It may be negative."""
    entries = None if x.is_constant else x.entries
    return entries is not None and all(is_made_of_sizes(entry) or not is_from_data(entry) for entry in entries)


def depends_only_on_sizes(x: Value) -> bool:
    """Whether a tensor of any dtype is computed, but from no input's contents."""
    pending, seen = [x], {x}
    while pending:
        if (value := pending.pop()).is_constant:
            continue
        if value.node is None or value.node.graphs:
            return False
        sources = () if value.node.op in ("Shape", "Size") else value.node.inputs
        pending += (unseen := {each for each in sources if each is not None} - seen)
        seen |= unseen
    return not x.is_constant


def is_sized_by_data(x: Value, axis: int) -> bool:
    """Whether contents decide the size of an axis, as they do a count of detections."""
    return is_from_data(x.shape[axis])


def _common_size(operands: tuple[Value, ...], axis: int) -> Size:
    sizes = {x.shape[axis]: size_of(x, axis) for x in operands if x.rank >= -axis and x.shape[axis] != 1}
    if fixed := [size for size in sizes.values() if isinstance(size, int)]:
        return fixed[0]
    common, *others = [*sizes.values()] or [1]
    for other in others:
        common = operands[0].builder.Where(operands[0].builder.Equal(common, 1), other, common)
    return common
