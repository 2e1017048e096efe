"""Move the order of the channels, their scales and their means into the convolution that reads the picture."""

from __future__ import annotations

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..helpers.edge_cases import is_plus_zero
from ..passes.lazy_weights import load
from ..patterns.pixels import is_channel_swap

_ARITHMETIC = ("Add", "Sub", "Mul", "Div")
_LARGEST_WEIGHT = 1 << 22  # elements
_LARGEST_SHIFT = 256  # a larger one would cancel in the bias, and take the digits with it


def fold_into_convolution(g: Builder, image: Value, may_rescale: bool) -> None:
    """Each fold is exact but for rounding. A mean stays where zeros are padded after it, by a step or by the Conv."""
    readers: dict[Value | None, list[Node | None]] = {value: [None] for value in g.graph.outputs}
    for node in g.graph.walk():
        for value in node.inputs if node.op != "Shape" else ():
            readers.setdefault(value, []).append(node)
        for value in (value for inner in node.graphs.values() for value in inner.outputs):
            readers.setdefault(value, []).append(None)
    convolutions = [node for node in readers.get(image, []) if node and _can_take(node, image)]
    if not convolutions or len(convolutions) < len(readers[image]):
        return
    path, value = [], image
    while value.node and _keeps_channels_apart(value.node) and (value is image or len(readers[value]) == 1):
        path.append(value.node)
        value = value.node.given(0)
    is_swapped = _remove_swaps(g, path)
    scale, shift = _remove_arithmetic(path, convolutions) if may_rescale else (np.ones(3), np.zeros(3))
    for node in convolutions if is_swapped or shift.any() or (scale != 1).any() else ():
        _rewrite(g, node, is_swapped, scale, shift)
    g.forget_computed()


def _can_take(node: Node, image: Value) -> bool:
    if node.op != "Conv" or node.given(0) is not image or node.attr("group") != 1 or image.shape[1] != 3:
        return False
    weight, bias = node.given(1), node.input(2)
    return weight.is_constant and (weight.count or 0) <= _LARGEST_WEIGHT and (bias is None or bias.is_constant)


def _per_channel(node: Node) -> Array | None:
    """The three numbers of an op such as `x * scales`."""
    numbers = node.given(1).constant() if node.op in _ARITHMETIC else None
    if numbers is None or (numbers.size != 1 and numbers.shape[-3:] != (3, 1, 1)) or numbers.size > 3:
        return None
    return np.broadcast_to(numbers.reshape(-1), 3).astype(np.float64)


def _only_moves(node: Node) -> bool:
    """Whether each element of the result is one of the same channel."""
    if node.op == "Slice":
        axes = node.inputs[3].constant() if len(node.inputs) > 3 and node.inputs[3] is not None else None
        return axes is not None and bool((axes >= 2).all())
    return node.op in ("Identity", "Reshape") or (node.op == "Gather" and node.attr("axis") >= 2)


def _keeps_channels_apart(node: Node) -> bool:
    if not node.inputs or node.given(0).rank != 4 or node.given(0).shape[:2] != node.outputs[0].shape[:2]:
        return False
    is_alike = node.op in ("Clip", "Floor", "Pad", "Resize")
    return is_alike or _only_moves(node) or is_channel_swap(node) or _per_channel(node) is not None


def _skip(node: Node) -> None:
    node.op, node.inputs, node.attrs = "Identity", node.inputs[:1], {}


def _remove_swaps(g: Builder, path: list[Node]) -> bool:
    """Return whether the channels now reach the model in the other order."""
    is_swapped = False
    for node in reversed(path):
        if is_channel_swap(node):
            _skip(node)
            is_swapped = not is_swapped
        elif is_swapped and (numbers := _per_channel(node)) is not None and node.given(1).count == 3:
            node.inputs[1] = g.constant(numbers[::-1].reshape(3, 1, 1), "float32")
    return is_swapped


def _remove_arithmetic(path: list[Node], convolutions: list[Node]) -> tuple[Array, Array]:
    """Return the scale and the shift that the convolutions must now apply to their input."""
    scale, shift = np.ones(3), np.zeros(3)
    is_padded = any(any(node.attr("pads") or ()) or node.attr("auto_pad").startswith("SAME") for node in convolutions)
    for node in path:
        numbers = _per_channel(node)
        if numbers is None:
            if node.op == "Pad" and is_plus_zero(node.input(2)):
                is_padded = True
            elif not _only_moves(node):
                break
        elif node.op == "Mul":
            scale = scale * numbers
            _skip(node)
        elif node.op == "Sub" and not is_padded and np.abs(numbers).max() <= _LARGEST_SHIFT:
            shift = shift - scale * numbers
            _skip(node)
        else:
            break
    return scale, shift


def _rewrite(g: Builder, node: Node, is_swapped: bool, scale: Array, shift: Array) -> None:
    g.origin, old, bias = node.origin, node.given(1), node.input(2)
    weight = load(old).astype(np.float64)[:, :: -1 if is_swapped else 1]
    node.inputs[1] = g.constant(weight * scale.reshape(3, 1, 1), old.dtype)
    node.given(1).name = old.name
    if shift.any():
        sums = weight.sum((2, 3)) @ shift
        node.inputs[2:] = [g.constant(sums if bias is None else sums + load(bias), old.dtype)]
