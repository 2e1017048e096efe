"""Random numbers without the random ops."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graph import Node, Size, Value
from ...graph.sizes import reshape_to, sizes_of
from ...helpers.positions import count_of
from ...helpers.shapes import narrow
from ...helpers.values import full
from ...onnx_ops.creation import RANDOM_OPS
from ...onnx_ops.info import TensorInfo
from ..site import FitSite

_BITS = 24  # as many as a float32 holds


def uniform(
    site: FitSite, like: Value | None = None, *, low: float, high: float, seed: float | None, **_: Any
) -> Value:
    return _fractions(site, _sizes(site, like), seed) * (high - low) + low


def normal(
    site: FitSite, like: Value | None = None, *, mean: float, scale: float, seed: float | None, **_: Any
) -> Value:
    g = site.g
    pair = _fractions(site, [2, *_sizes(site, like)], seed)
    radius = g.Sqrt(g.Log(1 - g.Gather(pair, 0)) * -2)  # Box and Muller
    return radius * g.Cos(g.Gather(pair, 1) * (2 * math.pi)) * scale + mean


def apart(site: FitSite, like: Value | None = None, *, seed: float | None, **_: Any) -> Value:
    """Draw a float32 vector. All but a graph's first draw get a seed, so that no two give the same numbers."""
    g, sizes = site.g, _sizes(site, like)
    if seed is None and (earlier := sum(node.op in RANDOM_OPS for node in g.graph.nodes)):
        seed = float(earlier)
    if like is None:
        drawn = site.settled(shape=[count_of(sizes)], dtype="float32", seed=seed)
    else:
        drawn = site.settled(full(g, [count_of(sizes)], 0, "float32"), dtype="float32", seed=seed)
    if g.graph.inputs:  # a zero that depends on an input keeps the draw from being evaluated in advance
        first = narrow(g.Reshape(g.graph.inputs[0], [-1]), 0, 0, 1)
        drawn = drawn + g.Min(g.ReduceSum(g.cast(g.Equal(first, first), "float32")), 0)
    return reshape_to(drawn, sizes)


def _sizes(site: FitSite, like: Value | None) -> list[Size]:
    return list(site.node.attr("shape")) if like is None else sizes_of(like)


def _fractions(site: FitSite, sizes: Sequence[Size], seed: float | None) -> Value:
    """Draw from [0, 1), bit by bit: the mask of a `Dropout` in training mode is a row of fair coins."""
    g = site.g
    ones = full(g, [*sizes, _BITS], 1, "float32")
    attrs = {} if seed is None else {"seed": int(seed)}
    node = Node("Dropout", [ones, g.tensor(0.5), g.tensor(True)], attrs, g.origin)
    coins = g.add(node, [TensorInfo("float32", ones.shape), TensorInfo("bool", ones.shape)])[1]
    return g.ReduceSum(g.cast(coins, "float32") * 0.5 ** np.arange(1, _BITS + 1), [len(sizes)], keepdims=0)
