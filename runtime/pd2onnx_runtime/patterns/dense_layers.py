"""A chain of dense layers that one op holds."""

from __future__ import annotations

from ..graph import Builder, Value
from ..helpers.shapes import flatten


def repeated(g: Builder, x: Value, weights: list[Value], biases: list[Value]) -> tuple[list[Value], Value]:
    """Return the results of the inner layers, and that of the last. Each ends in a Relu."""
    results = []
    for weight, bias in zip(weights, biases, strict=True):
        results.append(x := g.Relu(x @ weight + flatten(bias)))
    return results[:-1], x
