"""`Einsum` through `MatMul`."""

from __future__ import annotations

from ...graph import Value
from ...onnx_ops.equations import parse_equation
from ...patterns.einsum import summed
from ..site import FitSite


def einsum(site: FitSite, *operands: Value, equation: str) -> Value:
    return summed(site.g, operands, *parse_equation(equation, [operand.rank for operand in operands]))
