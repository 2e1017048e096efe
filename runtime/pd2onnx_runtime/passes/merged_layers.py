"""Two linear layers as one: side by side and added up, or one after the other."""

from __future__ import annotations

import math

import numpy as np

from ..base.dims import static_shape
from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..graph.matching import attribute
from ..graph.readers import Readers
from ..graph.site import Rewrite, Rewrites, Site
from .affine import as_affine, per_channel
from .constants import LAZY_FOLD_BYTES
from .lazy_weights import MAX_DEPTH, depth_after, derived, largest, load

_LAYERS = ("Conv", "ConvTranspose", "Gemm", "MatMul")
_BOUNDED = ("LayerNormalization", "Sigmoid", "Softmax", "Tanh")
_MOST_PRODUCTS = 1 << 26  # to multiply two weights
_SAFE_MAGNITUDES = (1e-12, 1e12)


def is_behind_layers(x: Value, readers: Readers) -> bool:
    """Whether two layers, or a bounded function, lie between each input and a tensor.

    No infinity gets through those. One would show that weights were added up: inf * 2 - inf is NaN, unlike inf * 1.
    """
    pending, seen = [(x, 0)], set()
    while pending:
        value, layers = entry = pending.pop()
        if entry in seen or layers == 2 or value.is_constant or not value.dtype.startswith("float"):
            continue
        seen.add(entry)
        node = value.node
        sources = _carried(value, readers) if node is None else None if node.graphs else node.inputs
        if sources is None:
            return False
        passed = 2 if node and node.op in _BOUNDED else layers + bool(node and node.op in _LAYERS)
        pending += [(each, passed) for each in sources if each is not None]
    return True


def _carried(value: Value, readers: Readers) -> list[Value | None] | None:
    """What an input of a loop's body starts as, and becomes."""
    for loop in readers.loops:
        if value in (body := loop.graphs["body"]).inputs[2:]:
            return [loop.inputs[index := body.inputs.index(value)], body.outputs[index - 1]]
    return None


def owns_weights(layer: Node, readers: Readers) -> bool:
    """Whether they are float32 constants of moderate size, of which a changed copy leaves no original behind."""
    weight, bias = layer.given(1), layer.input(2)
    if weight.dtype != "float32" or not weight.is_constant or not 0 < weight.byte_count <= LAZY_FOLD_BYTES:
        return False
    has_bias = bias is None or (bias.is_foldable and bias.rank == 1)
    return has_bias and readers.is_unshared(weight) and depth_after([weight]) <= MAX_DEPTH


def _bias(layer: Node) -> Array:
    data = None if (bias := layer.input(2)) is None else bias.constant()
    return np.zeros(()) if data is None else data.astype(np.float64)


def _convolution(y: Value, readers: Readers) -> Node | None:
    conv = readers.sole_producer(y, "Conv")
    return conv if conv and conv.attr("auto_pad") == "NOTSET" and owns_weights(conv, readers) else None


def _side_by_side(g: Builder, site: Site) -> Value | None:
    """The branches of a block that was trained to be re-parameterized."""
    a, b = site.node.given(0), site.node.given(1)
    if a.shape != b.shape:
        return None
    for wide, other in ((a, b), (b, a)):
        if conv := _convolution(wide, site.readers):
            g.origin = conv.origin
            twin = _convolution(other, site.readers)
            merged = _with_twin(g, conv, twin, site.readers) if twin else _with_affine(g, conv, other, site.readers)
            if merged is not None:
                return merged
    g.origin = site.node.origin
    return None


def _with_twin(g: Builder, conv: Node, twin: Node, readers: Readers) -> Value | None:
    x, weight, small = conv.given(0), conv.given(1), twin.given(1)
    if twin.given(0) is not x or any(attribute(conv, key) != attribute(twin, key) for key in ("group", "strides")):
        return None
    steps = attribute(conv, "dilations")
    is_aligned = small.shape[2:] == (1,) * len(steps) or attribute(twin, "dilations") == steps
    window = _window(conv, static_shape(small.shape[2:]) or (), attribute(twin, "pads")) if is_aligned else None
    if window is None or not is_behind_layers(x, readers):
        return None

    def added(large: Array, part: Array) -> Array:
        total = large.copy()
        total[(slice(None), slice(None), *window)] += part
        return total

    return g.Conv(
        x, derived(added, [weight, small], weight.shape), _stored(g, conv, _bias(conv) + _bias(twin)), **conv.attrs
    )


def _with_affine(g: Builder, conv: Node, other: Value, readers: Readers) -> Value | None:
    """A bare residual stays: engines add it at no cost, and it would spoil the weights for int8."""
    x, weight = conv.given(0), conv.given(1)
    maker = readers.sole_producer(other, "BatchNormalization", "Mul")
    affine = maker and x in maker.inputs and as_affine(maker)
    if not affine or affine.x is not x or set(attribute(conv, "strides")) != {1}:
        return None
    scale, shift = (per_channel(array, x, 1) for array in (affine.scale, affine.shift))
    window = _window(conv, (1,) * (x.rank - 2), [0] * (2 * x.rank - 4))
    if scale is None or shift is None or window is None or not is_behind_layers(x, readers):
        return None

    def added(large: Array) -> Array:
        total, channels = large.copy(), np.arange(len(large))
        total[(channels, channels % large.shape[1], *(part.start for part in window))] += scale
        return total

    return g.Conv(x, derived(added, [weight], weight.shape), _stored(g, conv, _bias(conv) + shift), **conv.attrs)


def _window(conv: Node, kernel: tuple[int, ...], pads: list[int]) -> list[slice] | None:
    """The taps of a convolution that a smaller kernel, with its own padding, coincides with."""
    own, steps, window = attribute(conv, "pads"), attribute(conv, "dilations"), []
    for axis, size in enumerate(conv.given(1).shape[2:]):
        before, after = (own[side] - pads[side] for side in (axis, axis + len(kernel)))
        if min(before, after) < 0 or before % steps[axis] or before + after != (size - kernel[axis]) * steps[axis]:
            return None
        window.append(slice(before // steps[axis], before // steps[axis] + kernel[axis]))
    return window


def _stored(g: Builder, layer: Node, bias: Array) -> Value | None:
    width = layer.outputs[0].shape[1]
    assert isinstance(width, int)
    return g.constant(np.broadcast_to(bias, width), "float32") if bias.any() else None


def _one_after_the_other(g: Builder, site: Site) -> Value | None:
    second, readers = site.node, site.readers
    first = readers.sole_producer(second.given(0), second.op)
    if not first or not _is_plain(second) or not all(owns_weights(layer, readers) for layer in (first, second)):
        return None
    is_conv, inner, outer = second.op == "Conv", first.given(1), second.given(1)
    if first.attr("group") != 1 if is_conv else first.attrs:
        return None
    depth, width = (layer.outputs[0].shape[1] for layer in (first, second))
    assert isinstance(depth, int)
    assert isinstance(width, int)
    taps = (inner.count or 0) // depth
    # A narrow middle is there to save work.
    if 4 * taps * width > 3 * depth * (taps + width) or taps * depth * width > _MOST_PRODUCTS:
        return None
    if not is_behind_layers(first.given(0), readers) or not _is_safe(largest(inner) * largest(outer)):
        return None

    def composed(a: Array, b: Array) -> Array:
        return np.tensordot(b.reshape(width, depth).astype(np.float64), a, 1) if is_conv else a.astype(np.float64) @ b

    shift = np.broadcast_to(_bias(first), depth) if is_conv else np.broadcast_to(_bias(first), (1, depth))
    bias = composed(shift, load(outer)).reshape(-1) + _bias(second)
    if not _is_safe(np.abs(bias).max() + 1):
        return None
    weight = derived(composed, [inner, outer], (width, *inner.shape[1:]) if is_conv else (taps, width))
    return g.emit(first.op, first.given(0), weight, _stored(g, second, bias), **first.attrs)


def _is_plain(layer: Node) -> bool:
    """Whether it only multiplies each pixel or row by a matrix."""
    if layer.op == "Gemm":
        return not layer.attrs
    is_pointwise = math.prod(static_shape(layer.given(1).shape[2:]) or (0,)) == 1 and layer.attr("group") == 1
    return is_pointwise and not any(attribute(layer, "pads")) and set(attribute(layer, "strides")) == {1}


def _is_safe(magnitude: float) -> bool:
    return _SAFE_MAGNITUDES[0] <= magnitude <= _SAFE_MAGNITUDES[1]


REWRITES: Rewrites = {
    "Add": [Rewrite(_side_by_side, __name__, makers=("Conv",))],
    **{op: [Rewrite(_one_after_the_other, __name__, makers=(op,))] for op in ("Conv", "Gemm")},
}
