"""Activations, in the forms that engines fuse again."""

from __future__ import annotations

import math

from ...graph import Value
from ...helpers.shapes import swap_axes
from ..fitter import Site


def celu(site: Site, x: Value, *, alpha: float) -> Value:
    return site.g.Elu(x) if alpha == 1 else site.g.Where(x > 0, x, _expm1(x / alpha) * alpha)


def elu(site: Site, x: Value, *, alpha: float) -> Value:
    return site.g.Where(x < 0, _expm1(x) * alpha, x)


def selu(site: Site, x: Value, *, alpha: float, gamma: float) -> Value:
    return elu(site, x, alpha=alpha) * gamma


def gelu(site: Site, x: Value, *, approximate: str) -> Value:
    g = site.g
    if approximate == "tanh":
        return x * 0.5 * (g.Tanh((x + x**3 * 0.044715) * math.sqrt(2 / math.pi)) + 1)
    return x * (g.Erf(x / math.sqrt(2)) + 1) * 0.5


def hard_sigmoid(site: Site, x: Value, *, alpha: float, beta: float) -> Value:
    return site.g.Clip(x * alpha + beta, 0, 1)


def hard_swish(site: Site, x: Value) -> Value:
    return x * site.g.HardSigmoid(x, alpha=1 / 6)


def leaky_relu(site: Site, x: Value, *, alpha: float) -> Value:
    return site.g.Where(x < 0, x * alpha, x)


def prelu(site: Site, x: Value, slope: Value) -> Value:
    return site.g.Where(x < 0, x * slope, x)


def relu(site: Site, x: Value) -> Value:
    return site.g.Max(x, 0)


def thresholded_relu(site: Site, x: Value, *, alpha: float) -> Value:
    return site.g.Where(x > alpha, x, 0)


def mish(site: Site, x: Value) -> Value:
    return x * site.g.Tanh(site.g.Softplus(x))


def softplus(site: Site, x: Value) -> Value:
    g = site.g
    small = g.Exp(-g.Abs(x))
    return g.Relu(x) + g.Atanh(small / (small + 2)) * 2  # log(1 + small), without losing its digits


def softsign(site: Site, x: Value) -> Value:
    return x / (site.g.Abs(x) + 1)


def softmax(site: Site, x: Value, *, axis: int) -> Value | None:
    """Below opset 13 these flatten the axes from `axis` on, which is the same only for the last axis."""
    if site.opset >= 13 or axis % x.rank == x.rank - 1:
        return None
    return swap_axes(site.g.emit(site.node.op, swap_axes(x, axis, -1)), axis, -1)


def _expm1(x: Value) -> Value:
    return x.builder.Tanh(x * 0.5) * (x.builder.Exp(x) + 1)
