"""Reductions, running sums and selections along an axis."""

from __future__ import annotations

from typing import Any

from ...base.dtypes import FLOATS
from ...graph import Value
from ...graph.sizes import size_of, sizes_of
from ...helpers.shapes import flip, move_axis, narrow
from ...helpers.values import full
from ...onnx_ops.axes import known_vector
from ..fitter import Site
from . import Results


def reduce(site: Site, x: Value, axes: Value | None = None, *, keepdims: int, noop_with_empty_axes: int) -> Results:
    g, op = site.g, site.node.op
    chosen = () if axes is None else known_vector(axes, "the axes")
    if not x.rank or (noop_with_empty_axes and not chosen):
        return _of_one_element(op, x)
    if x.dtype == "bool" and op in ("ReduceMax", "ReduceMin"):  # the comparison also gets empty tensors right
        return g.emit(op, g.cast(x, "int32"), axes, keepdims=keepdims) > 0
    # ONNX Runtime ignores negative axes when the tensor is empty.
    plain = tuple(axis % x.rank for axis in chosen) if not x.count else chosen
    if noop_with_empty_axes or plain != chosen or (axes is not None and not (chosen and axes.is_constant)):
        return site.native(x, list(plain) or None, noop_with_empty_axes=0)
    return None


def _of_one_element(op: str, x: Value) -> Value:
    if op in ("ReduceL1", "ReduceL2"):
        return x.builder.Abs(x)
    return x * x if op == "ReduceSumSquare" else x.builder.Log(x) if op == "ReduceLogSum" else x


def arg_extreme(site: Site, x: Value, *, axis: int, select_last_index: int, **_: Any) -> Value | None:
    if not select_last_index or site.opset >= 12:
        return None
    return size_of(x, axis) - 1 - site.native(flip(x, [axis]), select_last_index=0)[0]


def top_k(site: Site, x: Value, k: Value, *, axis: int, largest: int, **_: Any) -> Results:
    """Below opset 11 it finds only the largest of floats, and below 10 only a constant number of them."""
    g = site.g
    if k.constant() == 0:  # ONNX's shape inference rejects it
        empty = narrow(x, axis, 0, 0)
        return [empty, empty]
    if site.opset >= 11 or (largest and x.dtype in FLOATS and (k.is_constant or site.opset == 10)):
        return None
    if x.dtype in ("int64", "uint64"):
        g.warn(f"below opset 11, {x.dtype} is sorted as float64")
    keys = x if x.dtype in FLOATS else g.cast(x, "float64")
    count = size_of(x, axis)
    if not largest and x.dtype in FLOATS:  # negating would leave NaN in front
        values, indices = site.native(flip(x, [axis]), [count], largest=1)
        return [g.Slice(flip(part, [axis]), [0], k, [axis]) for part in (values, count - 1 - indices)]
    keys = keys if largest else -keys
    if k.is_constant or site.opset == 10:
        values, indices = site.native(keys, k, largest=1)
    else:
        values, indices = (g.Slice(part, [0], k, [axis]) for part in site.native(keys, [count], largest=1))
    return [values if largest else -values, indices]


def cumulative_sum(site: Site, x: Value, axis: Value, *, exclusive: int, reverse: int) -> Value:
    from .scattering import scan

    g, (position,) = site.g, known_vector(axis, "the axis")
    rows = flip(move_axis(x, position, 0), [0] * reverse)
    if exclusive:
        rows = narrow(g.Concat(full(g, [1, *sizes_of(rows)[1:]], 0, x.dtype), rows, axis=0), 0, 0, -1)
    return move_axis(flip(scan(g, rows, "Add"), [0] * reverse), 0, position)
