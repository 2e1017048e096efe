"""For engines that make a layer of a constant for each node that reads it, and name the layer after the constant."""

from __future__ import annotations

from ...graph import Builder, Value

# The operands that a layer keeps within itself, by position. These are the ones too large to repeat.
_WEIGHTS = {"Conv": (1, 2), "ConvTranspose": (1, 2), "Gather": (0,), "Gemm": (1,), "MatMul": (1,)}


def separate_constants(g: Builder) -> None:
    for node in g.graph.walk():
        for index, value in enumerate(node.inputs):
            if value is not None and value.is_constant and index not in _WEIGHTS.get(node.op, ()):
                node.inputs[index] = Value(g, value, name=value.name)
