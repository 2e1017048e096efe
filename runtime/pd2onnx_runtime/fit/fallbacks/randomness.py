"""Random tensors of any dtype, and at the opsets where ONNX Runtime has no kernel for them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graph import Node, Size, Value
from ...graph.sizes import sizes_of
from ...helpers.shapes import unsqueeze
from ...helpers.values import full
from ...onnx_ops.info import TensorInfo
from ..fitter import Site
from . import Results

_NO_KERNELS_SINCE = 22
_BITS = 24  # as many as a float32 holds


def uniform(site: Site, like: Value | None = None, *, low: float, high: float, seed: float | None, **_: Any) -> Results:
    if site.opset < _NO_KERNELS_SINCE:
        return _in_float32(site, like)
    return _fractions(site, _sizes(site, like), seed) * (high - low) + low


def normal(
    site: Site, like: Value | None = None, *, mean: float, scale: float, seed: float | None, **_: Any
) -> Results:
    g = site.g
    if site.opset < _NO_KERNELS_SINCE:
        return _in_float32(site, like)
    pair = _fractions(site, [2, *_sizes(site, like)], seed)
    radius = g.Sqrt(g.Log(1 - g.Gather(pair, 0)) * -2)  # Box and Muller
    return radius * g.Cos(g.Gather(pair, 1) * (2 * math.pi)) * scale + mean


def bernoulli(site: Site, x: Value, *, seed: float | None, **_: Any) -> Value:
    """ONNX Runtime expands the op into a body that draws the opposite event."""
    chances = x if x.dtype == "float64" else site.g.cast(x, "float32")
    return site.g.RandomUniformLike(chances, seed=seed) < chances


def multinomial(site: Site, logits: Value, *, sample_size: int, seed: float | None, **_: Any) -> Value:
    """Count the classes whose cumulative chance a uniform draw has passed."""
    g = site.g
    edges = g.CumSum(g.Softmax(g.cast(logits, "float64")), 1)
    draws = g.RandomUniformLike(full(g, [sizes_of(logits)[0], sample_size, 1], 0, "float64"), seed=seed)
    edges = unsqueeze(edges / g.Gather(edges, [-1], axis=1), [1])
    return g.ReduceSum(g.cast(~(draws < edges), "int32"), [2], keepdims=0)


def _sizes(site: Site, like: Value | None) -> list[Size]:
    return list(site.node.attr("shape")) if like is None else sizes_of(like)


def _in_float32(site: Site, like: Value | None) -> Results:
    dtype = site.node.outputs[0].dtype
    is_wide = dtype in ("float32", "float64")
    if like is None and site.node.attr("shape"):
        return None if is_wide else site.native(dtype="float32")
    if like is not None and is_wide and site.runs_as_it_is:
        return None
    # An attribute cannot hold the empty shape of a scalar.
    attrs = {**site.node.attrs, "shape": None, "dtype": dtype if is_wide else "float32"}
    model = full(site.g, _sizes(site, like), 0, "float32")
    return site.g.emit(site.node.op.removesuffix("Like") + "Like", model, **attrs)


def _fractions(site: Site, sizes: Sequence[Size], seed: float | None) -> Value:
    """Draw from [0, 1), bit by bit: the mask of a `Dropout` in training mode is a row of fair coins."""
    g = site.g
    ones = full(g, [*sizes, _BITS], 1, "float32")
    attrs = {} if seed is None else {"seed": int(seed)}
    node = Node("Dropout", [ones, g.tensor(0.5), g.tensor(True)], attrs, g.origin)
    coins = g.add(node, [TensorInfo("float32", ones.shape), TensorInfo("bool", ones.shape)])[1]
    return g.ReduceSum(g.cast(coins, "float32") * 0.5 ** np.arange(1, _BITS + 1), [len(sizes)], keepdims=0)
