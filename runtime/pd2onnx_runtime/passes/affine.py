"""Fold batch norm, biases and constant scales into the convolution or matrix product beside them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..graph.readers import Readers
from ..graph.site import Rewrite, Rewrites, Site
from ..onnx_ops.info import FOLD_LIMIT
from .lazy_weights import rescale, rows_of

_ARITHMETIC = ("Add", "Sub", "Mul", "Div")
_WIDE_FLOATS = ("float32", "float64")  # in half precision a rescaled weight could overflow or vanish
_SAFE_FACTORS = (1e-12, 1e12)
_LARGEST_SHIFT = 256  # a mean of pixels; a larger one would cancel in the bias, and take the digits with it
_ONE, _ZERO = np.ones(()), np.zeros(())


class _Affine(NamedTuple):
    """x * scale + shift, which has x's shape."""

    x: Value
    scale: Array
    shift: Array


def as_affine(node: Node) -> _Affine | None:
    if node.outputs[0].dtype not in _WIDE_FLOATS:
        return None
    with np.errstate(all="ignore"):
        found = _batch_norm(node) if node.op == "BatchNormalization" else _arithmetic(node)
    if found is None or found.x.shape != node.outputs[0].shape or not np.isfinite(found.shift).all():
        return None
    return found if (np.abs(found.scale) <= _SAFE_FACTORS[1]).all() else None


def _batch_norm(node: Node) -> _Affine | None:
    known = [node.given(index).constant() for index in range(1, 5)]
    parameters = [
        data.astype(np.float64).reshape(-1, *[1] * (node.given(0).rank - 2)) for data in known if data is not None
    ]
    if len(parameters) < 4 or node.attr("training_mode"):
        return None
    gamma, beta, mean, variance = parameters
    scale = gamma / np.sqrt(variance + node.attr("epsilon"))
    return _Affine(node.given(0), scale, beta - mean * scale)


def _arithmetic(node: Node) -> _Affine | None:
    side = int(node.given(0).is_constant and node.op in ("Add", "Mul"))
    x, data = node.given(side), node.given(1 - side).constant()
    if data is None:
        return None
    number = data.astype(np.float64)
    if node.op in ("Add", "Sub"):
        return _Affine(x, _ONE, number if node.op == "Add" else -number)
    return _Affine(x, number if node.op == "Mul" else 1 / number, _ZERO)


def per_channel(array: Array, like: Value, axis: int) -> Array | None:
    """Return one number for each position along an axis, if the array varies along no other."""
    shape, channels = (1,) * (like.rank - array.ndim) + array.shape, like.shape[axis]
    if not isinstance(channels, int) or channels > FOLD_LIMIT or shape[axis] != array.size:
        return None
    return np.broadcast_to(array.reshape(-1), channels)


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
    factors = _output_factors(maker, weight, scale)
    g.origin = maker.origin  # the result is still that layer
    return g.emit(
        maker.op, maker.given(0), rescale(weight, factors), _bias(weight, bias * scale + shift), **maker.attrs
    )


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
    g.origin = product.origin
    result = product.given(0) @ rescale(product.given(1), scale)
    return result + shift if shift.any() else result


def _before(g: Builder, site: Site) -> Value | None:
    """Fold a scalar scale or shift of a convolution's input."""
    conv, readers = site.node, site.readers
    maker, weight, bias = readers.sole_producer(conv.given(0), *_ARITHMETIC), conv.given(1), _known_bias(conv)
    affine = _scalar_affine(maker)
    if not affine or bias is None or not weight.is_constant or not readers.is_unshared(weight):
        return None
    if not affine.shift.any():
        return g.Conv(affine.x, rescale(weight, affine.scale), conv.input(2), **conv.attrs)
    is_padded = any(conv.attr("pads") or ()) or conv.attr("auto_pad").startswith("SAME")
    if not is_padded and abs(affine.shift) <= _LARGEST_SHIFT:
        sums = np.concatenate([rows.reshape(len(rows), -1).sum(1, np.float64) for rows in rows_of(weight)])
        if np.isfinite(sums).all():
            return g.Conv(affine.x, weight, _bias(weight, bias + sums * affine.shift), **conv.attrs)
    # The shift has to stay; a scale before it can still move past it.
    inner = _scalar_affine(readers.sole_producer(affine.x, "Mul", "Div"))
    if inner and abs(inner.scale) >= _SAFE_FACTORS[0] and abs(affine.shift) <= _SAFE_FACTORS[1]:
        return g.Conv(inner.x + affine.shift / inner.scale, rescale(weight, inner.scale), conv.input(2), **conv.attrs)
    return None


def _scalar_affine(node: Node | None) -> _Affine | None:
    affine = node and as_affine(node)
    if not affine or affine.scale.size != 1 or affine.shift.size != 1:
        return None
    return _Affine(affine.x, affine.scale.reshape(()), affine.shift.reshape(()))


def _can_rescale(weight: Value, scale: Array, readers: Readers) -> bool:
    return bool((scale == 1).all()) or (weight.is_constant and readers.is_unshared(weight))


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
    **{op: [Rewrite(_after, __name__)] for op in (*_ARITHMETIC, "BatchNormalization")},
    "Conv": [Rewrite(_before, __name__)],
}
