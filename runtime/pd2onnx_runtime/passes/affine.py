"""Fold batch norm, biases and constant scales into the convolution or matrix product beside them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..graph.site import CONSTANT, Rewrite, Rewrites, Site
from ..onnx_ops.info import FOLD_LIMIT
from .lazy_weights import Rescaled, rescale, rows_of

_ARITHMETIC = ("Add", "Sub", "Mul", "Div")
_WIDE_FLOATS = ("float32", "float64")  # in half precision a rescaled weight could overflow or vanish
_SAFE_FACTORS = (1e-12, 1e12)
# An input's shift cancels against the bias that it joins, and takes digits with it.
_LARGEST_SHIFT, _LARGEST_CANCELLED = 16, 256
_ONE, _ZERO = np.ones(()), np.zeros(())


class Affine(NamedTuple):
    """x * scale + shift, which has x's shape."""

    x: Value
    scale: Array
    shift: Array


def as_affine(node: Node) -> Affine | None:
    if node.outputs[0].dtype not in _WIDE_FLOATS:
        return None
    with np.errstate(all="ignore"):
        found = _batch_norm(node) if node.op == "BatchNormalization" else _arithmetic(node)
    if found is None or found.x.shape != node.outputs[0].shape or not np.isfinite(found.shift).all():
        return None
    return found if (np.abs(found.scale) <= _SAFE_FACTORS[1]).all() else None


def _batch_norm(node: Node) -> Affine | None:
    known = [node.given(index).constant() for index in range(1, 5)]
    parameters = [
        data.astype(np.float64).reshape(-1, *[1] * (node.given(0).rank - 2)) for data in known if data is not None
    ]
    if len(parameters) < 4 or node.attr("training_mode"):
        return None
    gamma, beta, mean, variance = parameters
    scale = gamma / np.sqrt(variance + node.attr("epsilon"))
    return Affine(node.given(0), scale, beta - mean * scale)


def _arithmetic(node: Node) -> Affine | None:
    side = int(node.given(0).is_constant and node.op in ("Add", "Mul"))
    x, data = node.given(side), node.given(1 - side).constant()
    if data is None:
        return None
    number = data.astype(np.float64)
    if node.op in ("Add", "Sub"):
        return Affine(x, _ONE, number if node.op == "Add" else -number)
    return Affine(x, number if node.op == "Mul" else 1 / number, _ZERO)


def per_channel(array: Array, like: Value, axis: int) -> Array | None:
    """Return one number for each position along an axis, if the array varies along no other."""
    shape, channels = (1,) * (like.rank - array.ndim) + array.shape, like.shape[axis]
    if not isinstance(channels, int) or channels > FOLD_LIMIT or shape[axis] != array.size:
        return None
    return array.reshape(-1) if array.size == channels else array.repeat(channels)


def _after(g: Builder, site: Site) -> Value | None:
    node, readers = site.node, site.readers
    makers = ("Conv", "ConvTranspose", "Gemm", "MatMul", "Add")
    if not any(value is not None and readers.sole_producer(value, *makers) for value in node.inputs):
        return None
    affine = as_affine(node)
    maker = affine and readers.sole_producer(affine.x, *makers)
    if not affine or not maker or affine.x.rank < 2:
        return None
    axis = 1 if maker.op.startswith("Conv") else -1
    scale, shift = (per_channel(array, affine.x, axis) for array in (affine.scale, affine.shift))
    if scale is None or shift is None:
        return None
    if maker.op in ("MatMul", "Add"):
        return _into_product(g, maker, scale, shift, readers)
    weight, bias = maker.given(1), _known_bias(maker)
    if bias is None or not _can_rescale(weight, scale, readers) or maker.attrs.keys() & {"alpha", "beta"}:
        return None
    if not _is_moderate(new_bias := bias * scale + shift):
        return None
    factors = _output_factors(maker, weight, scale)
    g.origin = maker.origin  # the result is still that layer
    return _with_operands(g, maker, maker.given(0), rescale(weight, factors), _bias(weight, new_bias))


def _with_operands(g: Builder, layer: Node, x: Value, weight: Value, bias: Value | None) -> Value:
    """They have the old ones' shapes, so nothing is inferred again."""
    inputs: list[Value | None] = [x, weight] if bias is None else [x, weight, bias]
    return g.add(Node(layer.op, inputs, dict(layer.attrs), g.origin), layer.outputs)[0]


def _into_product(g: Builder, maker: Node, scale: Array, shift: Array, readers: Readers) -> Value | None:
    """MatMul has no bias of its own, so one stays behind it as an Add."""
    product: Node | None = maker
    if maker.op == "Add":
        inner = as_affine(maker)
        bias = per_channel(inner.shift, inner.x, -1) if inner else None
        if not inner or bias is None:
            return None
        product, shift = readers.sole_producer(inner.x, "MatMul"), bias * scale + shift
    elif (scale == 1).all():
        return None
    if not product or product.given(1).rank != 2 or not _can_rescale(product.given(1), scale, readers):
        return None
    if not _is_moderate(shift):
        return None
    g.origin = product.origin
    result = product.given(0) @ rescale(product.given(1), scale)
    return result + shift if shift.any() else result


def _before(g: Builder, site: Site) -> Value | None:
    """Fold a scale or a shift of a convolution's input, by one number or by one for each channel."""
    conv, readers = site.node, site.readers
    affine, weight = _of_channels(conv.given(0), readers, *_ARITHMETIC, "BatchNormalization"), conv.given(1)
    if not affine or (bias := _known_bias(conv)) is None or not weight.is_constant or not readers.is_unshared(weight):
        return None
    is_padded = any(conv.attr("pads") or ()) or conv.attr("auto_pad").startswith("SAME")
    if affine.shift.any() and (is_padded or (bias := _shifted_bias(conv, bias, affine.shift)) is None):
        return _scale_past_shift(g, conv, affine, readers)
    if not _can_rescale(weight, affine.scale, readers):
        return None
    new_bias = _bias(weight, bias) if affine.shift.any() else conv.input(2)
    return _with_operands(g, conv, affine.x, rescale(weight, _input_factors(conv, affine.scale)), new_bias)


def _shifted_bias(conv: Node, bias: Array, shift: Array) -> Array | None:
    if np.abs(shift).max() > _LARGEST_SHIFT:
        return None
    sums, cancelled = [], []
    with np.errstate(all="ignore"):
        for rows in rows_of(rescale(conv.given(1), _input_factors(conv, shift))):
            terms = rows.reshape(len(rows), -1)
            sums.append(terms.sum(1, np.float64))
            cancelled.append(np.abs(terms).sum(1).max())
    return bias + np.concatenate(sums) if np.max(cancelled) <= _LARGEST_CANCELLED else None


def _scale_past_shift(g: Builder, conv: Node, outer: Affine, readers: Readers) -> Value | None:
    """The shift has to stay, but a scale before it can still join the weights."""
    inner = _of_channels(outer.x, readers, "Mul", "Div")
    if not inner or not inner.scale.size == outer.shift.size == 1 or (outer.scale != 1).any():
        return None
    if not _can_rescale(conv.given(1), inner.scale, readers) or not inner.scale or not _is_moderate(outer.shift):
        return None
    shifted = inner.x + (outer.shift / inner.scale).reshape(())
    return _with_operands(g, conv, shifted, rescale(conv.given(1), inner.scale), conv.input(2))


def _before_product(g: Builder, site: Site) -> Value | None:
    """Fold a number that scales a matrix product's input."""
    product, weight = site.node, site.node.given(1)
    maker = site.readers.sole_producer(product.given(0), "Mul", "Div") if weight.is_constant and weight.count else None
    affine = maker and as_affine(maker)
    if not affine or affine.scale.size != 1 or not _can_rescale(weight, affine.scale, site.readers):
        return None
    return _with_operands(g, product, affine.x, rescale(weight, affine.scale.reshape(())), product.input(2))


def _of_channels(y: Value, readers: Readers, *ops: str) -> Affine | None:
    """The step that makes a tensor, with vectors that hold one number, or one for each channel."""
    maker = readers.sole_producer(y, *ops)
    affine = maker and as_affine(maker)
    if not affine or not isinstance(y.shape[1], int) or not y.shape[1]:
        return None
    scale, shift = (each.reshape(1) if each.size == 1 else per_channel(each, y, 1) for each in affine[1:])
    return None if scale is None or shift is None else Affine(affine.x, scale, shift)


def _input_factors(conv: Node, vector: Array) -> Array:
    """Shape the factors of the input channels so that they broadcast over the weight."""
    weight, groups = conv.given(1), conv.attr("group") if vector.size > 1 else 1
    assert isinstance(weight.shape[0], int)
    factors = vector.reshape(groups, -1, *[1] * (weight.rank - 2))
    return factors if groups == 1 else np.repeat(factors, weight.shape[0] // groups, axis=0)


def _is_moderate(numbers: Array) -> bool:
    return bool(np.abs(numbers).max(initial=0) <= _SAFE_FACTORS[1])


def _can_rescale(weight: Value, scale: Array, readers: Readers) -> bool:
    """Together with those before it, a scale must neither make the weight overflow nor make all of it vanish."""
    if (scale == 1).all():
        return True
    earlier = np.abs(weight.blob.factors).max(initial=0) if isinstance(weight.blob, Rescaled) else 1
    total = earlier * np.abs(scale).max(initial=0)
    is_safe = not total or _SAFE_FACTORS[0] <= total <= _SAFE_FACTORS[1]
    return is_safe and weight.is_constant and readers.is_unshared(weight)


def _known_bias(maker: Node) -> Array | None:
    bias = maker.input(2)
    return _ZERO if bias is None else bias.constant() if bias.rank == 1 else None


def _bias(weight: Value, values: Array) -> Value | None:
    return weight.builder.constant(values, weight.dtype) if values.any() else None


def _output_factors(maker: Node, weight: Value, scale: Array) -> Array:
    """Shape one factor for each output channel so that it broadcasts over the weight."""
    spatial = [1] * (weight.rank - 2)
    if maker.op == "Conv" or (maker.op == "Gemm" and maker.attr("transB")):
        return scale.reshape(-1, 1, *spatial)
    if maker.op == "Gemm" or maker.attr("group") == 1 or not isinstance(weight.shape[0], int):
        return scale.reshape(1, -1, *spatial)
    groups = maker.attr("group")
    return np.repeat(scale.reshape(groups, -1, *spatial), weight.shape[0] // groups, axis=0)


REWRITES: Rewrites = {
    **{op: [Rewrite(_after, __name__, makers=(CONSTANT,))] for op in (*_ARITHMETIC, "BatchNormalization")},
    "Conv": [Rewrite(_before, __name__)],
    **{op: [Rewrite(_before_product, __name__)] for op in ("Gemm", "MatMul")},
}
