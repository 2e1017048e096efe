"""Bring the layers of a quantized model into the form that engines fuse: both operands dequantized, and one bias."""

from __future__ import annotations

import numpy as np

from ..base.dtypes import Array
from ..graph import Builder, Node, Value
from ..graph.site import Rewrite, Rewrites, Site
from ..helpers.quantization import held_int8
from .affine import as_affine, per_channel
from .lazy_weights import load

_LAYERS = ("Conv", "Gemm", "MatMul")
_VIEWS = ("Flatten", "Reshape")
LARGEST_BIAS = 2**30  # in steps, which leaves room in an int32 sum
LEAST_STEP = 1e-30


def _on_levels(g: Builder, site: Site) -> Value | None:
    """PaddleSlim's older files multiply the levels themselves, and scale the result."""
    node, x = site.node, site.node.given(0)
    view = x.node if x.node and x.node.op in _VIEWS else None
    cast = view.given(0).node if view else x.node
    quantize = cast.given(0).node if cast and cast.op == "Cast" and x.dtype == "float32" else None
    if not quantize or quantize.op != "QuantizeLinear" or quantize.outputs[0].dtype != "int8":
        return None
    step, zero = quantize.given(1).constant(), None if quantize.input(2) is None else quantize.given(2).constant()
    if step is None or step.ndim or zero is None or zero or (levels := held_int8(g, node.given(1))) is None:
        return None
    if not levels.is_constant:
        return None
    x = g.DequantizeLinear(quantize.outputs[0], *quantize.inputs[1:])
    x = g.emit(view.op, x, *view.inputs[1:], **view.attrs) if view else x
    weight = g.DequantizeLinear(levels, 1 / step, g.constant(0, "int8"))
    return g.emit(node.op, x, weight, node.input(2), **node.attrs)


def _scaled(g: Builder, site: Site) -> Value | None:
    """Fold a batch norm or a scale into the steps of the weight before it."""
    makers = (site.readers.sole_producer(value, *_LAYERS) for value in site.node.inputs if value is not None)
    layer = next((maker for maker in makers if maker and _stored_weight(maker)), None)
    affine = layer and as_affine(site.node)
    if not layer or not affine or affine.x is not layer.outputs[0] or affine.x.rank < 2:
        return None
    scale, shift = (per_channel(array, affine.x, 1 if layer.op == "Conv" else -1) for array in affine[1:])
    if scale is None or shift is None or (layer.op == "MatMul" and shift.any()):
        return None
    g.origin = layer.origin
    return _refitted(g, layer, scale, shift) if site.sole(layer.given(1)) else None


def _with_room_for_bias(g: Builder, site: Site) -> Value | None:
    """A channel that training has all but switched off has so small a step that its bias overflows an int32."""
    layer = site.node
    weight, bias = _stored_weight(layer), layer.input(2)
    if not weight or bias is None or (values := bias.constant()) is None or values.ndim != 1:
        return None
    if (_least_steps(layer, values) <= 1.5 * load(weight.given(1))).all() or not site.sole(layer.given(1)):
        return None
    return _refitted(g, layer, np.ones(values.size), np.zeros(values.size))


def _output_axis(layer: Node) -> int:
    return int(layer.op != "Conv" and not layer.attrs.get("transB"))


def _stored_weight(layer: Node) -> Node | None:
    """The DequantizeLinear of a weight with no zero point, and with one step, or one for each output channel."""
    node = layer.given(1).node
    if not node or node.op != "DequantizeLinear" or layer.attrs.keys() & {"alpha", "beta"}:
        return None
    levels, steps, zeros = node.given(0), node.given(1), node.input(2)
    if not (levels.is_constant and levels.dtype == "int8" and steps.is_foldable and steps.dtype == "float32"):
        return None
    if (layer.op != "Conv" and levels.rank != 2) or (
        zeros is not None and (not zeros.is_foldable or load(zeros).any())
    ):
        return None
    return node if steps.rank == 0 or (steps.rank == 1 and node.attr("axis") == _output_axis(layer)) else None


def _least_steps(layer: Node, bias: Array) -> Array:
    source = layer.given(0).node
    step = source.given(1).constant() if source and source.op == "DequantizeLinear" else None
    return np.abs(bias) / (np.inf if step is None else float(step.min()) * LARGEST_BIAS)


def _refitted(g: Builder, layer: Node, scale: Array, shift: Array) -> Value | None:
    weight, axis = _stored_weight(layer), _output_axis(layer)
    bias = np.zeros(()) if layer.input(2) is None else layer.given(2).constant()
    if weight is None or bias is None or bias.ndim > 1:
        return None
    bias, wanted = bias * scale + shift, load(weight.given(1)) * scale
    steps = np.maximum(np.abs(wanted), np.maximum(_least_steps(layer, bias), LEAST_STEP))
    stored = weight.given(0)
    if (wanted != steps).any():  # a step must be positive, so the levels take the sign
        factors = (wanted / steps).astype(np.float32).reshape(-1, *[1] * (stored.rank - 1 - axis))
        if not (levels := np.rint(load(stored) * factors)).max(initial=0) <= 127:
            return None
        stored = g.constant(levels, "int8")
    if weight.given(1).rank == 0 and np.ptp(steps) == 0:  # older opsets have no step for each channel
        steps = steps[0]
    restored = g.DequantizeLinear(stored, g.constant(steps, "float32"), np.zeros(steps.shape, "int8"), axis=axis)
    return g.emit(
        layer.op, layer.given(0), restored, g.constant(bias, "float32") if bias.any() else None, **layer.attrs
    )


REWRITES: Rewrites = {
    **{op: [Rewrite(_scaled, __name__)] for op in ("Add", "BatchNormalization", "Div", "Mul", "Sub")},
    **{op: [Rewrite(_on_levels, __name__), Rewrite(_with_room_for_bias, __name__)] for op in _LAYERS},
}
