"""Quantization in plain arithmetic, where the opset has no op for its kind."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...base.errors import Refusal
from ...graph import Value
from ...graph.sizes import as_scalar
from ...helpers.shapes import along
from ...helpers.values import known
from ..fitter import Site


def quantize(site: Site, x: Value, scale: Value, zero: Value | None = None, *, axis: int, **_: Any) -> Value | None:
    if _is_native(site, scale):
        if not _needs_unsigned(site, zero):
            return None
        (unsigned,) = site.native(x, scale, site.g.constant(128, "uint8"), output_dtype=0)
        return site.g.cast(unsigned, "float32") - 128
    g, limits = site.g, np.iinfo(site.node.outputs[0].dtype)
    steps = g.Round(g.cast(x, "float32") / _spread(scale, x, axis))
    return g.Clip(steps if zero is None else steps + _spread(zero, x, axis), limits.min, limits.max)


def dequantize(site: Site, x: Value, scale: Value, zero: Value | None = None, *, axis: int, **_: Any) -> Value | None:
    if _is_native(site, scale):
        unsigned = _unsigned_source(x) if _needs_unsigned(site, zero) else None
        return None if unsigned is None else site.native(unsigned, scale, site.g.constant(128, "uint8"))[0]
    site.g.warn(f"opset {site.opset} cannot mark this quantization, so the values are plain floats")
    return _dequantized(axis, x, scale, zero)


def unmarked(value: Value) -> Value:
    """Compute a dequantized tensor, which may have been moved about since, in plain arithmetic."""
    assert value.node is not None
    node, (source, *rest) = value.node, value.node.inputs
    assert source is not None
    if node.op != "DequantizeLinear":
        return value.builder.emit(node.op, unmarked(source), *rest, **node.attrs)
    assert rest[0] is not None
    return _dequantized(node.attr("axis"), source, rest[0], node.input(2))


def _dequantized(axis: int, x: Value, scale: Value, zero: Value | None) -> Value:
    steps = x.builder.cast(x, "float32")
    return (steps if zero is None else steps - _spread(zero, x, axis)) * _spread(scale, x, axis)


def _needs_unsigned(site: Site, zero: Value | None) -> bool:
    """From opset 21, ONNX Runtime fails to load an int8 pair before a reshape, as it turns the pair into uint8."""
    return site.opset >= 21 and zero is not None and zero.dtype == "int8" and known(zero) == 0


def _unsigned_source(x: Value) -> Value | None:
    """Find the uint8 result that `quantize` has shifted into this int8 value."""
    for op in ("Cast", "Sub", "Cast"):
        if x.node is None or x.node.op != op or (source := x.node.input(0)) is None:
            return None
        if op == "Sub" and known(x.node.input(1)) != 128:
            return None
        x = source
    return x if x.dtype == "uint8" else None


def _is_native(site: Site, scale: Value) -> bool:
    is_native = site.runs_as_it_is and (site.opset >= 13 or not scale.rank)
    if not is_native and site.node.attr("block_size"):
        raise Refusal("below opset 21 there is no quantization in blocks")
    return is_native and (site.opset >= 21 or "output_dtype" not in site.node.attrs)


def _spread(parameter: Value, x: Value, axis: int) -> Value:
    parameter = x.builder.cast(parameter, "float32")
    return as_scalar(parameter) if parameter.count == 1 else along(parameter, axis, x.rank)
